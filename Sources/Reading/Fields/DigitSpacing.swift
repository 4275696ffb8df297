import ReadoutCore

/// Where the cells of a display's digits stand along a row. A digit that is dark, or lies under a patch in the
/// display's own colour, leaves nothing to read, but its cell stays empty.
struct DigitSpacing: Sendable {
    /// A 1 stands this far right of its cell's middle, in heights of the row.
    private static let offsetOfOne = 0.16
    /// A row that ends this many cells early has lost its last digit.
    private static let earlyEnd = 0.7

    /// In heights of the row, from the first digit on.
    private let cells: [Double]

    /// `marks` are characters with their distances along the row, in its heights.
    init(_ marks: [(character: Character, position: Double)]) {
        cells = marks.drop { !$0.character.isDigitOrHidden }.filter { !".:".contains($0.character) }
            .map { $0.position - ($0.character == "1" ? Self.offsetOfOne : 0) }
    }

    var count: Int { cells.count }
    var first: Double? { cells.first }
    var last: Double? { cells.last }

    /// The usual distance between two cells. Nil for fewer than two.
    var pitch: Double? {
        let gaps: [Double] = zip(cells, cells.dropFirst()).map { $1 - $0 }.sorted()
        return gaps.isEmpty ? nil : gaps[gaps.count / 2]
    }

    /// Whether the cell that is the last on a good photo is empty.
    func endsEarly(comparedWith usual: DigitSpacing) -> Bool {
        guard let last, let usualLast = usual.last, let pitch = usual.pitch else { return false }
        return usualLast - last > Self.earlyEnd * pitch
    }
}

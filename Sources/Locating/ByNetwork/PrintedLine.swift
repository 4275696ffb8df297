import Imaging
import Inference
import Reading
import ReadoutCore

/// A line of print from end to end. The finder often marks only a part of a number, and a part of one serial may be
/// another. Lengths are in heights of the print.
public struct PrintedLine {
    /// How far beyond its mark a line may go on, and the height of the strip in which that is seen.
    private static let reach = 4.5
    private static let stripHeight = 2.1
    /// How far apart two of its characters may be.
    private static let widestGap = (inWord: 1.1, beforeDigit: 2.1)
    /// From this chance a character is plainly there.
    private static let plainCharacter = 0.7
    /// How far a region reaches beyond the middles of the outer characters, and how high it is.
    private static let regionEnd = 0.7
    private static let regionHeight = 1.6

    /// As a template would have it.
    public let region: Quad
    public let digits: Int
    /// The sum of its digits' chances. Upside down, few digits are plain.
    public let plainness: Double

    /// Nil if there is no print.
    public init?(near place: RowPlace, in view: PhotoView, by model: LineModel) throws {
        let strip = place.box(
            length: place.length + 2 * Self.reach * place.height, height: Self.stripHeight * place.height)
        let marks = try model.read(strip, in: view).likeliest.filter {
            $0.character.isLetter || $0.character.isNumber || $0.character == "-"
        }
        let offsets: [Double] = marks.map { ($0.share - 0.5) * strip.width }
        guard var first = offsets.firstIndex(where: { abs($0) < place.length / 2 }),
            var last = offsets.lastIndex(where: { abs($0) < place.length / 2 })
        else { return nil }
        // Beyond a wide gap there is often a word or a logo, so only a plain digit or dash carries the number on.
        func joins(_ index: Int, to neighbour: Int) -> Bool {
            guard marks.indices.contains(index) else { return false }
            let isPlain = !marks[index].character.isLetter && marks[index].chance > Self.plainCharacter
            let widest = isPlain ? Self.widestGap.beforeDigit : Self.widestGap.inWord
            return abs(offsets[index] - offsets[neighbour]) < widest * place.height
        }
        while joins(first - 1, to: first) { first -= 1 }
        while joins(last + 1, to: last) { last += 1 }
        let end = Self.regionEnd * place.height
        let whole = place.part(from: offsets[first] - end, to: offsets[last] + end, pitch: place.pitch)
        let digitChances = marks[first...last].filter(\.character.isNumber).map(\.chance)
        region = whole.box(length: whole.length, height: Self.regionHeight * place.height)
        digits = digitChances.count
        plainness = digitChances.reduce(0, +)
    }
}

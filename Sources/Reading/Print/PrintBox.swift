import Imaging
import ReadoutCore

/// The box in which a screen shows a number. If the screen centres its numbers, one that has lost its first or last
/// digit stands off the middle, even if whatever hides the digit is too faint to be noticed on its own.
///
/// Lengths are in heights of the band of print, in which a digit is about 0.5 wide.
struct PrintBox {
    /// The band is examined at this height in pixels, and at most this many times as wide.
    private static let (rows, widest) = (32, 30.0)
    /// The sides of the box are looked for this far beyond the band's ends.
    private static let reach = 1.0
    /// From this share of the contrast, a pixel is not the ground.
    private static let offGround = 0.35
    /// A number that merely fills its box has less room than this on each side.
    private static let leastRoom = 0.45
    /// The room on the two sides differs by less than the first if a number is centred, and more than the second if not.
    private static let imbalance = (ofCentred: 0.2, ofOffCentre: 0.26)
    /// In columns: how far from the print a further digit would reach, and the least of it that a patch smooths.
    private static let (nextDigit, narrowestPatch) = (rows * 3 / 4, rows / 4)
    /// The rows that digits fill.
    private static let inkRows = rows / 4..<rows * 3 / 4
    /// A patch has less than this share of the grain of the whole ground.
    private static let grainOfPatch = 0.4

    /// The green levels of each column, from the top.
    private let columns: [[Int]]
    /// The empty columns on each side of the print, up to the box's side, starting at the print.
    private let room: (left: [Int], right: [Int])

    /// Nil unless the print stands in a plain box with a side at its left and right.
    init?(round band: Quad, in view: PhotoView) throws {
        let beyond = Self.reach / band.aspect
        let columns = try view.greenColumns(
            of: band.part(left: -beyond, top: 0, right: 1 + beyond, bottom: 1), rows: Self.rows, widest: Self.widest)
        let ends = Int(Double(columns.count) * beyond / (1 + 2 * beyond))
        let levels = columns.dropFirst(ends).dropLast(ends).joined().sorted()
        guard let darkest = levels.first, let lightest = levels.last else { return nil }
        let (ground, least) = (levels[levels.count / 2], Self.offGround * Double(lightest - darkest))
        let marks = columns.map { column in column.count { Double(abs($0 - ground)) > least } }

        // A side crosses the whole band, which no character does.
        let middle = marks.count / 2
        guard let left = marks[..<middle].lastIndex(of: Self.rows),
            let right = marks[middle...].firstIndex(of: Self.rows)
        else { return nil }
        let gaps = (left...right).split { marks[$0] > 0 }
        guard gaps.count > 1, let before = gaps.first, let after = gaps.last else { return nil }
        (self.columns, room) = (columns, (Array(before.reversed()), Array(after)))
    }

    /// Whether the print is in the middle, with room to spare.
    var isCentred: Bool {
        Self.length(min(room.left.count, room.right.count)) >= Self.leastRoom && offset < Self.imbalance.ofCentred
    }

    /// Whether the print is off the middle, with a smooth stretch where a further digit would put that right. The
    /// stretch is needed because a number that keeps to one side may have been in the middle by chance.
    var lacksDigit: Bool {
        guard offset > Self.imbalance.ofOffCentre else { return false }
        let beside = (room.left.count > room.right.count ? room.left : room.right).prefix(Self.nextDigit)
        let mostGrain = Self.grainOfPatch * grain(of: room.left + room.right)
        return beside.indices.dropLast(Self.narrowestPatch - 1).contains { start in
            grain(of: beside[start..<start + Self.narrowestPatch]) < mostGrain
        }
    }

    private var offset: Double { Self.length(abs(room.left.count - room.right.count)) }

    /// How much the pixels of these columns differ from those below and to the right of them.
    private func grain(of stretch: some Collection<Int>) -> Double {
        let steps = stretch.flatMap { x in
            Self.inkRows.map { y in abs(columns[x][y] - columns[x][y + 1]) + abs(columns[x][y] - columns[x + 1][y]) }
        }
        return Double(steps.reduce(0, +)) / Double(steps.count)
    }

    private static func length(_ columns: Int) -> Double { Double(columns) / Double(rows) }
}

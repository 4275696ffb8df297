/// What the finder's answers mean, as `tools/training/learning/finder.py` has them. It gives one set for each cell of
/// its input.
enum FinderOutput {
    /// The first answers: whether the centre line of such a row runs through the cell.
    enum Marking: Int {
        case drums, segments, number, unit
    }

    /// It gives one cell for this many pixels each way.
    static let cellSize = 8
    /// The cosine and sine of the row's doubled angle, and of its direction of reading.
    static let axis = 4
    static let direction = 6
    /// The logarithms of the digits' height and pitch in cells.
    static let logHeight = 8
    static let logPitch = 9
    /// The network halves its input five times.
    private static let sizeStep = 32

    /// The next length in pixels that it takes as a side of its input.
    static func side(holding length: Double) -> Int {
        max(1, Int((length / Double(sizeStep)).rounded(.up))) * sizeStep
    }
}

import ReadoutCore

/// How stored pixels must be turned and mirrored, as EXIF numbers it. Unknown numbers mean upright.
struct Orientation: Sendable {
    /// Clockwise.
    private let quarterTurns: Int
    /// Left and right change places after the turn.
    private let isMirrored: Bool

    init(exif number: Int) {
        (quarterTurns, isMirrored) =
            switch number {
            case 2: (0, true)
            case 3: (2, false)
            case 4: (2, true)
            case 5: (1, true)
            case 6: (1, false)
            case 7: (3, true)
            case 8: (3, false)
            default: (0, false)
            }
    }

    var swapsSides: Bool { !quarterTurns.isMultiple(of: 2) }

    func upright(_ stored: Raster) throws -> Raster { try stored.turned(quarters: quarterTurns, mirrored: isMirrored) }

    /// The corners of the upright image in the order in which they are stored, from the stored top left clockwise.
    func storedCorners(of upright: Quad) -> Quad {
        let corners = upright.corners
        let unmirrored = isMirrored ? [corners[1], corners[0], corners[3], corners[2]] : corners
        return Quad(corners: (0..<4).map { unmirrored[($0 + quarterTurns) % 4] })
    }
}

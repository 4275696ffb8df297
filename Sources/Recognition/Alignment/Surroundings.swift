import Glibc
import ReadoutCore

/// The part of a reference photo that alignment attends to: the fields and what lies round them in their plane.
struct Surroundings: Sendable {
    /// The upright box round all fields.
    let fields: Quad
    let area: Quad
    /// A display's window, if the fields are in one. Its digits lie behind the bezel, which at night is not seen at all.
    var window: Quad?
    private let changing: [Quad]
    private let outlines: [Quad]

    init(_ placements: [Placement], in photo: Quad) {
        fields = Quad(around: placements.flatMap(\.extent))
        let (long, short) = (max(fields.width, fields.height), min(fields.width, fields.height))
        let wanted = fields.grown(by: max(0.45 * (long - short), 0.2 * long, 0.1 * max(photo.width, photo.height)))
        // A little of the patch may lie outside the photo, so that edges near its border can still be searched for.
        let limit = photo.grown(by: 0.03 * long)
        area = Quad(
            left: max(wanted.topLeft.x, limit.topLeft.x), top: max(wanted.topLeft.y, limit.topLeft.y),
            right: min(wanted.bottomRight.x, limit.bottomRight.x),
            bottom: min(wanted.bottomRight.y, limit.bottomRight.y))
        changing = placements.flatMap(\.changingParts)
        outlines = placements.map { Quad(around: $0.extent) }
    }

    func isChanging(_ point: Point) -> Bool { changing.contains { $0.contains(point) } }

    /// How much an edge at this point says about where the fields are, from 0 to 1.
    func relevance(of point: Point) -> Double {
        let distance = max(0, outlines.map { $0.overshoot(of: point) }.min() ?? 0)
        return exp(-distance / (0.15 * max(area.width, area.height)))
    }

    enum Zone { case glass, rim, casing }

    /// Nil for a device without a window.
    func zone(of point: Point) -> Zone? {
        guard let window else { return nil }
        let beyond = window.overshoot(of: point) / min(window.width, window.height)
        return beyond < -0.08 ? .glass : beyond > 0.1 ? .casing : .rim
    }
}

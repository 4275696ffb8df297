import Imaging
import Reading
import ReadoutCore

extension Placement {
    /// A reference's placement, as it lies in a photo whose reading gave the field this outline.
    public func seen(at outline: Quad) -> Placement {
        let mapping = Homography(from: self.outline, to: outline)
        switch self {
        case .region(_, let dials):
            return .region(
                outline,
                dials: dials.map { Dial(center: mapping($0.center), zero: mapping($0.zero), clockwise: $0.clockwise) })
        case .gauge(let center, let marks):
            return .gauge(center: mapping(center), marks: marks.map { ScaleMark(at: mapping($0.at), value: $0.value) })
        }
    }

    /// The outline, grown to take in the pointer dials.
    public func frame(seenAt outline: Quad) -> Quad {
        guard dialCount > 0 else { return outline }
        let edge = outline.topRight - outline.topLeft
        let along = edge * (1 / edge.length)
        return Quad(around: seen(at: outline).extent.map { Point(x: $0.dot(along), y: $0.dot(along.turned)) })
            .map { along * $0.x + along.turned * $0.y }
    }
}

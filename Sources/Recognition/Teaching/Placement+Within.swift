import Imaging
import ReadoutCore

extension Placement {
    /// The shares of their distance from the hub at which marks are tried. Nearer still, the needle is misread.
    private static let shrinkings = stride(from: 1, through: 0.75, by: -0.01)

    /// In whole pixels, and with all points on the photo, as a template needs them. If the frame cuts a face's rim, its
    /// marks move towards the hub. Nil if too much is cut.
    func within(_ bounds: Quad) -> Placement? {
        Self.shrinkings.lazy.map { shrunk(to: $0).map { Point(x: $0.x.rounded(), y: $0.y.rounded()) } }
            .first { $0.points.allSatisfy(bounds.grown(by: 0.5).contains) }
    }

    private func shrunk(to share: Double) -> Placement {
        let dials = dials.map {
            Dial(center: $0.center, zero: $0.center + ($0.zero - $0.center) * share, clockwise: $0.clockwise)
        }
        switch self {
        case .region(let quad, _): return .region(quad, dials: dials)
        case .dials: return .dials(dials)
        case .gauge(let center, let marks):
            let nearer = marks.map { ScaleMark(at: center + ($0.at - center) * share, value: $0.value) }
            return .gauge(center: center, marks: nearer)
        }
    }
}

import Imaging
import ReadoutCore

extension Placement {
    /// The size of a gauge's hub, as a share of the distance to a mark.
    private static let hubShare = 0.2

    /// The region, or for a gauge or dials alone the upright box round them.
    public var outline: Quad {
        switch self {
        case .region(let region, _): region
        case .gauge, .dials: Quad(around: extent)
        }
    }

    /// Points that span all that is read, and never lie in one line.
    public var extent: [Point] {
        switch self {
        case .region(let region, let dials):
            region.corners + Placement.dials(dials).extent
        case .dials(let dials):
            dials.flatMap { Quad(center: $0.center, up: $0.zero - $0.center).corners }
        case .gauge(let center, let marks):
            points + marks.flatMap { Quad(center: center, up: ($0.at - center) * Self.hubShare).corners }
        }
    }
}

extension Dial {
    /// How far a pointer reaches, as a share of the distance to the dial's zero.
    private static let pointerShare = 0.6

    /// The square in which the pointer turns.
    public var sweep: Quad { Quad(center: center, up: (zero - center) * Self.pointerShare) }
}

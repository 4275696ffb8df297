import Imaging
import Inference
import ReadoutCore

/// Finds gauges and pointer dials in a photo with the scale finder: first in the whole photo, then from close by.
public struct HubFinder {
    /// The network knows gauges from 14 to 125 pixels in radius, and dials from 7 to 34. With the photo at these
    /// lengths it meets gauges down to a thirtieth of it, and dials down to a ninetieth.
    private static let overviewSides = (gauges: [160.0, 416], dials: [288.0, 640])
    /// The radius in a close look, in pixels, and how many radii the look reaches.
    static let closeGauge = (radius: 100.0, reach: 1.42)
    private static let closeDial = (radius: 22.0, reach: 2.9)
    /// Each close look costs a run of the network.
    private static let mostLooks = (gauges: 3, dials: 12)
    /// From close by, a hub is marked at least this strongly.
    private static let leastStrength = 0.3

    private let view: PhotoView
    private let model: Model

    public init(photo: PhotoPyramid, models: ModelSet) { (view, model) = (PhotoView(photo: photo), models.scales) }

    /// The strongest first.
    public func gauges() throws -> [Hub] {
        try hubs(.gauge, sides: Self.overviewSides.gauges, most: Self.mostLooks.gauges, close: Self.closeGauge)
    }

    /// The strongest first.
    public func dials() throws -> [Hub] {
        try hubs(.dial, sides: Self.overviewSides.dials, most: Self.mostLooks.dials, close: Self.closeDial)
    }

    private func hubs(_ marking: ScaleMap.Marking, sides: [Double], most: Int, close: (radius: Double, reach: Double))
        throws -> [Hub]
    {
        try Stopwatch.time(.finding) {
            let bounds = view.photo.bounds
            let rough = try sides.flatMap {
                try ScaleMap(of: bounds, in: view, scale: $0 / max(bounds.width, bounds.height), by: model).hubs(
                    marking)
            }
            let settled = try Self.distinct(rough).filter { bounds.contains($0.center) }.prefix(most).compactMap {
                hub in
                let face = PhotoView(photo: view.photo, mapping: hub.toPhoto)
                return try ScaleMap(of: Hub.square(close.reach), in: face, scale: close.radius, by: model).hubs(marking)
                    .first {
                        $0.center.distance(to: hub.center) < hub.radius * 0.6 && $0.strength >= Self.leastStrength
                    }
            }
            return Self.distinct(settled)
        }
    }

    private static func distinct(_ hubs: [Hub]) -> [Hub] {
        hubs.sorted { $0.strength > $1.strength }.reduce(into: []) { kept, next in
            if !kept.contains(where: { $0.center.distance(to: next.center) < $0.radius }) { kept.append(next) }
        }
    }
}

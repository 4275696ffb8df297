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
        let rough = try roughHubs(.gauge, sides: Self.overviewSides.gauges).prefix(Self.mostLooks.gauges)
        return try settled(rough, as: .gauge, close: Self.closeGauge)
    }

    /// The strongest first. None if the photo shows fewer than are of any use.
    public func dials(fewest: Int = 1) throws -> [Hub] {
        let rough = try roughHubs(.dial, sides: Self.overviewSides.dials).prefix(Self.mostLooks.dials)
        return rough.count < fewest ? [] : try settled(rough, as: .dial, close: Self.closeDial)
    }

    private func roughHubs(_ marking: ScaleMap.Marking, sides: [Double]) throws -> [Hub] {
        let bounds = view.photo.bounds
        let hubs = try sides.flatMap { side in
            try map(of: bounds, in: view, scale: side / max(bounds.width, bounds.height)).hubs(marking)
        }
        return Self.distinct(hubs).filter { bounds.contains($0.center) }
    }

    /// Those that still show from close by.
    private func settled(_ rough: ArraySlice<Hub>, as marking: ScaleMap.Marking, close: (radius: Double, reach: Double))
        throws -> [Hub]
    {
        let hubs = try rough.compactMap { hub in
            let face = PhotoView(photo: view.photo, mapping: hub.toPhoto)
            return try map(of: Hub.square(close.reach), in: face, scale: close.radius).hubs(marking).first {
                $0.center.distance(to: hub.center) < hub.radius * 0.6 && $0.strength >= Self.leastStrength
            }
        }
        return Self.distinct(hubs)
    }

    private func map(of area: Quad, in view: PhotoView, scale: Double) throws -> ScaleMap {
        try Stopwatch.time(.finding) { try ScaleMap(of: area, in: view, scale: scale, by: model) }
    }

    private static func distinct(_ hubs: [Hub]) -> [Hub] {
        hubs.sorted { $0.strength > $1.strength }.reduce(into: []) { kept, next in
            if !kept.contains(where: { $0.center.distance(to: next.center) < $0.radius }) { kept.append(next) }
        }
    }
}

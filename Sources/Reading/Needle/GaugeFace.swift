import Imaging
import ReadoutCore

/// A picture of a gauge's face. Compared with that on a good photo, it shows where something covers the face.
struct GaugeFace: Sendable {
    /// In pixels.
    private static let radius = 64.0
    /// The squares in which print is sought where a tip would be. In radii: how far their middles are from the hub, and
    /// half their side. In turns: how far they are beside the needle's line.
    private static let places = (distances: [0.6, 0.8], reach: 0.12, turns: [-0.04, 0, 0.04])
    /// A place holds print if it has this share of the whole face's contrast, and is covered if it keeps less than the
    /// second share of that.
    private static let (printed, blank) = (0.3, 0.15)
    /// In turns. The needle itself gives contrast to the places this near it.
    private static let nearNeedle = 0.06

    let picture: Raster
    /// In turns, clockwise from the first mark.
    let needle: Double

    /// `zero` is the place of the first mark.
    init(center: Point, zero: Point, needle: Double, in view: PhotoView) throws {
        let side = Int(2 * Self.radius)
        picture = try view.crop(Quad(center: center, up: zero - center), width: side, height: side)
        self.needle = needle
    }

    init(picture: Raster, needle: Double) { (self.picture, self.needle) = (picture, needle) }

    /// Whether the print opposite the needle is hidden. The needle's tip may then be too, and this be its tail.
    func isCoveredOppositeNeedle(comparedWith usual: GaugeFace) throws -> Bool {
        // The usual needle's tail may lie there as well as its tip.
        let directions = Self.places.turns.map { needle + 0.5 + $0 }.filter {
            abs(($0 - usual.needle).remainder(dividingBy: 0.5)) > Self.nearNeedle
        }
        let boxes = directions.flatMap { direction in
            Self.places.distances.map { distance in
                let middle = picture.bounds.center + Point(x: 0, y: -distance * Self.radius).turned(by: direction)
                return Quad(center: middle, up: Point(x: 0, y: -Self.places.reach * Self.radius))
            }
        }
        return zip(try usual.contrasts(in: boxes), try contrasts(in: boxes)).contains { before, now in
            before > Self.printed && now < Self.blank * before
        }
    }

    /// As shares of the whole face's.
    private func contrasts(in boxes: [Quad]) throws -> [Double] {
        let patch = Patch(image: picture)
        let whole = max(1, try patch.contrast(in: picture.bounds))
        return try boxes.map { try patch.contrast(in: $0) / whole }
    }
}

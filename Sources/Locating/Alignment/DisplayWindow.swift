import Imaging
import ReadoutCore

/// Finds a display's window on a reference photo. Its rim is all that a bare or backlit display offers to align on.
enum DisplayWindow {
    /// Windows are large and plain, so a photo this long in pixels, and this much blurred, shows them.
    private static let (side, smoothing) = (320, 0.8)
    /// In shares of the photo. A smaller window is too small to read, and a larger one is the photo's own frame.
    private static let (leastArea, mostArea) = (0.004, 0.93)
    /// An area is four-sided if it fills this share of the four sides round it.
    private static let leastFill = 0.85
    /// In pixels. Anything thinner is a stroke.
    private static let leastSide = 6.0
    /// A window has nearly the area of a field in it, and not many times that of all fields.
    private static let areaInFields = (least: 0.7, most: 10.0)
    /// The most grey levels at which the photo is cut into areas, and the least distance between two.
    private static let (mostThresholds, thresholdSpacing) = (12, 12.0)
    private static let samplesPerSide = 12

    /// The plainest four-sided area that holds all these fields, if there is one.
    static func find(round fields: [Quad], in photo: PhotoPyramid) throws -> Quad? {
        let colour = try photo.overview(side: side, inGrey: false).blurred(sigma: smoothing)
        let toPhoto = photo.mapping(from: colour)
        let area = colour.bounds.area
        var found: [(quad: Quad, merit: Double)] = []
        for image in planes(of: colour) {
            let edges = try EdgeMap(image)
            let hulls = try thresholds(for: image).flatMap {
                try image.hulls(threshold: $0, leastArea: leastArea * area)
            }
            for quad in hulls.compactMap(window) where quad.area < mostArea * area && holds(toPhoto(quad), fields) {
                found.append((toPhoto(quad), contrast(along: quad, in: edges) * quad.area.squareRoot().squareRoot()))
            }
        }
        return found.max { $0.merit < $1.merit }?.quad
    }

    private static func holds(_ window: Quad, _ fields: [Quad]) -> Bool {
        guard window.area < areaInFields.most * Quad(around: fields.flatMap(\.corners)).area else { return false }
        return fields.allSatisfy { window.contains($0.center) }
            && fields.contains { window.area > areaInFields.least * $0.area }
    }

    /// Nil unless the hull is about a rectangle.
    private static func window(filledBy hull: [Point]) -> Quad? {
        guard let quad = quad(around: hull), area(of: hull) > leastFill * quad.area else { return nil }
        return min(quad.width, quad.height) >= leastSide && quad.couldBeRectangle ? quad : nil
    }

    /// Brightness, and the two colour differences in which a backlight stands out from a casing as bright as itself.
    private static func planes(of image: Raster) -> [Raster] {
        func plane(_ mix: (_ red: Int, _ green: Int, _ blue: Int) -> Int) -> Raster {
            let pixels = (0..<image.width * image.height).map { index in
                let first = 3 * index
                return UInt8(
                    clamping: mix(Int(image.pixels[first]), Int(image.pixels[first + 1]), Int(image.pixels[first + 2])))
            }
            return Raster(width: image.width, height: image.height, channels: 1, pixels: pixels)
        }
        return [
            plane { red, green, blue in (6 * red + 11 * green + 3 * blue) / 20 },
            plane { red, green, _ in 128 + (green - red) / 2 },
            plane { red, green, blue in 128 + (2 * blue - red - green) / 4 },
        ]
    }

    /// How clear an edge runs all the way round. Taking roots keeps one strong side from making up for the others.
    private static func contrast(along quad: Quad, in edges: EdgeMap) -> Double {
        let (corners, samples) = (quad.corners, samplesPerSide)
        let roots = (0..<4).map { index in
            let side = corners[(index + 1) % 4] - corners[index]
            let normal = (side.turned * (1 / side.length)).vector
            let points = (0..<samples).map { (corners[index] + side * ((Double($0) + 0.5) / Double(samples))).vector }
            return edges.gradients(at: points).reduce(Float(0)) { $0 + abs($1.dot(normal)).squareRoot().squareRoot() }
        }
        let mean = Double(roots.reduce(0, +)) / Double(4 * samples)
        return mean * mean
    }

    private static func thresholds(for image: Raster) -> [Int] {
        let (darkest, lightest) = (Double(image.pixels.min() ?? 0), Double(image.pixels.max() ?? 0))
        let count = min(mostThresholds, Int((lightest - darkest) / thresholdSpacing))
        return (0..<count).map { Int(darkest + (lightest - darkest) * Double($0 + 1) / Double(count + 1)) }
    }

    private static func area(of polygon: [Point]) -> Double {
        abs(polygon.indices.reduce(0) { $0 + polygon[$1].cross(polygon[($1 + 1) % polygon.count]) }) / 2
    }

    /// Drops the side whose neighbours meet with the least added area, until four are left. It restores rounded corners.
    private static func quad(around hull: [Point]) -> Quad? {
        var points = hull
        while points.count > 4 {
            var best: (added: Double, index: Int, corner: Point)?
            for index in points.indices {
                func point(_ offset: Int) -> Point { points[(index + offset + points.count) % points.count] }
                let (incoming, side, outgoing) = (point(0) - point(-1), point(1) - point(0), point(2) - point(1))
                guard incoming.cross(outgoing) > 0 else { continue }
                let reach = incoming * (side.cross(outgoing) / incoming.cross(outgoing))
                let added = abs(reach.cross(side))
                if added < best?.added ?? .infinity { best = (added, index, point(0) + reach) }
            }
            guard let best else { return nil }
            points[best.index] = best.corner
            points.remove(at: (best.index + 1) % points.count)
        }
        guard points.count == 4 else { return nil }
        let quad = Quad(corners: points)
        return quad.isConvexClockwise ? quad : nil
    }
}

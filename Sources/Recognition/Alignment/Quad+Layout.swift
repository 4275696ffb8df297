import Imaging
import ReadoutCore

extension Point {
    func dot(_ other: Point) -> Double { x * other.x + y * other.y }

    /// A quarter turn clockwise, as y grows downwards.
    var turned: Point { Point(x: -y, y: x) }
}

extension Quad {
    static let unit = Quad(left: 0, top: 0, right: 1, bottom: 1)

    init(corners: [Point]) {
        self.init(topLeft: corners[0], topRight: corners[1], bottomRight: corners[2], bottomLeft: corners[3])
    }

    /// The upright box round some points.
    init(around points: [Point]) {
        let (xs, ys) = (points.map(\.x), points.map(\.y))
        self.init(left: xs.min() ?? 0, top: ys.min() ?? 0, right: xs.max() ?? 0, bottom: ys.max() ?? 0)
    }

    /// The square round `center` whose top edge has its middle at `center + up`.
    init(center: Point, up: Point) {
        let right = up.turned
        self.init(corners: [center + up - right, center + up + right, center - up + right, center - up - right])
    }

    /// A part, or with values beyond 0 and 1 an extension, in shares of the width and height.
    func part(left: Double, top: Double, right: Double, bottom: Double) -> Quad {
        // Bilinear, since a hand-drawn region's perspective is mostly error and would grow beyond its edges.
        Quad(left: left, top: top, right: right, bottom: bottom).map { point in
            let upper = topLeft + (topRight - topLeft) * point.x
            return upper + (bottomLeft + (bottomRight - bottomLeft) * point.x - upper) * point.y
        }
    }

    func grown(by margin: Double) -> Quad {
        part(left: -margin / width, top: -margin / height, right: 1 + margin / width, bottom: 1 + margin / height)
    }

    /// How far a point lies beyond the nearest edge; negative inside.
    func overshoot(of point: Point) -> Double {
        func beyond(_ start: Point, _ end: Point) -> Double {
            (point - start).cross(end - start) / start.distance(to: end)
        }
        return Swift.max(
            beyond(topLeft, topRight), beyond(topRight, bottomRight), beyond(bottomRight, bottomLeft),
            beyond(bottomLeft, topLeft))
    }

    func contains(_ point: Point) -> Bool { overshoot(of: point) <= 0 }

    func farthestCorner(from other: Quad) -> Double {
        zip(corners, other.corners).reduce(0) { Swift.max($0, $1.0.distance(to: $1.1)) }
    }

    /// Whether this may be a rectangle seen from an angle at which it can still be read.
    var couldBeRectangle: Bool {
        let corners = corners
        let sides = (0..<4).map { corners[($0 + 1) % 4] - corners[$0] }
        return isConvexClockwise
            && (0..<4).allSatisfy { index in
                let (side, next) = (sides[index], sides[(index + 1) % 4])
                return abs(side.dot(next)) < 0.6 * side.length * next.length
                    && side.length < 1.6 * sides[(index + 2) % 4].length
            }
    }

    /// The same outline, with the names of its corners moved on by quarter turns.
    func turned(_ quarters: Int) -> Quad { Quad(corners: (0..<4).map { corners[($0 + quarters) % 4] }) }
}

extension Placement {
    var outline: Quad {
        switch self {
        case .region(let region, _): region
        case .gauge: Quad(around: extent)
        }
    }

    /// Points that span all that is read, and never lie in one line.
    var extent: [Point] {
        switch self {
        case .region(let region, let dials):
            region.corners + dials.flatMap { Quad(center: $0.center, up: $0.zero - $0.center).corners }
        case .gauge(let center, let marks):
            points + marks.flatMap { Quad(center: center, up: ($0.at - center) * 0.2).corners }
        }
    }

    /// The parts whose looks change with the value, and so say nothing about alignment.
    var changingParts: [Quad] {
        guard case .region(let region, let dials) = self else { return [] }
        return [region.grown(by: -0.04 * min(region.width, region.height))]
            + dials.map { Quad(center: $0.center, up: ($0.zero - $0.center) * 0.6) }
    }
}

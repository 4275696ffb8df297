import Glibc
import ReadoutCore

extension Point {
    @inlinable public init(_ vector: SIMD2<Float>) { self.init(x: Double(vector.x), y: Double(vector.y)) }

    /// In the form that pixel loops use.
    @inlinable public var vector: SIMD2<Float> { SIMD2(Float(x), Float(y)) }

    /// A quarter turn clockwise, as y grows downwards.
    @inlinable public var turned: Point { Point(x: -y, y: x) }

    /// Turned clockwise by a fraction of a whole turn.
    public func turned(by turns: Double) -> Point { self * cos(2 * .pi * turns) + turned * sin(2 * .pi * turns) }
    /// The clockwise way from this direction to another, from 0 up to 1 turn.
    public func turns(to other: Point) -> Double {
        let turns = atan2(cross(other), dot(other)) / (2 * .pi)
        return turns < 0 ? turns + 1 : turns
    }
    /// The same direction, 1 long.
    public var unit: Point { self * (1 / length) }
    /// How far this reaches along `other`, times the length of `other`.
    @inlinable public func dot(_ other: Point) -> Double { x * other.x + y * other.y }
}

extension Quad {
    /// `corners` are exactly four, clockwise from the top left.
    public init(corners: [Point]) {
        self.init(topLeft: corners[0], topRight: corners[1], bottomRight: corners[2], bottomLeft: corners[3])
    }

    /// The upright box round some points.
    public init(around points: [Point]) {
        let (xs, ys) = (points.map(\.x), points.map(\.y))
        self.init(left: xs.min() ?? 0, top: ys.min() ?? 0, right: xs.max() ?? 0, bottom: ys.max() ?? 0)
    }

    /// The square round `center` whose top edge has its middle at `center + up`.
    public init(center: Point, up: Point) {
        let right = up.turned
        self.init(corners: [center + up - right, center + up + right, center - up + right, center - up - right])
    }

    /// The width, in heights.
    public var aspect: Double { width / height }

    /// A part, or with values beyond 0 and 1 an extension, in shares of the width and height.
    public func part(left: Double, top: Double, right: Double, bottom: Double) -> Quad {
        // Bilinear, since a hand-drawn region's perspective is mostly error and would grow beyond its edges.
        Quad(left: left, top: top, right: right, bottom: bottom).map { point in
            let upper = topLeft + (topRight - topLeft) * point.x
            return upper + (bottomLeft + (bottomRight - bottomLeft) * point.x - upper) * point.y
        }
    }

    /// With every edge moved outwards by `margin`, or inwards if that is negative.
    public func grown(by margin: Double) -> Quad {
        part(left: -margin / width, top: -margin / height, right: 1 + margin / width, bottom: 1 + margin / height)
    }

    /// How far a point lies beyond the nearest edge; negative inside.
    public func overshoot(of point: Point) -> Double {
        func beyond(_ start: Point, _ end: Point) -> Double {
            (point - start).cross(end - start) / start.distance(to: end)
        }
        return Swift.max(
            beyond(topLeft, topRight), beyond(topRight, bottomRight), beyond(bottomRight, bottomLeft),
            beyond(bottomLeft, topLeft))
    }

    /// A point on an edge counts as inside.
    public func contains(_ point: Point) -> Bool { overshoot(of: point) <= 0 }

    /// Whether either holds the other's centre.
    public func overlaps(_ other: Quad) -> Bool { contains(other.center) || other.contains(center) }

    /// The longest distance between two corners of the same name.
    public func farthestCorner(from other: Quad) -> Double {
        zip(corners, other.corners).reduce(0) { Swift.max($0, $1.0.distance(to: $1.1)) }
    }

    /// Whether this may be a rectangle seen from an angle at which it can still be read.
    public var couldBeRectangle: Bool {
        // Corners are within 37° of square, and no side is much longer than the one opposite.
        let (largestCosine, largestRatio) = (0.6, 1.6)
        let corners = corners
        let sides = (0..<4).map { corners[($0 + 1) % 4] - corners[$0] }
        return isConvexClockwise
            && (0..<4).allSatisfy { index in
                let (side, next, opposite) = (sides[index], sides[(index + 1) % 4], sides[(index + 2) % 4])
                return abs(side.dot(next)) < largestCosine * side.length * next.length
                    && side.length < largestRatio * opposite.length
            }
    }
}

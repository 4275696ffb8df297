/// A position in an upright photo, in pixels.
public struct Point: Hashable, Sendable {
    public var x: Double
    public var y: Double

    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    public var length: Double { (x * x + y * y).squareRoot() }

    public func distance(to other: Point) -> Double { (self - other).length }

    /// Positive when `other` lies clockwise of this direction, as y grows downwards.
    public func cross(_ other: Point) -> Double { x * other.y - y * other.x }

    public static func + (left: Point, right: Point) -> Point { Point(x: left.x + right.x, y: left.y + right.y) }
    public static func - (left: Point, right: Point) -> Point { Point(x: left.x - right.x, y: left.y - right.y) }
    public static func * (point: Point, factor: Double) -> Point { Point(x: point.x * factor, y: point.y * factor) }
}

extension Point: Codable {
    public init(from decoder: any Decoder) throws {
        let pair = try [Double](from: decoder)
        guard pair.count == 2 else {
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "a point is two numbers, [x, y]"))
        }
        self.init(x: pair[0], y: pair[1])
    }

    public func encode(to encoder: any Encoder) throws { try [x, y].encode(to: encoder) }
}

/// Four corners, named as the value inside them reads.
public struct Quad: Hashable, Sendable {
    public var topLeft: Point
    public var topRight: Point
    public var bottomRight: Point
    public var bottomLeft: Point

    public init(topLeft: Point, topRight: Point, bottomRight: Point, bottomLeft: Point) {
        self.topLeft = topLeft
        self.topRight = topRight
        self.bottomRight = bottomRight
        self.bottomLeft = bottomLeft
    }

    public init(left: Double, top: Double, right: Double, bottom: Double) {
        self.init(
            topLeft: Point(x: left, y: top), topRight: Point(x: right, y: top),
            bottomRight: Point(x: right, y: bottom), bottomLeft: Point(x: left, y: bottom))
    }

    public var corners: [Point] { [topLeft, topRight, bottomRight, bottomLeft] }
    public var center: Point { (topLeft + topRight + bottomRight + bottomLeft) * 0.25 }
    public var width: Double { (topLeft.distance(to: topRight) + bottomLeft.distance(to: bottomRight)) / 2 }
    public var height: Double { (topLeft.distance(to: bottomLeft) + topRight.distance(to: bottomRight)) / 2 }
    public var area: Double { abs((bottomRight - topLeft).cross(bottomLeft - topRight)) / 2 }

    /// False for corners that are mirrored, crossed or in one line.
    public var isConvexClockwise: Bool {
        let corners = corners
        return (0..<4).allSatisfy { index in
            let next = corners[(index + 1) % 4]
            return (next - corners[index]).cross(corners[(index + 2) % 4] - next) > 0
        }
    }

    /// Each corner keeps its role.
    public func map(_ transform: (Point) -> Point) -> Quad {
        Quad(
            topLeft: transform(topLeft), topRight: transform(topRight),
            bottomRight: transform(bottomRight), bottomLeft: transform(bottomLeft))
    }
}

extension Quad: Codable {
    public init(from decoder: any Decoder) throws {
        let corners = try [Point](from: decoder)
        guard corners.count == 4 else {
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "a region is four corners"))
        }
        self.init(topLeft: corners[0], topRight: corners[1], bottomRight: corners[2], bottomLeft: corners[3])
    }

    public func encode(to encoder: any Encoder) throws { try corners.encode(to: encoder) }
}

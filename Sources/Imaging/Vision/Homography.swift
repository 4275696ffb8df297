import ReadoutCore

/// A perspective mapping of the plane. The centre of the first pixel is at (0.5, 0.5).
public struct Homography: Equatable, Sendable {
    /// Three rows of three.
    public let entries: [Double]

    public init(_ entries: [Double]) { self.entries = entries }

    public init(scaleX: Double, scaleY: Double, shift: Point = Point(x: 0, y: 0)) {
        self.init([scaleX, 0, shift.x, 0, scaleY, shift.y, 0, 0, 1])
    }

    public init(scale: Double, shift: Point = Point(x: 0, y: 0)) {
        self.init(scaleX: scale, scaleY: scale, shift: shift)
    }

    /// Swaps left and right of an upright line.
    public init(mirroringAt x: Double) { self.init(scaleX: -1, scaleY: 1, shift: Point(x: 2 * x, y: 0)) }

    /// Takes the point (1, 0) to `origin + right`, and (0, 1) to `origin + down`.
    public init(origin: Point, right: Point, down: Point) {
        self.init([right.x, down.x, origin.x, right.y, down.y, origin.y, 0, 0, 1])
    }

    public init(unitSquareTo quad: Quad) {
        let right = quad.topRight - quad.bottomRight
        let bottom = quad.bottomLeft - quad.bottomRight
        let twist = quad.topLeft - quad.topRight + quad.bottomRight - quad.bottomLeft
        let tiltX = twist.cross(bottom) / right.cross(bottom)
        let tiltY = right.cross(twist) / right.cross(bottom)
        let across = quad.topRight * (1 + tiltX) - quad.topLeft
        let down = quad.bottomLeft * (1 + tiltY) - quad.topLeft
        self.init([across.x, down.x, quad.topLeft.x, across.y, down.y, quad.topLeft.y, tiltX, tiltY, 1])
    }

    public init(from source: Quad, to target: Quad) {
        self = Homography(unitSquareTo: source).inverse.then(Homography(unitSquareTo: target))
    }

    /// Where the point comes to lie.
    public func callAsFunction(_ point: Point) -> Point {
        let depth = entries[6] * point.x + entries[7] * point.y + entries[8]
        return Point(
            x: (entries[0] * point.x + entries[1] * point.y + entries[2]) / depth,
            y: (entries[3] * point.x + entries[4] * point.y + entries[5]) / depth)
    }

    public func callAsFunction(_ quad: Quad) -> Quad { quad.map { self($0) } }

    /// How many times longer than wide it makes a circle of about this radius.
    public func squeeze(at center: Point, over radius: Double) -> Double {
        let (across, down) = (Point(x: radius, y: 0), Point(x: 0, y: radius))
        let (first, second) = (self(center + across) - self(center - across), self(center + down) - self(center - down))
        // Any mapping of a small place is a turn plus a mirroring, whose sizes add up along the ellipse's long axis.
        let (turn, mirroring) = ((first.turned + second).length, (first.turned - second).length)
        return (turn + mirroring) / abs(turn - mirroring)
    }

    /// This mapping first, and `next` after it.
    public func then(_ next: Homography) -> Homography {
        let product = next.rows.flatMap { [own = rows] row -> [Double] in
            let mixed = own[0] * row.x + own[1] * row.y + own[2] * row.z
            return [mixed.x, mixed.y, mixed.z]
        }
        // Any multiple is the same mapping; this one keeps long chains from overflowing.
        let size = product.reduce(0) { max($0, abs($1)) }
        return Homography(product.map { $0 / size })
    }

    public var inverse: Homography {
        func entry(_ row: Int, _ column: Int) -> Double { entries[row % 3 * 3 + column % 3] }
        return Homography(
            (0..<9).map { index -> Double in
                let (row, column) = (index % 3, index / 3)
                let diagonal = entry(row + 1, column + 1) * entry(row + 2, column + 2)
                return diagonal - entry(row + 1, column + 2) * entry(row + 2, column + 1)
            })
    }

    private var rows: [SIMD3<Double>] { [0, 3, 6].map { SIMD3(entries[$0..<$0 + 3]) } }
}

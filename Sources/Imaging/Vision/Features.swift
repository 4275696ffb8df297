import CVision
import ReadoutCore

/// Distinctive spots of an image, described so that they are found again at another size and angle (SIFT).
public struct Features: Sendable {
    public struct Match: Sendable {
        public let from: Point
        public let to: Point
    }

    private static let length = Int(VISION_DESCRIPTOR_LENGTH)

    public private(set) var points: [Point] = []
    private var descriptors: [Float] = []

    public init() {}

    /// Adds the features of an image that pass `keep`, at the positions that `mapping` gives them.
    public mutating func add(
        from image: Raster, limit: Int, mapping: Homography, keep: (Point) -> Bool = { _ in true }
    ) throws {
        let grey = try image.equalized()
        var found = [VisionPoint](repeating: VisionPoint(), count: limit)
        var described = [Float](repeating: 0, count: limit * Self.length)
        let count = Int(vision_sift(grey.pixels, grey.size, Int32(limit), &found, &described))
        guard count >= 0 else { throw VisionFailure() }
        for index in 0..<count {
            let point = mapping(Point(found[index]))
            guard keep(point) else { continue }
            // Comparing square roots of shares tells descriptors apart better than comparing them raw.
            let descriptor = described[index * Self.length..<(index + 1) * Self.length]
            let total = descriptor.reduce(1, +)
            points.append(point)
            descriptors += descriptor.lazy.map { ($0 / total).squareRoot() }
        }
    }

    /// Pairs whose likeness stands out, with each point of `other` used once.
    public func matches(in other: Features) throws -> [Match] {
        guard !points.isEmpty, other.points.count > 1 else { return [] }
        var neighbours = [VisionNeighbour](repeating: VisionNeighbour(), count: points.count)
        guard
            vision_neighbours(
                descriptors, Int32(points.count), other.descriptors, Int32(other.points.count), &neighbours)
        else { throw VisionFailure() }
        var used = Set<Point>()
        return zip(points, neighbours)
            .filter { $1.distance < 0.82 * $1.second_distance }
            .sorted { $0.1.distance < $1.1.distance }
            .map { Match(from: $0, to: other.points[Int($1.nearest)]) }
            .filter { used.insert($0.to).inserted }
    }
}

extension Homography {
    /// The mapping that most matches agree on. Without `perspective` it only turns, scales and shifts.
    public static func fit(
        _ matches: [Features.Match], tolerance: Double, perspective: Bool
    ) -> (mapping: Homography, inliers: Int)? {
        guard matches.count >= (perspective ? 6 : 3) else { return nil }
        let from = matches.map { VisionPoint(x: Float($0.from.x), y: Float($0.from.y)) }
        let to = matches.map { VisionPoint(x: Float($0.to.x), y: Float($0.to.y)) }
        var entries = [Double](repeating: 0, count: 9)
        let inliers = vision_fit(from, to, Int32(matches.count), tolerance, perspective, &entries)
        return inliers > 0 ? (Homography(entries), Int(inliers)) : nil
    }
}

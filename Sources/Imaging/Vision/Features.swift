import CVision
import ReadoutCore

/// Distinctive spots of an image, described so that they are found again at another size and angle (SIFT).
public struct Features: Sendable {
    /// Where one spot lies in two pictures.
    public struct Match: Sendable {
        public let from: Point
        public let to: Point
    }

    /// A distinctive place in a picture, with what tells it from others.
    public struct Spot {
        public let point: Point
        fileprivate let descriptor: [UInt8]

        /// The same spot in the mirror image. Its main direction is mirrored with it, which swaps above and below.
        public func mirrored(at x: Double) -> Spot {
            var swapped = descriptor
            for cell in 0..<cells * cells {
                let (row, column): (Int, Int) = cell.quotientAndRemainder(dividingBy: cells)
                let opposite: Int = (cells - 1 - row) * cells + column
                for direction in 0..<directions {
                    let mirrored: Int = (directions - direction) % directions
                    swapped[cell * directions + direction] = descriptor[opposite * directions + mirrored]
                }
            }
            return Spot(point: Point(x: 2 * x - point.x, y: point.y), descriptor: swapped)
        }

        /// The main directions in the four middle cells. Two views of one spot share it about half the time.
        fileprivate var word: Int32 {
            [5, 6, 9, 10].reduce(0) { word, cell in word * Int32(directions) + mainDirection(inCell: cell) }
        }

        private func mainDirection(inCell cell: Int) -> Int32 {
            let entries: Range<Int> = cell * directions..<(cell + 1) * directions
            let strongest = entries.max { descriptor[$0] < descriptor[$1] } ?? entries.lowerBound
            return Int32(strongest - entries.lowerBound)
        }
    }

    private static let length = Int(VISION_DESCRIPTOR_LENGTH)
    /// A descriptor has this many rows and columns of cells, each with the strength of edges in some directions.
    private static let (cells, directions) = (4, 8)
    /// Descriptors further apart than this are seldom of the same spot.
    private static let unrelated: Float = 2000
    /// A match stands out if its distance is below this share of the next best one's.
    private static let standsOut = 0.82
    /// Larger images are searched in tiles, which spreads the spots over them and takes less memory.
    private static let (tileSide, tileOverlap) = (560, 24)

    /// All three are in the order of the words.
    private let points: [Point]
    private let words: [Int32]
    private let descriptors: [UInt8]

    public init(_ spots: [Spot]) {
        let sorted = spots.map { (spot: $0, word: $0.word) }.sorted { $0.word < $1.word }
        (points, words, descriptors) = (sorted.map(\.spot.point), sorted.map(\.word), sorted.flatMap(\.spot.descriptor))
    }

    /// From `bytes`. Nil if they cannot be such.
    public init?(bytes: [UInt8]) {
        let size = 16 + Self.length
        guard bytes.count.isMultiple(of: size) else { return nil }
        func number(at start: Int) -> Double {
            Double(bitPattern: bytes[start..<start + 8].reduce(0) { $0 << 8 | UInt64($1) })
        }
        self.init(
            stride(from: 0, to: bytes.count, by: size).map {
                Spot(
                    point: Point(x: number(at: $0), y: number(at: $0 + 8)),
                    descriptor: Array(bytes[$0 + 16..<$0 + size]))
            })
    }

    /// For each spot, x and y as big-endian doubles, and then its descriptor.
    public var bytes: [UInt8] {
        points.enumerated().flatMap { index, point in
            [point.x, point.y].flatMap { withUnsafeBytes(of: $0.bitPattern.bigEndian, Array.init) }
                + descriptors[index * Self.length..<(index + 1) * Self.length]
        }
    }

    /// The strongest spots of an image, at the positions that `mapping` gives them.
    public static func spots(in image: Raster, limit: Int, mapping: Homography) throws -> [Spot] {
        let grey = try image.equalized()
        func parts(of length: Int) -> [(own: Range<Int>, seen: Range<Int>)] {
            let count = (length + tileSide - 1) / tileSide
            return (0..<count).map { index in
                let (start, end) = (length * index / count, length * (index + 1) / count)
                return (start..<end, max(0, start - tileOverlap)..<min(length, end + tileOverlap))
            }
        }
        let (rows, columns) = (parts(of: grey.height), parts(of: grey.width))
        return try rows.flatMap { row in
            try columns.flatMap { column in
                let corner = Point(x: Double(column.seen.lowerBound), y: Double(row.seen.lowerBound))
                let tile = try grey.warped(
                    by: Homography(scale: 1, shift: corner), width: column.seen.count, height: row.seen.count)
                return try spots(inTile: tile, at: corner, limit: limit / (rows.count * columns.count))
                    .filter { column.own.contains(Int($0.point.x)) && row.own.contains(Int($0.point.y)) }
                    .map { Spot(point: mapping($0.point), descriptor: $0.descriptor) }
            }
        }
    }

    private static func spots(inTile grey: Raster, at corner: Point, limit: Int) throws -> [Spot] {
        var found = [VisionPoint](repeating: VisionPoint(), count: limit)
        var described = [UInt8](repeating: 0, count: limit * length)
        let count = Int(vision_spots(grey.pixels, grey.size, Int32(limit), &found, &described))
        guard count >= 0 else { throw VisionFailure() }
        return (0..<count).map { index in
            Spot(
                point: corner + Point(found[index]), descriptor: Array(described[index * length..<(index + 1) * length])
            )
        }
    }

    /// Pairs whose likeness stands out, with each point of `other` used once.
    public func matches(in other: Features) -> [Match] {
        guard other.points.count > 1 else { return [] }
        var neighbours = [VisionNeighbour](repeating: VisionNeighbour(), count: points.count)
        vision_neighbours(descriptors, Int32(points.count), other.descriptors, Int32(other.points.count), &neighbours)
        var used = Set<Point>()
        return zip(points, neighbours)
            .filter { Double($1.distance) < Self.standsOut * Double($1.second_distance) }
            .sorted { $0.1.distance < $1.1.distance }
            .map { Match(from: $0, to: other.points[Int($1.nearest)]) }
            .filter { used.insert($0.to).inserted }
    }

    /// How much of this image each of many others shares. It is a hundred times quicker than matching them all.
    public func kinship(with others: [Features]) -> [Float] {
        let likenesses = others.map { other in
            var distances = [Int32](repeating: .max, count: points.count)
            vision_nearest_by_word(
                descriptors, words, Int32(points.count), other.descriptors, other.words, Int32(other.points.count),
                &distances)
            return distances.map { distance in
                let closeness = max(0, 1 - Float(distance) / Self.unrelated)
                return closeness * closeness * closeness * closeness
            }
        }
        // A spot that many share says little about any of them.
        let totals = points.indices.map { spot in likenesses.reduce(0.01) { $0 + $1[spot] } }
        return likenesses.map { zip($0, totals).reduce(0) { $0 + $1.0 * $1.0.squareRoot() / $1.1 } }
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

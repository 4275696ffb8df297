extension Placement {
    /// A region has at least this many pixels each way, and a mark is at least this far from its centre.
    public static let leastPixels = 4.0

    /// How many dials a counter without drums may have.
    public static let dialCounts = 1...8

    /// Empty except for a counter with pointer dials.
    public var dials: [Dial] {
        switch self {
        case .region(_, let dials), .dials(let dials): dials
        case .gauge: []
        }
    }

    public var dialCount: Int { dials.count }

    /// Every point that has to be on the reference photo.
    public var points: [Point] {
        switch self {
        case .region(let quad, let dials): quad.corners + dials.flatMap { [$0.center, $0.zero] }
        case .dials(let dials): dials.flatMap { [$0.center, $0.zero] }
        case .gauge(let center, let marks): [center] + marks.map(\.at)
        }
    }

    /// It has dials, and no drums.
    public var isDialsAlone: Bool { if case .dials = self { true } else { false } }

    /// The same with every point moved.
    public func map(_ move: (Point) -> Point) -> Placement {
        let moved = dials.map { Dial(center: move($0.center), zero: move($0.zero), clockwise: $0.clockwise) }
        return switch self {
        case .region(let quad, _): .region(quad.map(move), dials: moved)
        case .dials: .dials(moved)
        case .gauge(let center, let marks):
            .gauge(center: move(center), marks: marks.map { ScaleMark(at: move($0.at), value: $0.value) })
        }
    }

    init(_ entry: KeyReader, of kind: Field.Kind) throws {
        if entry["region"] == nil, let dials = entry["dials"] {
            self = .dials(try dials.list(count: Self.dialCounts).map(Self.dial))
            return
        }
        guard kind.rules.shape == .gauge else {
            let dials = try (entry["dials"]?.list(count: 0...6) ?? []).map(Self.dial)
            self = .region(try Self.quad(entry.required("region")), dials: dials)
            return
        }
        let center = try Self.point(entry.required("center"))
        let list = try entry.required("marks")
        let marks = try list.list(count: 2...100).map { mark in
            try mark.allow(keys: ["at", "value"])
            return ScaleMark(
                at: try Self.point(mark.required("at"), awayFrom: center),
                value: try mark.required("value").double(in: -1e9...1e9))
        }
        let steps = zip(marks, marks.dropFirst()).map { $1.value - $0.value }
        guard steps.allSatisfy({ $0 > 0 }) || steps.allSatisfy({ $0 < 0 }) else {
            throw list.refusal(cause: "marks-out-of-order")
        }
        self = .gauge(center: center, marks: marks)
    }

    private static func dial(_ entry: KeyReader) throws -> Dial {
        try entry.allow(keys: ["center", "zero", "clockwise"])
        let center = try point(entry.required("center"))
        return Dial(
            center: center, zero: try point(entry.required("zero"), awayFrom: center),
            clockwise: try entry["clockwise"]?.bool() ?? true)
    }

    private static func quad(_ entry: KeyReader) throws -> Quad {
        let corners = try entry.list(count: 4...4).map { try point($0) }
        let quad = Quad(topLeft: corners[0], topRight: corners[1], bottomRight: corners[2], bottomLeft: corners[3])
        guard quad.isConvexClockwise else {
            throw entry.refusal(cause: "corners-out-of-order")
        }
        guard min(quad.width, quad.height) >= leastPixels else {
            throw entry.refusal(cause: "region-too-small", ["pixels": Int(leastPixels)])
        }
        return quad
    }

    private static func point(_ entry: KeyReader, awayFrom center: Point? = nil) throws -> Point {
        let pair = try entry.list(count: 2...2).map { try $0.double(in: -100_000...100_000) }
        let point = Point(x: pair[0], y: pair[1])
        if let center, point.distance(to: center) < leastPixels {
            throw entry.refusal(cause: "too-near-center", ["pixels": Int(leastPixels)])
        }
        return point
    }
}

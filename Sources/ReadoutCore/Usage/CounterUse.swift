/// The use of one counter between two boundaries, or the reason why it is unknown.
public struct CounterUse: Sendable {
    /// A boundary, with where the counter stood at it.
    public struct End: Sendable {
        public let boundary: Boundary
        public internal(set) var position: Timeline.Position?
        /// Why the reading that was nearest to it does not count.
        var objection: Refusal?

        public init(_ boundary: Boundary, in timeline: Timeline) {
            self.boundary = boundary
            position = boundary.position(in: timeline)
        }

        /// See `Boundary.days(to:)`. Nil if its position is worked out or unknown.
        func daysOff(in timeline: Timeline) -> Int? {
            guard let position, position.indices.count == 1 else { return nil }
            return boundary.days(to: timeline.entries[position.indices.lowerBound].reading.instant)
        }
    }

    public let start: End
    public let end: End
    public private(set) var usage: ExactDecimal?
    /// Why the use is unknown, though both ends have a position.
    private var gap: Phrase?
    public private(set) var events: [String] = []
    /// The records on both sides of each event, on which the figure rests as much as on its two ends.
    public private(set) var eventRecords: [RecordID] = []

    /// The unit of the use.
    public let unit: String?
    /// See `Boundary.days(to:)`. Nil for a boundary that is worked out or has no reading.
    public let startDaysOff: Int?
    public let endDaysOff: Int?

    public init(_ timeline: Timeline, from first: Boundary, to last: Boundary) {
        self.init(timeline, start: End(first, in: timeline), end: End(last, in: timeline), mayBeEmpty: false)
    }

    /// `mayBeEmpty` lets one reading stand for both ends, since the use of those days is billed beside them.
    init(_ timeline: Timeline, start: End, end: End, mayBeEmpty: Bool) {
        self.start = start
        self.end = end
        startDaysOff = start.daysOff(in: timeline)
        endDaysOff = end.daysOff(in: timeline)
        unit = (end.position ?? start.position).flatMap { timeline.entries[$0.indices.upperBound].unit }
        guard let first = start.position, let last = end.position else { return }
        let scale = timeline.entries[last.indices.upperBound].reading.value.scale
        guard first.indices.lowerBound < last.indices.upperBound else {
            if mayBeEmpty, first.indices == last.indices {
                usage = ExactDecimal.zero.trimmed(toScale: scale)
            } else {
                gap = Phrase(cause: "one-reading-for-both", ["start": start.boundary.name, "end": end.boundary.name])
            }
            return
        }
        let crossed = timeline.steps(from: first, to: last)
        events = crossed.compactMap(\.event).distinct
        eventRecords = crossed.indices.filter { crossed[$0].event != nil }
            .flatMap { timeline.entries[$0 - 1...$0].map(\.reading.recordID) }
        gap = crossed.lazy.compactMap(\.gap).first
        if gap == nil, let other = crossed.last(where: { !UnitSymbol.agree($0.unit, unit) })?.unit {
            gap = Phrase(cause: "unit-changes", ["unit": other, "other": unit ?? ""])
        }
        if gap == nil { usage = (last.total - first.total).trimmed(toScale: scale) }
    }

    /// Why the use is unknown. Nil if there is a figure.
    public var reason: String? {
        let unread = [start, end].filter { $0.position == nil }.map(\.boundary)
        guard !unread.isEmpty else { return gap?.description }
        return (start.objection ?? end.objection)?.description ?? Boundary.reasonForNoReading(at: unread)
    }

    /// What a statement lacks. Nil if there is a figure.
    var refusal: Refusal? {
        var problems = Problems()
        for unread in [start, end] where unread.position == nil {
            problems.add(unread.objection ?? Refusal(cause: "needs-reading", ["date": unread.boundary.name]))
        }
        return problems.refusal ?? gap.map { Refusal($0) }
    }
}

/// The use of one counter between two instants, or the reason why it is unknown.
public struct CounterUse: Sendable {
    /// Half of a month: any longer, and the one reading would have been expected to have a successor.
    private static let longestStub = 15 * Seconds.day

    public let start: Timeline.Position?
    public let end: Timeline.Position?
    public private(set) var usage: ExactDecimal?
    public private(set) var reason: String?
    public private(set) var events: [String] = []
    /// The records on both sides of each event, on which the figure rests as much as on its two ends.
    public private(set) var eventRecords: [RecordID] = []

    /// The unit of the readings.
    public private(set) var unit: String?
    /// See `Boundary.days(to:)`. Nil for a boundary that is interpolated or has no reading.
    public private(set) var startDaysOff: Int?
    public private(set) var endDaysOff: Int?

    /// `isCutShort` says that the meter's service begins or ends within the period.
    public init(
        _ timeline: Timeline, from first: Boundary, to last: Boundary, interpolating: Bool, isCutShort: Bool = false
    ) {
        start = timeline.position(at: first.time.instant, within: first.reach, interpolating: interpolating)
        end = timeline.position(at: last.time.instant, within: last.reach, interpolating: interpolating)
        func daysOff(_ position: Timeline.Position?, _ boundary: Boundary) -> Int? {
            guard let position, position.indices.count == 1 else { return nil }
            return boundary.days(to: timeline.entries[position.indices.lowerBound].reading.instant)
        }
        (startDaysOff, endDaysOff) = (daysOff(start, first), daysOff(end, last))
        unit = (end ?? start).flatMap { timeline.entries[$0.indices.upperBound].unit }
        guard let start, let end else {
            let missing = (start == nil ? [first] : []) + (end == nil ? [last] : [])
            reason = Boundary.reasonForNoReading(at: missing, in: timeline)
            return
        }
        guard start.indices.lowerBound < end.indices.upperBound else {
            let only = timeline.entries[end.indices.upperBound].reading
            // A meter's first or last few days fall to the period beside this one, as they would for any other meter.
            if isCutShort, first.isClose(to: only.instant) || last.isClose(to: only.instant),
                last.time.instant - first.time.instant <= Self.longestStub
            {
                usage = ExactDecimal.zero.trimmed(toScale: only.value.scale)
            } else {
                reason = "one reading is the nearest to both \(first.name) and \(last.name)"
            }
            return
        }
        let crossed = timeline.steps(from: start, to: end)
        events = crossed.compactMap(\.event).distinct
        eventRecords = crossed.indices.filter { crossed[$0].event != nil }
            .flatMap { timeline.entries[$0 - 1...$0].map(\.reading.recordID) }
        reason = crossed.lazy.compactMap(\.gap).first
        guard reason == nil else { return }
        usage = (end.total - start.total).trimmed(toScale: timeline.entries[end.indices.upperBound].reading.value.scale)
    }
}

/// What a period can be cut into.
public enum CalendarUnit: String, CaseIterable, Sendable {
    case hour, day, month, year

    /// Cuts `period` where days, months or years begin. For hours it gives days, which `Hour.all` cuts further.
    public func split(_ period: Range<CivilDate>) -> [Range<CivilDate>] {
        let starts = Array(sequence(first: period.lowerBound, next: next).prefix { $0 < period.upperBound })
        return zip(starts, starts.dropFirst() + [period.upperBound]).map { $0..<$1 }
    }

    private func next(after date: CivilDate) -> CivilDate {
        switch self {
        case .hour, .day: date.adding(days: 1)
        case .month: .first(ofMonth: date.monthIndex + 1)
        case .year: .first(ofMonth: (date.year + 1) * 12)
        }
    }
}

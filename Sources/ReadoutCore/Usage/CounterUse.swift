/// The use of one counter between two instants, or the reason why it is unknown.
public struct CounterUse: Sendable {
    public let start: Timeline.Position?
    public let end: Timeline.Position?
    public private(set) var usage: ExactDecimal?
    public private(set) var reason: String?
    public private(set) var events: [String] = []
    /// The records on both sides of each event, on which the figure rests as much as on its two ends.
    public private(set) var eventRecords: [Int] = []

    public init(_ timeline: Timeline, from first: Timestamp, to last: Timestamp, windowDays: Int, interpolating: Bool) {
        start = timeline.position(at: first.instant, window: windowDays * Seconds.day, interpolating: interpolating)
        end = timeline.position(at: last.instant, window: windowDays * Seconds.day, interpolating: interpolating)
        guard let start, let end else {
            let missing = (start == nil ? [first] : []) + (end == nil ? [last] : [])
            reason =
                "no trusted reading within \(counted(windowDays, "day")) of "
                + missing.map(\.date.description).joined(separator: " or ")
            return
        }
        guard start.indices.lowerBound < end.indices.upperBound else {
            reason = "one reading is the nearest to both \(first.date) and \(last.date)"
            return
        }
        let crossed = timeline.entries[start.indices.lowerBound + 1...end.indices.upperBound]
        events = crossed.compactMap(\.event).distinct
        eventRecords = crossed.indices.filter { crossed[$0].event != nil }
            .flatMap { timeline.entries[$0 - 1...$0].map(\.reading.recordID) }
        reason = crossed.lazy.compactMap(\.gap).first
        guard reason == nil else { return }
        usage = (end.total - start.total).trimmed(toScale: timeline.entries[end.indices.upperBound].reading.value.scale)
    }
}

public enum CalendarUnit: String, CaseIterable, Sendable {
    case day, month, year

    /// Cuts `period` where days, months or years begin.
    public func split(_ period: Range<CivilDate>) -> [Range<CivilDate>] {
        let starts = Array(sequence(first: period.lowerBound, next: next).prefix { $0 < period.upperBound })
        return zip(starts, starts.dropFirst() + [period.upperBound]).map { $0..<$1 }
    }

    private func next(after date: CivilDate) -> CivilDate {
        switch self {
        case .day: date.adding(days: 1)
        case .month: .first(ofMonth: date.monthIndex + 1)
        case .year: .first(ofMonth: (date.year + 1) * 12)
        }
    }
}

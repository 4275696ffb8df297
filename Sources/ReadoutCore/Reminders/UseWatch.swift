/// Notices use that is true but alarming, such as a leak. It looks at trusted readings only.
public struct UseWatch: Equatable, Sendable {
    public var highUseFactor = 3.0
    public var zeroUseDays = 7

    public init() {}

    /// About the last day or days of the timeline, after its last gap.
    public func news(in timeline: Timeline, of series: Series, counter: StoredField) -> [Reminder] {
        // What a reversible counter nets says nothing of what was used.
        guard series.meter?.isReversible != true else { return [] }
        let entries = timeline.entries[(timeline.entries.lastIndex { $0.gap != nil } ?? 0)...]
        guard let last = entries.last, let dayBefore = entry(in: entries, before: last, by: Seconds.day) else {
            return []
        }
        let unit = (last.unit ?? counter.field.unit).map { " " + $0 } ?? ""
        var found: [(Reminder.Kind, String)] = []
        if let ratio = ratioToUsualUse(from: dayBefore, to: last, in: entries), ratio > highUseFactor {
            let hours = (last.reading.instant - dayBefore.reading.instant) / Seconds.hour
            let time = hours < 72 ? "\(hours) hours" : "\(hours / 24) days"
            found.append(
                (.highUse, "\(last.total - dayBefore.total)\(unit) in \(time), \(Int(ratio)) times the usual use"))
        }
        // Electricity and heat do run all day; water that does is leaking.
        if series.medium?.isWater == true, neverRests(entries.drop { $0.reading.instant < dayBefore.reading.instant }) {
            found.append((.nonstopUse, "the water has not stopped for a day"))
        }
        if let earlier = entry(in: entries, before: last, by: zeroUseDays * Seconds.day), last.total <= earlier.total,
            entries[entries.startIndex].total < earlier.total
        {
            found.append((.zeroUse, "no use in \((last.reading.instant - earlier.reading.instant) / Seconds.day) days"))
        }
        return found.map {
            Reminder($0, series: series, recordID: last.reading.recordID, message: "\(counter.name): \($1)")
        }
    }

    /// For how long photos that came like clockwork have failed to come. `times` are the latest, oldest first.
    public static func silence(after times: [Instant], now: Instant) -> Int? {
        let gaps = zip(times, times.dropFirst()).map { $1 - $0 }.sorted()
        guard let last = times.last, gaps.count >= 10 else { return nil }
        let usual = gaps[gaps.count / 2]
        let isClockwork = gaps.count(where: { abs($0 - usual) * 10 <= usual }) * 4 >= gaps.count * 3
        guard isClockwork, (1...Seconds.day).contains(usual), now - last > max(3 * usual, Seconds.hour) else {
            return nil
        }
        return now - last
    }

    private func entry(in entries: ArraySlice<Timeline.Entry>, before last: Timeline.Entry, by time: Int) -> Timeline
        .Entry?
    {
        entries.last { $0.reading.instant <= last.reading.instant - time }
    }

    private func ratioToUsualUse(
        from start: Timeline.Entry, to end: Timeline.Entry, in entries: ArraySlice<Timeline.Entry>
    ) -> Double? {
        let first = entries[entries.startIndex]
        let (recent, before) = (
            end.reading.instant - start.reading.instant, start.reading.instant - first.reading.instant
        )
        guard before >= max(recent * 3 / 2, 3 * Seconds.day), start.total > first.total else { return nil }
        let usual = (start.total - first.total).approximation / Double(before)
        return min((end.total - start.total).approximation / Double(recent) / usual, 1e6)
    }

    /// True if the readings are at most an hour or so apart and the counter rose within every two hours.
    private func neverRests(_ entries: ArraySlice<Timeline.Entry>) -> Bool {
        guard var lastRise = entries.first else { return false }
        for (before, entry) in zip(entries, entries.dropFirst()) {
            if entry.reading.instant - before.reading.instant > 90 * Seconds.minute { return false }
            if entry.total > lastRise.total { lastRise = entry }
            if entry.reading.instant - lastRise.reading.instant >= 2 * Seconds.hour { return false }
        }
        return true
    }
}

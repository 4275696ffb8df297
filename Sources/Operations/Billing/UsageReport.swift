import ReadoutCore
import Storage

public struct UsageRequest: Sendable {
    public var period: Range<CivilDate>
    /// Cuts the period into days, months or years.
    public var unit: CalendarUnit?
    /// Cuts each meter's period where its account changes.
    public var isPerAccount = false
    public var account: String?
    public var meterID: Int?
    public var templateID: Int?
    public var interpolates = false

    public init(period: Range<CivilDate>) { self.period = period }

    public var parts: [Range<CivilDate>] { unit?.split(period) ?? [period] }

    func covers(_ series: Series) -> Bool {
        (meterID == nil || series.meter?.id == meterID) && (templateID == nil || series.template.id == templateID)
    }

    func covers(_ row: UsageRow) -> Bool { account == nil || row.account?.lowercased() == account?.lowercased() }
}

/// Works out the rows of one meter from today's readings.
struct UsageReport {
    let transaction: Transaction
    let series: Series
    let settings: Settings

    private var zone: Zone { settings.zone }
    private var window: Int { settings.usageWindowDays * Seconds.day }

    func rows(for request: UsageRequest) throws -> [UsageRow] {
        let pieces = request.parts.flatMap { part -> [(account: String?, period: Range<CivilDate>)] in
            let accounts = series.meter?.accounts(in: part) ?? [(nil, part)]
            return request.isPerAccount
                ? accounts : [(accounts.compactMap(\.account).distinct.joined(separator: "; ").nonBlank, part)]
        }
        guard !series.template.counters.isEmpty else {
            return (series.meter == nil ? [] : pieces).map {
                var row = UsageRow(series: series, counter: nil, account: $0.account, period: $0.period)
                row.reason = "the template \(series.template.name) has no cumulative field"
                return row
            }
        }
        let span =
            boundary(request.period.lowerBound).instant - window...boundary(request.period.upperBound).instant + window
        let flagged = try flaggedRecords(in: span)
        let boundaries = (pieces.map(\.period.lowerBound) + [request.period.upperBound]).map { boundary($0).instant }
        return try series.template.counters.flatMap { counter -> [UsageRow] in
            let timeline = try transaction.timeline(of: series, counter: counter, around: boundaries)
            let hasReadings = timeline.entries.contains { span.contains($0.reading.instant) }
            if series.meter == nil, series.template.isRemoved, !hasReadings { return [] }
            return try pieces.map {
                var row = UsageRow(series: series, counter: counter, account: $0.account, period: $0.period)
                try fill(&row, from: timeline, flagged: flagged, interpolating: request.interpolates)
                return row
            }
        }
    }

    /// The trusted reading nearest to a boundary, and the flagged ones that would be nearer.
    func recordIDs(at date: CivilDate) throws -> [Int] {
        if let retiredOn = series.meter?.retiredOn, date.adding(days: -settings.usageWindowDays) > retiredOn {
            return []
        }
        let instant = boundary(date).instant
        let span = instant - window...instant + window
        let flagged = try flaggedRecords(in: span)
        return try series.template.counters.flatMap { counter in
            let timeline = try transaction.timeline(of: series, counter: counter, around: [instant])
            let position = timeline.position(at: instant, window: window, interpolating: false)
            let reach = reach(of: position, from: instant, in: timeline)
            return flagged.filter { abs($0.takenAt.instant - instant) <= reach }.map(\.id)
                + (position.map { timeline.entries[$0.indices].map(\.reading.recordID) } ?? [])
        }
    }

    /// The start of the day, but no later than the end of the meter's service.
    private func boundary(_ date: CivilDate) -> Timestamp {
        zone.timestamp(zone.instant(on: min(date, series.meter?.retiredOn?.adding(days: 1) ?? date)))
    }

    private func flaggedRecords(in span: ClosedRange<Int>) throws -> [RecordDigest] {
        var query = RecordQuery(series: series, statuses: [.flagged])
        query.period = Range(span)
        return try transaction.digests(query)
    }

    private func reach(of position: Timeline.Position?, from instant: Int, in timeline: Timeline) -> Int {
        position.flatMap { timeline.entries[$0.indices].map { abs($0.reading.instant - instant) }.max() } ?? window
    }

    private func fill(_ row: inout UsageRow, from timeline: Timeline, flagged: [RecordDigest], interpolating: Bool)
        throws
    {
        if let retiredOn = series.meter?.retiredOn, retiredOn < row.period.lowerBound {
            row.reason = "retired on \(retiredOn)"
            return
        }
        let (first, last) = (boundary(row.period.lowerBound), boundary(row.period.upperBound))
        let use = CounterUse(
            timeline, from: first, to: last, windowDays: settings.usageWindowDays, interpolating: interpolating)
        func bases(_ position: Timeline.Position?) throws -> [UsageRow.Basis] {
            try (position.map { timeline.entries[$0.indices] } ?? []).map {
                let id = $0.reading.recordID
                return UsageRow.Basis(
                    recordID: id, value: $0.reading.value, time: try transaction.facts(id: id).currentTime,
                    origin: $0.origin)
            }
        }
        (row.usage, row.reason, row.events, row.eventRecords) = (use.usage, use.reason, use.events, use.eventRecords)
        (row.start, row.end) = (try bases(use.start), try bases(use.end))
        row.multiplier = series.meter?.device(at: last.instant - 1).multiplier ?? .one
        let earliest = first.instant - reach(of: use.start, from: first.instant, in: timeline)
        let latest = last.instant + reach(of: use.end, from: last.instant, in: timeline)
        let open = flagged.filter { (earliest...latest).contains($0.takenAt.instant) }
        (row.flaggedRecords, row.flags) = (open.map(\.id), open.flatMap(\.flags).distinct)
    }
}

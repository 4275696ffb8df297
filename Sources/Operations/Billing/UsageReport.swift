import ReadoutCore
import Storage

/// Works out the rows of one meter from today's readings.
struct UsageReport {
    private let transaction: Transaction
    private let series: Series
    private let settings: Settings
    private let service: ServiceLife
    private let accountChanges: [Timestamp]

    init(transaction: Transaction, series: Series, settings: Settings) throws {
        (self.transaction, self.series, self.settings) = (transaction, series, settings)
        let unrejected = RecordQuery(series: series, statuses: [.accepted, .reviewed, .flagged])
        let firstRecord = try transaction.digests(unrejected, limit: 1).first
        service = ServiceLife(of: series.meter, firstRecord: firstRecord?.localTime(in: settings.zone).date)
        accountChanges = (series.meter?.accountChanges ?? []).map(settings.zone.start)
    }

    private var window: Int { settings.usageWindowDays * Seconds.day }

    /// `parts` are in order. With `perAccount`, each is cut where the account changes.
    func rows(for parts: [Range<CivilDate>], perAccount: Bool, interpolating: Bool) throws -> [UsageRow] {
        let pieces = parts.flatMap { part -> [(account: String?, period: Range<CivilDate>)] in
            let accounts = series.meter?.accounts(in: part) ?? [(nil, part)]
            return perAccount
                ? accounts : [(accounts.compactMap(\.account).distinct.joined(separator: "; ").nonBlank, part)]
        }
        guard !series.template.counters.isEmpty else {
            return (series.meter == nil ? [] : pieces).map {
                var row = emptyRow(counter: nil, account: $0.account, period: $0.period)
                row.reason = row.reason ?? "the template \(series.template.name) has no cumulative field"
                return row
            }
        }
        let dates = pieces.flatMap { [$0.period.lowerBound, $0.period.upperBound] }.distinct
        let boundaries = Dictionary(uniqueKeysWithValues: dates.map { ($0, boundary(service.clamp($0))) })
        let instants = boundaries.values.map(\.time.instant)
        guard let first = instants.min(), let last = instants.max() else { return [] }
        let span = first - window...last + window
        let flagged = try flaggedRecords(in: span)
        return try series.template.counters.flatMap { counter -> [UsageRow] in
            let timeline = try transaction.timeline(of: series, counter: counter, around: instants)
            let hasReadings = timeline.entries.contains { span.contains($0.reading.instant) }
            if series.meter == nil, series.template.isRemoved, !hasReadings { return [] }
            return try pieces.map { account, period in
                var row = emptyRow(counter: counter, account: account, period: period)
                if row.isInService, let start = boundaries[period.lowerBound], let end = boundaries[period.upperBound] {
                    try fill(&row, from: start, to: end, in: timeline, flagged: flagged, interpolating: interpolating)
                }
                return row
            }
        }
    }

    /// The trusted reading nearest to a boundary, and the flagged ones that would be nearer.
    func recordIDs(at date: CivilDate) throws -> [RecordID] {
        let retiredOn = series.meter?.retiredOn
        if let retiredOn, date.adding(days: -settings.usageWindowDays) > retiredOn { return [] }
        let boundary = boundary(min(date, retiredOn?.adding(days: 1) ?? date))
        let instant = boundary.time.instant
        let flagged = try flaggedRecords(in: boundary.reach)
        return try series.template.counters.flatMap { counter in
            let timeline = try transaction.timeline(of: series, counter: counter, around: [instant])
            let position = timeline.position(at: instant, within: boundary.reach, interpolating: false)
            let distance = distance(of: position, from: instant, in: timeline)
            return flagged.filter { abs($0.takenAt.instant - instant) <= distance }.map(\.id)
                + (position.map { timeline.entries[$0.indices].map(\.reading.recordID) } ?? [])
        }
    }

    private func boundary(_ date: CivilDate) -> Boundary {
        let windows = Boundary.Windows(days: settings.usageWindowDays, daysAtChange: settings.changeWindowDays)
        return Boundary(settings.zone.start(of: date), windows: windows, changes: accountChanges)
    }

    private func emptyRow(counter: StoredField?, account: String?, period: Range<CivilDate>) -> UsageRow {
        var row = UsageRow(series: series, counter: counter, account: account, period: period)
        if let absence = service.absence(in: period) { (row.exclusion, row.reason) = (absence.kind, absence.reason) }
        return row
    }

    /// In the order of their time.
    private func flaggedRecords(in span: ClosedRange<Instant>) throws -> [RecordDigest] {
        var query = RecordQuery(series: series, statuses: [.flagged])
        query.period = Range(span)
        return try transaction.digests(query)
    }

    private func distance(of position: Timeline.Position?, from instant: Instant, in timeline: Timeline) -> Int {
        position.flatMap { timeline.entries[$0.indices].map { abs($0.reading.instant - instant) }.max() } ?? window
    }

    private func fill(
        _ row: inout UsageRow, from start: Boundary, to end: Boundary, in timeline: Timeline, flagged: [RecordDigest],
        interpolating: Bool
    ) throws {
        let (first, last) = (start.time, end.time)
        if first.date > row.period.lowerBound { row.serviceStart = first.date }
        let use = CounterUse(
            timeline, from: start, to: end, interpolating: interpolating,
            isCutShort: row.serviceStart != nil || last.date < row.period.upperBound)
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
        (row.unit, row.startDaysOff, row.endDaysOff) = (use.unit ?? row.unit, use.startDaysOff, use.endDaysOff)
        row.multiplier = series.meter?.device(at: last.instant - 1).multiplier ?? .one
        let earliest = first.instant - distance(of: use.start, from: first.instant, in: timeline)
        let latest = last.instant + distance(of: use.end, from: last.instant, in: timeline)
        let open = flagged[flagged.partitionPoint { $0.takenAt.instant >= earliest }...]
            .prefix { $0.takenAt.instant <= latest }
        (row.flaggedRecords, row.flags) = (open.map(\.id), open.flatMap(\.flags).distinct)
    }
}

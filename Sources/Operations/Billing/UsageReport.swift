import ReadoutCore
import Storage

/// Works out the rows of one meter from today's readings.
struct UsageReport {
    let transaction: Transaction
    let series: Series
    let settings: Settings
    let service: ServiceLife
    private let accountChanges: [Timestamp]

    init(transaction: Transaction, series: Series, settings: Settings) throws {
        (self.transaction, self.series, self.settings) = (transaction, series, settings)
        let unrejected = RecordQuery(series: series, statuses: [.accepted, .reviewed, .flagged])
        let firstRecord = try transaction.digests(unrejected, limit: 1).first
        service = ServiceLife(of: series.meter, firstRecord: firstRecord?.localTime(in: settings.zone).date)
        accountChanges = (series.meter?.accountChanges ?? []).map(settings.zone.start)
    }

    var window: Int { settings.usageWindowDays * Seconds.day }

    /// What one row is about.
    private typealias Piece = (account: String?, period: Range<CivilDate>, hour: Hour?)

    /// `parts` are in order. With `perAccount`, each is cut where the account changes.
    func rows(for parts: [Range<CivilDate>], byHour: Bool = false, perAccount: Bool, interpolating: Bool) throws
        -> [UsageRow]
    {
        let pieces = pieces(of: parts, byHour: byHour, perAccount: perAccount)
        guard !series.template.counters.isEmpty else {
            return (series.meter == nil ? [] : pieces).map {
                var row = emptyRow(counter: nil, for: $0)
                row.reason = row.reason ?? "the template \(series.template.name) has no cumulative field"
                return row
            }
        }
        let boundaries = pieces.map(boundaries)
        let instants = boundaries.flatMap { [$0.start.time.instant, $0.end.time.instant] }.distinct
        guard let first = instants.min(), let last = instants.max() else { return [] }
        let span = first - window...last + window
        let flagged = try flaggedRecords(in: span)
        return try series.template.counters.flatMap { counter -> [UsageRow] in
            let timeline = try timeline(of: counter, around: instants)
            let hasReadings = timeline.entries.contains { span.contains($0.reading.instant) }
            if series.meter == nil, series.template.isRemoved, !hasReadings { return [] }
            return try zip(pieces, boundaries).map { piece, ends in
                var row = emptyRow(counter: counter, for: piece)
                guard row.isInService else { return row }
                try fill(
                    &row, from: ends.start, to: ends.end, in: timeline, flagged: flagged, interpolating: interpolating)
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
            let timeline = try timeline(of: counter, around: [instant])
            let position = timeline.position(at: instant, within: boundary.reach, interpolating: false)
            let distance = distance(of: position, from: instant, in: timeline) ?? window
            return flagged.filter { abs($0.takenAt.instant - instant) <= distance }.map(\.id)
                + (position.map { timeline.entries[$0.indices].map(\.reading.recordID) } ?? [])
        }
    }

    /// With the estimates that no real reading has overtaken.
    func timeline(of counter: StoredField, around instants: [Instant]) throws -> Timeline {
        try transaction.timeline(
            of: series, counter: counter, around: instants, estimatesBeyond: settings.changeWindowDays)
    }

    func boundary(_ date: CivilDate) -> Boundary {
        let windows = Boundary.Windows(days: settings.usageWindowDays, daysAtChange: settings.changeWindowDays)
        return Boundary(settings.zone.start(of: date), windows: windows, changes: accountChanges)
    }

    private func pieces(of parts: [Range<CivilDate>], byHour: Bool, perAccount: Bool) -> [Piece] {
        let stretches = parts.flatMap { part -> [(account: String?, period: Range<CivilDate>)] in
            let accounts = series.meter?.accounts(in: part) ?? [(nil, part)]
            if perAccount { return accounts }
            return [(accounts.compactMap(\.account).distinct.joined(separator: "; ").nonBlank, part)]
        }
        guard byHour else { return stretches.map { ($0.account, $0.period, nil) } }
        return stretches.flatMap { account, period in
            Hour.all(in: period, zone: settings.zone).map { (account, period, $0) }
        }
    }

    private func boundaries(of piece: Piece) -> (start: Boundary, end: Boundary) {
        if let hour = piece.hour { return (Boundary(hour: hour.start), Boundary(hour: hour.end)) }
        return (boundary(service.clamp(piece.period.lowerBound)), boundary(service.clamp(piece.period.upperBound)))
    }

    private func emptyRow(counter: StoredField?, for piece: Piece) -> UsageRow {
        var row = UsageRow(series: series, counter: counter, account: piece.account, period: piece.period)
        row.hour = piece.hour
        if let absence = service.absence(in: piece.period) {
            (row.exclusion, row.reason) = (absence.kind, absence.reason)
        }
        return row
    }

    /// In the order of their time.
    func flaggedRecords(in span: ClosedRange<Instant>) throws -> [RecordDigest] {
        var query = RecordQuery(series: series, statuses: [.flagged])
        query.period = Range(span)
        return try transaction.digests(query)
    }

    private func distance(of position: Timeline.Position?, from instant: Instant, in timeline: Timeline) -> Int? {
        position.flatMap { timeline.entries[$0.indices].map { abs($0.reading.instant - instant) }.max() }
    }

    @discardableResult
    func fill(
        _ row: inout UsageRow, from start: Boundary, to end: Boundary, in timeline: Timeline, flagged: [RecordDigest],
        interpolating: Bool
    ) throws -> CounterUse {
        let (first, last) = (start.time, end.time)
        if first.date > row.period.lowerBound { row.serviceStart = first.date }
        let use = CounterUse(
            timeline, from: start, to: end, interpolating: interpolating,
            isCutShort: row.hour == nil && (row.serviceStart != nil || last.date < row.period.upperBound))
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
        let reach = row.hour == nil ? window : Seconds.hour / 2
        let earliest = first.instant - (distance(of: use.start, from: first.instant, in: timeline) ?? reach)
        let latest = last.instant + (distance(of: use.end, from: last.instant, in: timeline) ?? reach)
        let open = flagged[flagged.partitionPoint { $0.takenAt.instant >= earliest }...]
            .prefix { $0.takenAt.instant <= latest }
        (row.flaggedRecords, row.flags) = (open.map(\.id), open.flatMap(\.flags).distinct)
        return use
    }
}

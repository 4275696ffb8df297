import ReadoutCore
import Storage

/// Works out the use of one meter from today's readings.
struct UsageReport {
    let transaction: Transaction
    let series: Series
    let settings: Settings
    let service: ServiceLife
    /// The days on which its account changes.
    let moves: [CivilDate]
    private let interpolates: Bool
    private let closed: ClosedPeriods

    /// A boundary of one of `closed` is found as it was at that closing, whatever `interpolating` says.
    init(
        transaction: Transaction, series: Series, settings: Settings, interpolating: Bool = false,
        closed: ClosedPeriods = ClosedPeriods()
    ) throws {
        self.transaction = transaction
        self.series = series
        self.settings = settings
        self.closed = closed
        interpolates = interpolating
        let unrejected = RecordQuery(series: series, statuses: [.accepted, .reviewed, .flagged])
        let firstRecord = try transaction.digests(unrejected, limit: 1).first
        service = ServiceLife(of: series.meter, firstRecord: firstRecord?.localTime(in: settings.zone).date)
        moves = series.meter?.accountChanges ?? []
    }

    var zone: Zone { settings.zone }
    var window: Int { settings.usageWindowDays * Seconds.day }

    /// What one row is about.
    private struct Piece {
        let account: String?
        let period: Range<CivilDate>
        var times: TimeSpan?
    }

    /// `parts` are in order. With `perAccount`, each is cut where the account changes.
    func rows(for parts: [Range<CivilDate>], perAccount: Bool) throws -> [UsageRow] {
        let pieces = parts.map { self.pieces(of: $0, perAccount: perAccount) }
        let frames = parts.map { frame(of: $0, cuts: perAccount ? moves : []) }
        return try rows(for: Array(pieces.joined()), around: frames.flatMap(\.instants)) { counter, timeline in
            zip(frames, pieces).flatMap { frame, pieces -> [CounterUse?] in
                let split = CounterSplit(counter, of: series.meter, timeline: timeline, frame: frame, zone: zone)
                return pieces.map { service.absence(in: $0.period) == nil ? split.use(in: $0.period) : nil }
            }
        }
    }

    /// The same for hours, shifts or other times.
    func rows(for spans: [TimeSpan], perAccount: Bool) throws -> [UsageRow] {
        let spans = perAccount ? spans.flatMap { $0.cut(at: moves, zone: zone) } : spans
        let pieces = spans.map { Piece(account: accountNames(in: $0.days), period: $0.days, times: $0) }
        return try rows(for: pieces, around: spans.flatMap { [$0.start.instant, $0.end.instant] }) { _, timeline in
            spans.map { use(in: $0, of: timeline) }
        }
    }

    /// `uses` gives one for each piece, from a timeline that has the readings round `instants`.
    private func rows(for pieces: [Piece], around instants: [Instant], uses: (StoredField, Timeline) -> [CounterUse?])
        throws -> [UsageRow]
    {
        guard !series.counters.isEmpty else {
            return (series.meter == nil ? [] : pieces).map {
                var row = emptyRow(counter: nil, for: $0)
                row.reason = row.reason ?? "the template \(series.deviceType.name) has no cumulative field"
                return row
            }
        }
        guard let first = instants.min(), let last = instants.max() else { return [] }
        let span = first - window...last + window
        let flagged = try flaggedRecords(in: span)
        var rows: [UsageRow] = []
        for counter in series.counters {
            let timeline = try timeline(of: counter, around: instants.distinct)
            let hasReadings = timeline.entries.contains { span.contains($0.reading.instant) }
            if series.meter == nil, !series.isInService, !hasReadings { continue }
            for (piece, use) in zip(pieces, uses(counter, timeline)) {
                var row = emptyRow(counter: counter, for: piece)
                if row.isInService, let use { try fill(&row, with: use, in: timeline, flagged: flagged) }
                rows.append(row)
            }
        }
        return rows
    }

    /// The trusted reading nearest to a boundary, and the flagged ones that would be nearer.
    func recordIDs(at date: CivilDate) throws -> [RecordID] {
        let retiredOn = series.meter?.retiredOn
        if let retiredOn, date.adding(days: -settings.usageWindowDays) > retiredOn { return [] }
        let boundary = boundary(min(date, retiredOn?.adding(days: 1) ?? date))
        let instant = boundary.time.instant
        let flagged = try flaggedRecords(in: boundary.reach)
        return try series.counters.flatMap { counter in
            let timeline = try timeline(of: counter, around: [instant])
            let position = boundary.position(in: timeline)
            let distance = distance(of: position, from: instant, in: timeline) ?? window
            return flagged.filter { abs($0.takenAt.instant - instant) <= distance }.map(\.id)
                + (position.map { timeline.entries[$0.indices].map(\.reading.recordID) } ?? [])
        }
    }

    /// As the start or end of a period.
    func boundary(_ day: CivilDate) -> Boundary {
        let windows = Boundary.Windows(days: settings.usageWindowDays, daysAtChange: settings.changeWindowDays)
        var boundary = Boundary(day, zone: zone, windows: windows, changes: moves)
        let fixing = closed.fixing(day, of: series.meter)
        boundary.interpolates = fixing?.isInterpolated ?? interpolates
        boundary.isFixed = fixing != nil
        return boundary
    }

    /// The boundaries of a period that is split on these days.
    func frame(of period: Range<CivilDate>, cuts: [CivilDate]) -> CounterSplit.Frame {
        let (first, last) = (service.clamp(period.lowerBound), service.clamp(period.upperBound))
        // A meter whose first reading was only a little late has been there all along.
        let isLateStarter = first.number - period.lowerBound.number > settings.changeWindowDays
        let served = (isLateStarter ? first : min(first, period.lowerBound))..<last
        let near = Boundary.Windows(days: settings.changeWindowDays, daysAtChange: settings.changeWindowDays)
        let inner = served.cut(at: cuts).dropFirst().map(\.lowerBound)
        return CounterSplit.Frame(
            period: period, service: served, first: boundary(first), last: boundary(last),
            cuts: inner.map { Boundary($0, zone: zone, windows: near, changes: [$0]) })
    }

    private func use(in span: TimeSpan, of timeline: Timeline) -> CounterUse {
        func boundary(_ time: Timestamp) -> Boundary {
            var boundary = Boundary(time, reach: span.reach, zone: zone)
            boundary.interpolates = interpolates
            return boundary
        }
        return CounterUse(timeline, from: boundary(span.start), to: boundary(span.end))
    }

    private func pieces(of part: Range<CivilDate>, perAccount: Bool) -> [Piece] {
        guard perAccount, let meter = series.meter else {
            return [Piece(account: accountNames(in: part), period: part)]
        }
        return meter.accounts(in: part).map { Piece(account: $0.account, period: $0.period) }
    }

    private func accountNames(in days: Range<CivilDate>) -> String? {
        series.meter?.accounts(in: days).compactMap(\.account).distinct.joined(separator: "; ").nonBlank
    }

    private func emptyRow(counter: StoredField?, for piece: Piece) -> UsageRow {
        var row = UsageRow(series: series, counter: counter, account: piece.account, period: piece.period)
        row.times = piece.times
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

    private func isResetNowAndThen(_ fieldID: FieldID?) -> Bool {
        series.counters.contains { $0.id == fieldID && $0.field.resets == .sometimes }
    }

    private func distance(of position: Timeline.Position?, from instant: Instant, in timeline: Timeline) -> Int? {
        position.flatMap { timeline.entries[$0.indices].map { abs($0.reading.instant - instant) }.max() }
    }

    func fill(_ row: inout UsageRow, with use: CounterUse, in timeline: Timeline, flagged: [RecordDigest]) throws {
        let (first, last) = (use.start.boundary.time, use.end.boundary.time)
        if first.date > row.period.lowerBound { row.serviceStart = first.date }
        func bases(_ position: Timeline.Position?) throws -> [UsageRow.Basis] {
            try (position.map { timeline.entries[$0.indices] } ?? []).map {
                let id = $0.reading.recordID
                return UsageRow.Basis(
                    recordID: id, value: $0.reading.value, time: try transaction.facts(id: id).currentTime,
                    origin: $0.origin)
            }
        }
        (row.usage, row.reason, row.events, row.eventRecords) = (use.usage, use.reason, use.events, use.eventRecords)
        (row.start, row.end) = (try bases(use.start.position), try bases(use.end.position))
        (row.unit, row.startDaysOff, row.endDaysOff) = (use.unit ?? row.unit, use.startDaysOff, use.endDaysOff)
        row.multiplier = series.meter?.multiplier(at: last.instant - 1, zone: zone).factor ?? .one
        let reach = row.times?.reach ?? window
        let earliest = first.instant - (distance(of: use.start.position, from: first.instant, in: timeline) ?? reach)
        let latest = last.instant + (distance(of: use.end.position, from: last.instant, in: timeline) ?? reach)
        let open = flagged[flagged.partitionPoint { $0.takenAt.instant >= earliest }...]
            .prefix { $0.takenAt.instant <= latest }
        (row.flaggedRecords, row.flags) = (open.map(\.id), open.flatMap(\.flags).distinct)
        // Leaving such a reading out would not make the figure right, but only hide another reset.
        if isResetNowAndThen(row.fieldID), row.usage != nil,
            let doubted = open.first(where: { $0.flags.contains(.doubtfulReset) })
        {
            row.usage = nil
            row.reason =
                "the counter may have been reset before record \(doubted.id); review it, or if it is zeroed after every "
                + "reading, set resets to always"
        }
    }
}

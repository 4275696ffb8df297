import ReadoutCore
import Storage

extension ReminderOperations {
    /// Of the series in service.
    public func round(now: Instant, where isWanted: (Series) -> Bool = { _ in true }) throws -> [RoundStop] {
        try forEachSeriesInService(where: isWanted) { transaction, series in
            var query = RecordQuery(series: series)
            (query.period, query.omitsEstimates) = (.distantPast..<now + 1, true)
            let newest = try transaction.newest(1, of: query).first
            query.statuses = [.accepted, .reviewed]
            let lastRead = try newest?.status.isTrusted == false ? transaction.newest(1, of: query).first : newest
            let turn = try series.meter?.schedule.map {
                try Reminder(
                    series: series, schedule: $0, registers: registers(of: series, transaction, now: now), now: now,
                    zone: zone)
                    ?? Reminder(series: series, schedule: $0, lastRead: lastRead?.time, now: now, zone: zone)
            }
            let visit = try transaction.state(Self.visitKey(series), as: RoundStop.MissedVisit.self)
            return [
                RoundStop(
                    series: series, turn: turn, lastRead: lastRead, newest: newest, visit: visit, now: now, zone: zone)
            ]
        }
    }

    /// Notes that nobody was home, which the round shows until the meter is read. Without a time, now.
    public func noteMissedVisit(to code: String, time: String?, by author: Author) throws {
        let instant =
            try time.map { try CaptureTime(typed: $0, zone: zone, now: author.instant).instant } ?? author.instant
        try database.write { transaction in
            let catalog = try transaction.catalog()
            let series = try catalog.series(of: catalog.register.meter(code))
            // A phone's clock may be a little ahead.
            try transaction.setState(
                Self.visitKey(series), to: RoundStop.MissedVisit(at: min(instant, author.instant), by: author))
        }
    }

    private static func visitKey(_ series: Series) -> String { "missed-\(series.key)" }

    /// When each counter of a display that cycles was last read. Empty for any other.
    private func registers(of series: Series, _ transaction: Transaction, now: Instant) throws -> [(
        name: String, lastRead: CaptureTime?
    )] {
        let counters = series.counters
        guard counters.contains(where: { !$0.field.when.isEmpty }) else { return [] }
        return try counters.filter { !$0.field.optional }.map { counter in
            let sources = series.stretches(of: counter, in: try transaction.catalog()).map {
                CounterKey(owner: $0.owner, fieldID: $0.field.id)
            }
            let last = try sources.compactMap { try transaction.billableInstant(of: $0, before: now + 1) }.max()
            return (counter.name, last.map { CaptureTime(timestamp: zone.timestamp($0), source: .person) })
        }
    }
}

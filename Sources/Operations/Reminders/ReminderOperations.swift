import ReadoutCore
import Storage

/// What is due, and what is worth knowing.
public struct ReminderOperations: Area {
    let store: Store

    /// Everything that is due or worth knowing, the most urgent first.
    public func all(now: Instant) throws -> [Reminder] {
        let all = try news(now: now) + duties(now: now)
        return Reminder.Kind.allCases.flatMap { kind in
            all.filter { $0.kind == kind }.sorted { $0.due?.instant ?? .distantPast < $1.due?.instant ?? .distantPast }
        }
    }

    /// Unusual use, and cameras that have gone quiet.
    public func news(now: Instant) throws -> [Reminder] {
        try forEachSeriesInService { transaction, series in
            var query = RecordQuery(series: series)
            (query.origin, query.isNewestFirst, query.period) = (.photo, true, .distantPast..<now + 1)
            let latest = try transaction.find(query, limit: 25)
            let quiet = UseWatch.silence(after: latest.map(\.takenAt).reversed(), now: now).map {
                Reminder(
                    .quietCamera, series: series, recordID: latest[0].id,
                    message: "no photo since \(zone.timestamp(now - $0).local)")
            }
            let unusual = try series.template.counters.flatMap { try news(of: $0, in: series, transaction, now: now) }
            let jump = try unusual.contains { $0.kind == .highUse } ? nil : openJump(in: series, transaction, now: now)
            return [quiet, jump].compactMap { $0 } + unusual
        }
    }

    /// Scheduled readings, and photos to take again.
    public func duties(now: Instant) throws -> [Reminder] {
        let assigned = try forEachSeriesInService { transaction, series in
            var query = RecordQuery(series: series)
            (query.period, query.omitsEstimates) = (.distantPast..<now + 1, true)
            let newest = try transaction.newest(1, of: query).first
            query.statuses = [.accepted, .reviewed]
            let lastRead =
                try newest.map { query.statuses.contains($0.status) } == false
                ? transaction.newest(1, of: query).first : newest
            let turn = try series.meter?.schedule.map {
                try Reminder(
                    series: series, schedule: $0, registers: registers(of: series, transaction, now: now), now: now,
                    zone: zone)
                    ?? Reminder(series: series, schedule: $0, lastRead: lastRead?.time, now: now, zone: zone)
            }
            // A poor second shot beside a good first one needs no third.
            let isCovered =
                lastRead.map { newest?.time.instant ?? .distantPast < $0.time.instant + Seconds.hour } ?? false
            return [turn, isCovered ? nil : newest.flatMap { retake(of: $0, series: series) }].compactMap { $0 }
        }
        var query = RecordQuery(statuses: [.flagged])
        query.isUnassigned = true
        return assigned
            + (try database.read { try $0.newest(200, of: query) }).compactMap { retake(of: $0, series: nil) }
    }

    /// When each counter of a display that cycles was last read. Empty for any other.
    private func registers(of series: Series, _ transaction: Transaction, now: Instant) throws -> [(
        name: String, lastRead: CaptureTime?
    )] {
        let counters = series.template.counters
        guard counters.contains(where: { !$0.field.when.isEmpty }) else { return [] }
        return try counters.filter { !$0.field.optional }.map { counter in
            let sources = series.stretches(of: counter, in: try transaction.catalog()).map {
                CounterKey(owner: $0.owner, fieldID: $0.field.id)
            }
            let last = try sources.compactMap { try transaction.billableInstant(of: $0, before: now + 1) }.max()
            return (counter.name, last.map { CaptureTime(timestamp: zone.timestamp($0), source: .person) })
        }
    }

    private func news(of counter: StoredField, in series: Series, _ transaction: Transaction, now: Instant) throws
        -> [Reminder]
    {
        guard let stretch = series.stretches(of: counter, in: try transaction.catalog()).last else { return [] }
        let source = CounterKey(owner: stretch.owner, fieldID: stretch.field.id)
        guard let last = try transaction.billableInstant(of: source, before: now + 1),
            now - last <= settings.usageWindowDays * Seconds.day
        else { return [] }
        // What is usual comes from a month of a fixed camera, or from years of monthly readings.
        let recent = try transaction.instant(of: source, steps: -900, from: now, trustedOnly: true)
        let first = max(recent.map { now - 10 * (now - $0) } ?? .distantPast, now - 1100 * Seconds.day)
        let timeline = try transaction.timeline(
            of: series, counter: counter, around: [first, last - settings.useWatch.zeroUseDays * Seconds.day, last],
            complete: last - Seconds.day...last, end: last)
        return settings.useWatch.news(in: timeline, of: series, counter: counter)
    }

    /// A leak should not wait for a review, or for the readings that bear it out.
    private func openJump(in series: Series, _ transaction: Transaction, now: Instant) throws -> Reminder? {
        var query = RecordQuery(series: series)
        (query.isNewestFirst, query.period) = (true, .distantPast..<now + 1)
        guard let newest = try transaction.digests(query, limit: 1).first, newest.status == .flagged,
            newest.flags == [.jump]
        else { return nil }
        return Reminder(
            .highUse, series: series, recordID: newest.id,
            message: "record \(newest.id) jumps, which is a leak or a misreading; review it")
    }

    private func retake(of record: Record, series: Series?) -> Reminder? {
        guard record.needsRetake else { return nil }
        let cause =
            record.status == .rejected
            ? "was rejected" : "is flagged " + record.flags.codes
        return Reminder(
            .retake, series: series, recordID: record.id,
            message: "record \(record.id) (\(record.facts.photo?.fileName ?? "")) \(cause)")
    }

    private func forEachSeriesInService(_ body: (Transaction, Series) throws -> [Reminder]) throws -> [Reminder] {
        let all = try catalog().allSeries.filter(\.isInService)
        // A few to a transaction: each takes a lock, and holds up the writers.
        return try stride(from: 0, to: all.count, by: 20).flatMap { start in
            try database.read { transaction in try all[start...].prefix(20).flatMap { try body(transaction, $0) } }
        }
    }
}

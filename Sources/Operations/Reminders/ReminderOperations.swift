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

    /// Alarms, unusual use, cameras that have gone quiet or blind, and services and calibrations that are due.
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
            let unusual = try series.counters.flatMap { try news(of: $0, in: series, transaction, now: now) }
            let jump = try unusual.contains { $0.kind == .highUse } ? nil : openJump(in: series, transaction, now: now)
            let blind = quiet == nil ? try blindness(of: series, transaction, now: now) : nil
            let single: [Reminder] = [quiet, blind, jump, calibration(of: series, now: now)].compactMap { $0 }
            return try alarmsAndServices(of: series, transaction, now: now) + single + unusual
        }
    }

    /// A camera goes on sending, but none of its frames has been trusted for longer than a night.
    private func blindness(of series: Series, _ transaction: Transaction, now: Instant) throws -> Reminder? {
        var photos = RecordQuery(series: series)
        photos.origin = .photo
        photos.period = (now - 2 * FixedCamera.neighbourhood)..<(now + 1)
        let frames = try transaction.find(photos)
        guard FixedCamera.hasTaken(frames.map(\.takenAt)), let newest = frames.last else { return nil }
        let gapStart = newest.takenAt - FixedCamera.longestOrdinaryGap
        var trusted = RecordQuery(series: series, statuses: [.accepted, .reviewed])
        trusted.period = gapStart..<(now + 1)
        trusted.omitsEstimates = true
        // A camera that was only just put up has had no chance yet.
        photos.period = Instant.distantPast..<gapStart
        guard try transaction.find(trusted, limit: 1).isEmpty, try !transaction.find(photos, limit: 1).isEmpty else {
            return nil
        }
        return Reminder(
            .blindCamera, series: series, recordID: newest.id,
            message:
                "no photo could be trusted for over a day; look at record \(newest.id), and at the light and the lens")
    }

    /// It lasts until the device is replaced, or gets a later date.
    private func calibration(of series: Series, now: Instant) -> Reminder? {
        let today = zone.timestamp(now).date
        guard let lastDay = series.meter?.currentDevice.calibratedUntil,
            lastDay.number - today.number <= settings.calibrationDays
        else { return nil }
        return Reminder(
            .calibration, series: series, due: zone.start(of: lastDay),
            message:
                "its calibration \(lastDay < today ? "ended" : "ends") on \(lastDay); have it replaced or calibrated")
    }

    /// Scheduled readings, and photos to take again.
    public func duties(now: Instant) throws -> [Reminder] {
        let assigned = try round(now: now).flatMap(duties)
        var query = RecordQuery(statuses: [.flagged])
        query.isUnassigned = true
        return assigned
            + (try database.read { try $0.newest(200, of: query) }).compactMap { retake(of: $0, series: nil) }
    }

    /// What the stop asks of a person.
    public func duties(at stop: RoundStop) -> [Reminder] {
        let visit = stop.missedVisit.map { "nobody was home on \(zone.timestamp($0.instant).date)" }
        return [stop.turn?.adding(visit), stop.lastTry.flatMap { retake(of: $0, series: stop.series) }].compactMap {
            $0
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
            of: series.inOwnUnit, counter: counter,
            around: [first, last - settings.useWatch.zeroUseDays * Seconds.day, last],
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

    func forEachSeriesInService<Result>(
        where isWanted: (Series) -> Bool = { _ in true }, _ body: (Transaction, Series) throws -> [Result]
    ) throws -> [Result] {
        let all = try catalog().allSeries.filter { $0.isInService && isWanted($0) }
        // A few to a transaction: each takes a lock, and holds up the writers.
        return try stride(from: 0, to: all.count, by: 20).flatMap { start in
            try database.read { transaction in try all[start...].prefix(20).flatMap { try body(transaction, $0) } }
        }
    }
}

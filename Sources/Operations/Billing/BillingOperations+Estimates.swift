import ReadoutCore
import Storage

extension BillingOperations {
    /// Stores an estimate for the start of this day, for each of these meters or for all of the building that were
    /// missed. Returns the new records, and why the other meters that need one got none.
    public func estimate(on day: CivilDate, meters codes: [String], building: String?, by author: Author) throws
        -> (records: [Record], failures: Refusal?)
    {
        guard day <= zone.timestamp(author.instant).date else { throw Refusal(cause: "future-time", ["text": day]) }
        return try change { ledger in
            let catalog = try ledger.catalog()
            let scope = try building.map(catalog.register.building) ?? .everything
            let all = catalog.register.meters.filter(scope.covers)
            let meters = try codes.isEmpty ? all : codes.map(catalog.register.meter)
            var (ids, failures) = ([RecordID](), Problems())
            for series in meters.map(catalog.series) {
                let report = try UsageReport(transaction: ledger.transaction, series: series, settings: settings)
                try failures.collect {
                    try Refusal.at(series.name) {
                        guard let (reading, method) = try estimate(report, on: day, isAskedFor: !codes.isEmpty) else {
                            return
                        }
                        let signed = Author(
                            name: author.name, instant: author.instant, note: author.note ?? "estimated \(method)")
                        let id = try ledger.add(reading.facts(origin: .estimated, by: signed))
                        try ledger.transaction.markAsDerivedEstimate(id)
                        ids.append(id)
                    }
                }
            }
            return (try ids.map(ledger.settledRecord), failures.refusal)
        }
    }

    /// Nil if the meter needs none.
    private func estimate(_ report: UsageReport, on day: CivilDate, isAskedFor: Bool) throws -> (
        TypedReading, method: String
    )? {
        guard let meter = report.series.meter else { return nil }
        let (start, isInService) = (zone.start(of: day), report.service.absence(in: day.adding(days: -1)..<day) == nil)
        let days = isAskedFor ? settings.changeWindowDays : StoredEstimate.daysOfRound
        let reach = report.boundary(day).reach.clamped(
            to: start.instant - days * Seconds.day...start.instant + (days + 1) * Seconds.day - 1)
        let missed = try report.series.counters.filter { counter in
            let timeline = try report.timeline(of: counter, around: [start.instant])
            return timeline.position(at: start.instant, within: reach, interpolating: false) == nil
                && !timeline.settledEstimates.contains { reach.contains($0.instant) }
        }
        guard isInService, meter.retiredOn ?? day >= day, !missed.isEmpty else {
            if isAskedFor { throw Refusal(cause: "needs-no-estimate", ["date": day]) }
            return nil
        }
        if !isAskedFor, let waiting = try report.flaggedRecords(in: reach).first {
            throw Refusal(cause: "reading-awaits-review", ["record": waiting.id])
        }
        let time = CaptureTime(timestamp: start, source: .person, isBareDate: true)
        var reading = try TypedReading(of: meter.code, at: time, in: report.transaction.catalog())
        var methods: [String] = []
        for counter in missed {
            let estimate = try Estimate(on: start, from: report.past(of: counter, before: start.instant), zone: zone)
            guard let field = reading.type.counter(continuing: counter, of: report.series.deviceType) else {
                continue
            }
            reading.values[field.id] = estimate.value.description
            methods.append(estimate.method)
        }
        return (reading, methods.distinct.joined(separator: "; "))
    }
}

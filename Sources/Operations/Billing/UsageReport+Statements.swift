import ReadoutCore
import Storage

extension UsageReport {
    /// A first reading up to this many days before a period's end was taken for that end.
    private static let daysBeforeEnd = 15

    /// The meter's use in the period, ready to be split on the days in `cuts`.
    func use(of meter: Meter, in period: Range<CivilDate>, cuts: [CivilDate]) throws -> MeterUse {
        let lacksFirstReading = isFirstReadAtEnd(of: period)
        guard service.absence(in: period) == nil else {
            return MeterUse(
                service: period.lowerBound..<period.lowerBound, counters: [], warnings: [],
                lacksFirstReading: lacksFirstReading)
        }
        let frame = frame(of: period, cuts: cuts)
        let flagged = try flaggedRecords(in: frame.first.time.instant - window...frame.last.time.instant + window)
        var warnings: [Phrase] = []
        if frame.service.lowerBound > period.lowerBound {
            warnings.append(Phrase("warning.billed-late", ["meter": meter.code, "date": frame.service.lowerBound]))
        }
        let counters = try series.counters.map { counter in
            let timeline = try timeline(of: counter, around: frame.instants)
            let split = CounterSplit(counter, of: meter, timeline: timeline, frame: frame, zone: zone)
            let whole = split.use(in: period)
            var row = UsageRow(series: series, counter: counter, account: nil, period: period)
            try fill(&row, with: whole, in: timeline, flagged: flagged)
            warnings += row.warnings
            if whole.start.position?.replacesEstimate == true, !frame.first.isFixed {
                warnings.append(
                    Phrase("warning.revised-estimate", ["meter": meter.code, "date": frame.first.time.date]))
            }
            return split
        }
        return MeterUse(
            service: frame.service, counters: counters, warnings: warnings.distinct,
            lacksFirstReading: lacksFirstReading)
    }

    /// A meter of the first list that was only read at the end has more likely been missed than newly fitted.
    private func isFirstReadAtEnd(of period: Range<CivilDate>) -> Bool {
        guard let first = service.firstDay, series.meter?.wasAddedLater == false else { return false }
        let daysToEnd = period.upperBound.number - first.number
        return daysToEnd <= min(Self.daysBeforeEnd, period.dayCount / 2) && -daysToEnd <= Self.daysBeforeEnd
    }
}

import ReadoutCore
import Storage

extension UsageReport {
    /// A first reading up to this many days before a period's end was taken for that end.
    private static let daysBeforeEnd = 15

    /// The meter's use in the period, ready to be split on the days in `cuts`.
    func use(of meter: Meter, in period: Range<CivilDate>, cuts: [CivilDate], interpolating: Bool) throws -> MeterUse {
        let lacksFirstReading = isFirstReadAtEnd(of: period)
        guard service.absence(in: period) == nil else {
            return MeterUse(
                service: period.lowerBound..<period.lowerBound, counters: [], warnings: [],
                lacksFirstReading: lacksFirstReading)
        }
        let (first, last) = (service.clamp(period.lowerBound), service.clamp(period.upperBound))
        let (start, end) = (boundary(first), boundary(last))
        // A meter whose first reading was only a little late has been there all along.
        let isLateStarter = first.number - period.lowerBound.number > settings.changeWindowDays
        let served = (isLateStarter ? first : period.lowerBound)..<last
        let near = Boundary.Windows(days: settings.changeWindowDays, daysAtChange: settings.changeWindowDays)
        let inner = served.cut(at: cuts).dropFirst().map {
            Boundary(
                settings.zone.start(of: $0.lowerBound), windows: near, changes: [settings.zone.start(of: $0.lowerBound)]
            )
        }
        let flagged = try flaggedRecords(in: start.time.instant - window...end.time.instant + window)
        var warnings = isLateStarter ? [BillWarning.billedLate(meter: meter.code, from: first)] : []
        let counters = try series.template.counters.map { counter in
            let timeline = try timeline(of: counter, around: ([start, end] + inner).map(\.time.instant))
            var row = UsageRow(series: series, counter: counter, account: nil, period: period)
            let whole = try fill(
                &row, from: start, to: end, in: timeline, flagged: flagged, interpolating: interpolating)
            warnings += row.warnings
            return CounterSplit(
                counter, of: meter, timeline: timeline, whole: whole, period: served, cuts: inner, zone: settings.zone)
        }
        return MeterUse(
            service: served, counters: counters, warnings: warnings.distinct, lacksFirstReading: lacksFirstReading)
    }

    /// A meter of the first list that was only read at the end has more likely been missed than newly fitted.
    private func isFirstReadAtEnd(of period: Range<CivilDate>) -> Bool {
        guard let first = service.firstDay, series.meter?.wasAddedLater == false else { return false }
        let daysToEnd = period.upperBound.number - first.number
        return daysToEnd <= min(Self.daysBeforeEnd, period.dayCount / 2) && -daysToEnd <= Self.daysBeforeEnd
    }
}

extension Transaction {
    /// Today's readings, as statements ask for them.
    func useSource(settings: Settings, interpolating: Bool) -> UseSource {
        { meter, period, cuts in
            guard let series = try self.catalog().series(of: meter) else { throw Refusal(.unknownMeter(meter.code)) }
            return try UsageReport(transaction: self, series: series, settings: settings)
                .use(of: meter, in: period, cuts: cuts, interpolating: interpolating)
        }
    }

    /// Today's.
    func priceList() throws -> PriceList { PriceList(try tariffItems(), meters: try catalog().register.meters) }
}

/// How a heat cost allocator counts: from zero in each of its years. Its last reading of a year is that year's total.
public struct Allocator: Sendable {
    /// A reading up to this many days before the reset stands for the total. Any earlier, and a winter's week is missing.
    private static let mostDaysEarly = 3
    private static let longestYear = 366

    private let reset: YearlyReset
    private let zone: Zone

    public init(reset: YearlyReset, zone: Zone) {
        self.reset = reset
        self.zone = zone
    }

    /// Whether a reset lies between the two.
    public func resets(between earlier: Instant, and later: Instant) -> Bool { yearEnd(earlier) < yearEnd(later) }

    public func showsTotal(at instant: Instant) -> Bool {
        yearEnd(instant).number - zone.timestamp(instant).date.number <= Self.mostDaysEarly
    }

    /// Nil for a step within one year, which is like any counter's.
    func step(from earlier: CounterReading, to later: CounterReading) -> CounterRules.Step? {
        if resets(between: earlier.instant, and: later.instant) { return .reset(later.value) }
        // On the day itself, it may show the old year's total or the new year's start.
        let isOnDay = zone.timestamp(later.instant).date == yearEnd(later.instant)
        let followsTotal = earlier.precedes(later) && showsTotal(at: earlier.instant)
        return isOnDay && followsTotal && later.value < earlier.value ? .reset(.zero) : nil
    }

    /// Why the use between two readings is unknown. Nil if it is known.
    public func gap(from earlier: Instant, to later: Instant) -> Phrase? {
        let end = yearEnd(earlier)
        guard end < yearEnd(later) else { return nil }
        let skipsYear = yearEnd(later).number - end.number > Self.longestYear
        guard skipsYear || !showsTotal(at: earlier) else { return nil }
        let missing = showsTotal(at: earlier) ? reset.end(ofYearWith: end.adding(days: 1)) : end
        return Phrase(cause: "needs-yearly-total", ["date": missing])
    }

    private func yearEnd(_ instant: Instant) -> CivilDate { reset.end(ofYearWith: zone.timestamp(instant).date) }
}

/// The days on which a meter counts. Outside them it has no use, and no total waits for its figure.
public struct ServiceLife: Sendable {
    /// Nil if it may always have been there.
    public let firstDay: CivilDate?
    private let retiredOn: CivilDate?

    /// `firstRecord` is the day of its first record that was not rejected.
    public init(of meter: Meter?, firstRecord: CivilDate?) {
        retiredOn = meter?.retiredOn
        if let meter, let firstRecord {
            firstDay = min(firstRecord, meter.addedOn ?? firstRecord)
        } else {
            // A meter of the first list that was never read has been missed, which must show.
            firstDay = meter?.wasAddedLater == true ? meter?.addedOn : nil
        }
    }

    /// Nil if the meter was in service on some day of the period.
    public func absence(in period: Range<CivilDate>) -> (kind: UsageRow.Exclusion, reason: String)? {
        if let retiredOn, retiredOn < period.lowerBound { return (.retired, "retired on \(retiredOn)") }
        if let firstDay, firstDay >= period.upperBound {
            return (.notYetInService, "not in service before \(firstDay)")
        }
        return nil
    }

    /// The nearest boundary within the meter's service.
    public func clamp(_ date: CivilDate) -> CivilDate {
        let begun = max(date, firstDay ?? date)
        return min(begun, retiredOn?.adding(days: 1) ?? begun)
    }
}

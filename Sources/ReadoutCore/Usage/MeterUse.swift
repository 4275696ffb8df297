/// All that a meter counted in a period.
public struct MeterUse {
    /// The days of the period on which it was in service. It may be empty.
    public let service: Range<CivilDate>
    public let counters: [CounterSplit]
    /// What a person should look at before billing from it.
    public let warnings: [Phrase]
    /// It was first read at the period's end, though nothing says that it is new.
    public let lacksFirstReading: Bool

    public init(service: Range<CivilDate>, counters: [CounterSplit], warnings: [Phrase], lacksFirstReading: Bool) {
        (self.service, self.counters, self.warnings) = (service, counters, warnings)
        self.lacksFirstReading = lacksFirstReading
    }
}

/// Where statements get their figures from. `cuts` are the days on which the use must be split.
public typealias UseSource = (_ meter: Meter, _ period: Range<CivilDate>, _ cuts: [CivilDate]) throws -> MeterUse

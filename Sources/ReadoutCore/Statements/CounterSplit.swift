/// One counter's use in a period, ready to be split on the days of moves and price changes. Its two ends are those of
/// the usage report, and each day has one position, so the parts always add up to the whole.
public struct CounterSplit {
    /// With `TariffItem`'s limits, these keep every amount within `ExactDecimal`.
    private static let (mostWholeDigits, mostDecimals) = (12, 8)

    public let name: String
    public let unit: String?
    private let meter: Meter
    private let timeline: Timeline
    private let zone: Zone
    private var positions: [CivilDate: Timeline.Position] = [:]

    /// `whole` is the use in `period`. A cut takes a reading within its reach, and otherwise splits by days.
    public init(
        _ counter: StoredField, of meter: Meter, timeline: Timeline, whole: CounterUse, period: Range<CivilDate>,
        cuts: [Boundary], zone: Zone
    ) {
        (name, unit) = (counter.name, (whole.unit ?? counter.field.unit).map(UnitSymbol.standard))
        (self.meter, self.timeline, self.zone) = (meter, timeline, zone)
        var (start, end) = (whole.start, whole.end)
        // One reading that is the nearest to both ends stands only for the nearer of them.
        if whole.usage == nil, let first = start, first.indices == end?.indices, first.indices.count == 1 {
            if abs(whole.startDaysOff ?? 0) <= abs(whole.endDaysOff ?? 0) { end = nil } else { start = nil }
        }
        for cut in cuts {
            let found =
                timeline.position(at: cut.time.instant, within: cut.reach, interpolating: false)
                ?? timeline.position(byDaysAt: cut.time, zone: zone)
            positions[cut.time.date] = found.map { Self.clamp($0, from: start, to: end) }
        }
        (positions[period.lowerBound], positions[period.upperBound]) = (start, end)
    }

    /// One for each device. Both ends of `days` must be among the cuts. Refuses if the use is unknown.
    func legs(in days: Range<CivilDate>) throws -> [Leg] {
        var problems = Problems()
        for day in [days.lowerBound, days.upperBound] where positions[day] == nil {
            problems.add(Refusal(.needsReading(on: day.description)))
        }
        try problems.refuseIfAny()
        guard var start = positions[days.lowerBound], let end = positions[days.upperBound] else { return [] }
        let steps = timeline.steps(from: start, to: end)
        if let gap = steps.lazy.compactMap(\.gap).first { throw Refusal(gap) }
        var legs: [Leg] = []
        for index in steps.indices where steps[index].event == Timeline.Entry.replacement {
            let closing = timeline.position(ofEntry: index - 1)
            if closing.indices != start.indices { legs.append(try leg(from: start, to: closing, in: days)) }
            start = timeline.position(ofEntry: index)
        }
        return legs + [try leg(from: start, to: end, in: days)]
    }

    /// A reading that was taken late for the start, or early for the end, also stands for the cuts that it passed.
    private static func clamp(_ position: Timeline.Position, from start: Timeline.Position?, to end: Timeline.Position?)
        -> Timeline.Position
    {
        if let start, position.indices.upperBound <= start.indices.lowerBound { return start }
        if let end, position.indices.lowerBound >= end.indices.upperBound { return end }
        return position
    }

    private func leg(from start: Timeline.Position, to end: Timeline.Position, in days: Range<CivilDate>) throws -> Leg
    {
        let (first, last) = (timeline.entries[start.indices.lowerBound], timeline.entries[end.indices.upperBound])
        let use = (end.total - start.total).trimmed(toScale: last.reading.value.scale)
        guard use.integerDigits <= Self.mostWholeDigits else {
            throw Refusal("its use of \(use) is too large to price")
        }
        let isNewDevice = first.event == Timeline.Entry.replacement && start.indices.count == 1
        return Leg(
            serial: meter.device(at: last.origin.deviceInstant(last.reading.instant)).serial,
            start: self.end(at: start, on: days.lowerBound), end: self.end(at: end, on: days.upperBound),
            multiplier: last.multiplier, use: use.rounded(toScale: min(use.scale, Self.mostDecimals)),
            events: (isNewDevice ? [Timeline.Entry.replacement] : [])
                + timeline.steps(from: start, to: end).compactMap(\.event).distinct)
    }

    private func end(at position: Timeline.Position, on day: CivilDate) -> Leg.End {
        let sources = timeline.entries[position.indices].map {
            Leg.Source(
                recordID: $0.reading.recordID, value: $0.reading.value, date: zone.timestamp($0.reading.instant).date,
                origin: $0.origin)
        }
        return Leg.End(value: position.value, date: sources.count == 1 ? sources[0].date : day, sources: sources)
    }
}

/// All that a meter counted in a period.
public struct MeterUse {
    /// The days of the period on which it was in service. It may be empty.
    public let service: Range<CivilDate>
    public let counters: [CounterSplit]
    /// What a person should look at before billing from it.
    public let warnings: [BillWarning]
    /// It was first read at the period's end, though nothing says that it is new.
    public let lacksFirstReading: Bool

    public init(service: Range<CivilDate>, counters: [CounterSplit], warnings: [BillWarning], lacksFirstReading: Bool) {
        (self.service, self.counters, self.warnings) = (service, counters, warnings)
        self.lacksFirstReading = lacksFirstReading
    }
}

/// Where statements get their figures from. `cuts` are the days on which the use must be split.
public typealias UseSource = (_ meter: Meter, _ period: Range<CivilDate>, _ cuts: [CivilDate]) throws -> MeterUse

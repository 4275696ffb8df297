/// One counter's use in a period, ready to be split on the days of moves and price changes. Each day has one position,
/// so the parts always add up to the whole. Usage rows, balances and statements all take their figures from here.
public struct CounterSplit {
    /// The boundaries of one meter's period.
    public struct Frame {
        public let period: Range<CivilDate>
        /// The days of the period on which the meter was in service. They start at `first`, and end at `last`.
        public let service: Range<CivilDate>
        public let first: Boundary
        public let last: Boundary
        public let cuts: [Boundary]

        public init(
            period: Range<CivilDate>, service: Range<CivilDate>, first: Boundary, last: Boundary, cuts: [Boundary]
        ) {
            self.period = period
            self.service = service
            self.first = first
            self.last = last
            self.cuts = cuts
        }

        public var instants: [Instant] { ([first, last] + cuts).map(\.time.instant) }
    }

    /// With `TariffItem`'s limits, these keep every amount within `ExactDecimal`.
    private static let (mostWholeDigits, mostDecimals) = (12, 8)
    /// Half of a month: any longer, and the one reading would have been expected to have a successor.
    private static let longestStub = 15 * Seconds.day
    /// The readings may span a day and one part in so many more than the period: a week more than a month.
    private static let partsOfPeriodAsLeeway = 5
    /// Someone who always reads in the middle of the month is this many days outside a period at one of its ends.
    private static let mostDaysOutside = 16

    public let name: String
    public let unit: String?
    public let timeline: Timeline
    private let meter: Meter?
    private let zone: Zone
    private let service: Range<CivilDate>
    private let whole: CounterUse
    private var ends: [CivilDate: CounterUse.End] = [:]

    public init(_ counter: StoredField, of meter: Meter?, timeline: Timeline, frame: Frame, zone: Zone) {
        var start = CounterUse.End(frame.first, in: timeline)
        var end = CounterUse.End(frame.last, in: timeline)
        Self.keepToOwnDays(&start, &end, of: frame.period, in: timeline)
        whole = CounterUse(timeline, start: start, end: end, mayBeEmpty: Self.isStub(frame, at: end, in: timeline))
        name = counter.name
        unit = (whole.unit ?? counter.field.unit).map(UnitSymbol.standard)
        service = frame.service
        self.meter = meter
        self.timeline = timeline
        self.zone = zone
        // One reading that is the nearest to both ends stands only for the nearer of them.
        if whole.usage == nil, start.position?.indices.count == 1, start.position?.indices == end.position?.indices {
            if abs(whole.startDaysOff ?? 0) <= abs(whole.endDaysOff ?? 0) {
                end.position = nil
            } else {
                start.position = nil
            }
        }
        for boundary in frame.cuts {
            var cut = CounterUse.End(boundary, in: timeline)
            cut.position = clamp(cut, from: start.position, to: end.position)
            ends[boundary.time.date] = cut
        }
        ends[service.lowerBound] = start
        ends[service.upperBound] = end
    }

    /// Within the meter's service, both ends of `days` must be among the cuts.
    public func use(in days: Range<CivilDate>) -> CounterUse {
        let served = days.clamped(to: service)
        return served == service ? whole : part(served)
    }

    /// One for each device and multiplier. Both ends of `days` must be among the cuts. Refuses if the use is unknown.
    func legs(in days: Range<CivilDate>) throws -> [Leg] {
        let use = part(days)
        if let refusal = use.refusal { throw refusal }
        guard var start = use.start.position, let end = use.end.position else { return [] }
        let steps = timeline.steps(from: start, to: end)
        var legs: [Leg] = []
        for index in steps.indices where steps[index].event == Timeline.Entry.replacement {
            let closing = timeline.position(ofEntry: index - 1)
            if closing.indices != start.indices { legs += try self.legs(from: start, to: closing, in: days) }
            start = timeline.position(ofEntry: index)
        }
        return try legs + self.legs(from: start, to: end, in: days)
    }

    /// Of one device.
    private func legs(from start: Timeline.Position, to end: Timeline.Position, in days: Range<CivilDate>) throws
        -> [Leg]
    {
        var legs: [Leg] = []
        var start = start
        var firstDay = days.lowerBound
        for change in timeline.changesOfMultiplier(from: start, to: end) {
            let day = min(max(change.day ?? firstDay, firstDay), days.upperBound)
            legs.append(try leg(from: start, to: change.position, in: firstDay..<day))
            start = change.position
            firstDay = day
        }
        return legs + [try leg(from: start, to: end, in: firstDay..<days.upperBound)]
    }

    private func part(_ days: Range<CivilDate>) -> CounterUse {
        guard let start = ends[days.lowerBound], let end = ends[days.upperBound] else {
            preconditionFailure("\(days) does not lie between two cuts")
        }
        return CounterUse(timeline, start: start, end: end, mayBeEmpty: true)
    }

    /// Readings that lie well outside the period would give it the use of other days, so the farther one goes.
    private static func keepToOwnDays(
        _ start: inout CounterUse.End, _ end: inout CounterUse.End, of period: Range<CivilDate>, in timeline: Timeline
    ) {
        guard let first = start.position, let last = end.position else { return }
        var daysBefore = -(start.daysOff(in: timeline) ?? 0)
        var daysAfter = end.daysOff(in: timeline) ?? 0
        if start.boundary.isFixed { daysBefore = min(0, daysBefore) }
        if end.boundary.isFixed { daysAfter = min(0, daysAfter) }
        let leeway = 1 + period.dayCount / partsOfPeriodAsLeeway
        let isShifted = max(daysBefore, daysAfter) > max(leeway, mostDaysOutside)
        guard isShifted || daysBefore + daysAfter > leeway else { return }
        func day(of index: Int) -> String {
            let offset = start.boundary.time.offset
            return Timestamp(instant: timeline.entries[index].reading.instant, offset: offset).date.description
        }
        let firstDay = day(of: first.indices.lowerBound)
        let lastDay = day(of: last.indices.upperBound)
        func drop(_ side: inout CounterUse.End) {
            side.position = nil
            side.objection = Refusal(
                cause: "readings-too-far",
                ["first": firstDay, "last": lastDay, "date": side.boundary.name])
        }
        if daysBefore > daysAfter { drop(&start) } else { drop(&end) }
    }

    /// A meter's first or last few days fall to the period beside this one, as they would for any other meter.
    private static func isStub(_ frame: Frame, at end: CounterUse.End, in timeline: Timeline) -> Bool {
        let (first, last) = (frame.first, frame.last)
        let isCutShort = first.time.date > frame.period.lowerBound || last.time.date < frame.period.upperBound
        guard isCutShort, last.time.instant - first.time.instant <= longestStub, let position = end.position else {
            return false
        }
        let instant = timeline.entries[position.indices.upperBound].reading.instant
        return first.isClose(to: instant) || last.isClose(to: instant)
    }

    /// A reading that was taken late for the start, or early for the end, also stands for the cuts that it passed.
    private func clamp(_ cut: CounterUse.End, from start: Timeline.Position?, to end: Timeline.Position?)
        -> Timeline.Position?
    {
        let next = timeline.firstIndex(notBefore: cut.boundary.time.instant)
        let indices = cut.position?.indices ?? next - 1...next
        if let start, indices.upperBound <= start.indices.lowerBound { return start }
        if let end, indices.lowerBound >= end.indices.upperBound { return end }
        return cut.position
    }

    private func leg(from start: Timeline.Position, to end: Timeline.Position, in days: Range<CivilDate>) throws -> Leg
    {
        let (first, last) = (timeline.entries[start.indices.lowerBound], timeline.entries[end.indices.upperBound])
        let use = (end.total - start.total).trimmed(toScale: last.reading.value.scale)
        guard use.integerDigits <= Self.mostWholeDigits else {
            throw Refusal(cause: "use-too-large", ["use": use])
        }
        let isNewDevice = first.event == Timeline.Entry.replacement && start.indices.count == 1
        return Leg(
            serial: meter?.device(at: last.origin.deviceInstant(last.reading.instant)).serial,
            start: self.end(at: start, on: days.lowerBound), end: self.end(at: end, on: days.upperBound),
            multiplier: end.multiplier, use: use.rounded(toScale: min(use.scale, Self.mostDecimals)),
            events: (isNewDevice ? [Timeline.Entry.replacement] : [])
                + timeline.steps(from: start, to: end).compactMap(\.event).distinct)
    }

    private func end(at position: Timeline.Position, on day: CivilDate) -> Leg.End {
        let sources = timeline.entries[position.indices].map {
            Leg.Source(
                recordID: $0.reading.recordID, value: $0.reading.value, date: zone.timestamp($0.reading.instant).date,
                origin: $0.origin, isDatedByArrival: $0.isDatedByArrival ? true : nil)
        }
        var end = Leg.End(value: position.value, date: sources.count == 1 ? sources[0].date : day, sources: sources)
        if end.isEstimated {
            end.isSettled = timeline.entries[position.indices.upperBound...].contains { $0.origin != .estimated }
        }
        return end
    }
}

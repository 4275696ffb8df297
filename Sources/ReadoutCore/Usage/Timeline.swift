/// A counter's trusted readings across all its devices, with the use added up along them.
public struct Timeline: Sendable {
    /// One trusted reading.
    public struct Entry: Sendable {
        public let reading: CounterReading
        public let origin: RecordFacts.Origin
        let movement: Verdict.Movement
        /// A tenant sent it, and no person has looked at it.
        public var isTenants = false
        /// See `CaptureTime.Source.isOnlyArrival`.
        public var isDatedByArrival = false
        /// The unit that the reading was stored in.
        fileprivate var ownUnit: String?
        /// The use up to here, on top of the first reading, multiplier applied.
        public fileprivate(set) var total = ExactDecimal.zero
        /// Why the use since the entry before is unknown.
        public fileprivate(set) var gap: Phrase?
        /// A rollover, reset or replacement since the entry before.
        public fileprivate(set) var event: String?
        /// It is in another unit than the entry before, or has its point in another place.
        fileprivate(set) var startsScale = false
        fileprivate var rise = ExactDecimal.zero
        /// The rise by its multipliers. Never empty.
        fileprivate var parts = [RisePart(rise: .zero, multiplier: .one)]
        /// The counter was set back to zero right after it.
        fileprivate(set) var isZeroed = false
        /// For a reading of one.
        fileprivate(set) var allocator: Allocator?

        /// The one that applied last.
        var multiplier: ExactDecimal { parts[parts.count - 1].multiplier.factor }
        /// That of the use since the entry before.
        public var unit: String? { parts[0].multiplier.unit ?? ownUnit }

        public init(reading: CounterReading, origin: RecordFacts.Origin, movement: Verdict.Movement = .rise) {
            self.reading = reading
            self.origin = origin
            self.movement = movement
        }
    }

    /// Where the counter stood at some instant.
    public struct Position: Sendable {
        /// One entry, or the two that it is interpolated between.
        public let indices: ClosedRange<Int>
        public let total: ExactDecimal
        /// What the counter showed, or is taken to have shown.
        public let value: ExactDecimal
        /// The one that applied up to here.
        public let multiplier: ExactDecimal
        /// How much of the rise to its last entry lies before it.
        fileprivate let risen: ExactDecimal
        /// It is worked out by days, where an estimate stood until the next real reading came.
        public internal(set) var replacesEstimate = false
    }

    /// A use that is split by days gets at least this many decimals, so that a meter of whole units splits fairly.
    public static let decimalsOfSplit = 3

    public private(set) var entries: [Entry] = []
    /// The starts of the days that were estimated, and now have real readings on both sides.
    public var settledEstimates: [Timestamp] = []

    public init() {}

    /// Adds the readings of the next device. `unit` gives the unit of a scale.
    public mutating func append(
        _ readings: [Entry], multipliers: Multipliers, rules: CounterRules, unit: (Int) -> String? = { _ in nil }
    ) {
        // Each reading follows the last real one, so that it settles whatever the estimates since were off by.
        var (anchor, riseSinceAnchor) = (Entry?.none, ExactDecimal.zero)
        for var entry in readings.sorted(by: { CounterReading.inOrder($0.reading, $1.reading) }) {
            entry.ownUnit = unit(entry.reading.scale)
            entry.isZeroed = rules.resets == .always
            entry.allocator = rules.allocator
            if let anchor {
                entry.follow(anchor, rules: rules)
                entry.rise = entry.rise - riseSinceAnchor
            } else if let last = entries.last {
                entry.replace(last)
            }
            let instant = entry.reading.instant
            let since = anchor == nil ? instant : entries.last?.reading.instant ?? instant
            entry.parts = multipliers.parts(of: entry.rise, from: since, to: instant)
            let use = entry.parts.use(upTo: entry.rise).use
            entry.total = entries.last.map { $0.total + use } ?? entry.reading.value * entry.multiplier
            // No later reading tells what an allocator's total was.
            if entry.origin == .estimated, anchor != nil, rules.allocator?.showsTotal(at: entry.reading.instant) != true
            {
                riseSinceAnchor = riseSinceAnchor + entry.rise
            } else {
                (anchor, riseSinceAnchor) = (entry, .zero)
            }
            entries.append(entry)
        }
    }

    /// The nearest reading within `reach`; of two equally near, the earlier. The office's comes before a tenant's.
    public func position(at instant: Instant, within reach: ClosedRange<Instant>, interpolating: Bool) -> Position? {
        let after = firstIndex(notBefore: instant)
        if interpolating, after > 0, after < entries.count, entries[after].reading.instant > instant,
            entries[after].gap == nil
        {
            let (start, end) = (entries[after - 1], entries[after])
            let share = end.rise.share(instant - start.reading.instant, of: end.reading.instant - start.reading.instant)
            return position(before: after, risenBy: share)
        }
        func distance(_ index: Int) -> Int { abs(entries[index].reading.instant - instant) }
        let near = [after - 1, after].filter {
            entries.indices.contains($0) && reach.contains(entries[$0].reading.instant)
        }
        guard let nearest = near.min(by: { distance($0) < distance($1) }) else { return nil }
        guard entries[nearest].isTenants else { return position(ofEntry: nearest) }
        let inReach = entries.indices[firstIndex(notBefore: reach.lowerBound)...].prefix {
            reach.contains(entries[$0].reading.instant)
        }
        let ofOffice = inReach.filter { !entries[$0].isTenants && entries[$0].origin != .estimated }
        return position(ofEntry: ofOffice.min { distance($0) < distance($1) } ?? nearest)
    }

    /// The start of a day, by whole days between the readings round it. Nil unless it has one on each side.
    public func position(byDaysAt day: Timestamp, zone: Zone) -> Position? {
        let after = firstIndex(notBefore: day.instant)
        guard after > 0, after < entries.count, entries[after].gap == nil else { return nil }
        let (start, end) = (entries[after - 1], entries[after])
        let days = zone.timestamp(start.reading.instant).date..<zone.timestamp(end.reading.instant).date
        let share = end.rise.trimmed(toScale: Self.decimalsOfSplit)
            .share(day.date.number - days.lowerBound.number, of: days.dayCount)
        return position(before: after, risenBy: share)
    }

    public func position(ofEntry index: Int) -> Position {
        let entry = entries[index]
        return Position(
            indices: index...index, total: entry.total, value: entry.reading.value, multiplier: entry.multiplier,
            risen: entry.rise)
    }

    /// Where one multiplier gave way to another between these two, on the same device. One that lies between two
    /// readings comes with its day.
    func changesOfMultiplier(from start: Position, to end: Position) -> [(position: Position, day: CivilDate?)] {
        var changes: [(position: Position, day: CivilDate?)] = []
        for index in steps(from: start, to: end).indices where entries[index].event != Entry.replacement {
            if entries[index].parts[0].multiplier.factor != entries[index - 1].multiplier {
                changes.append((position(ofEntry: index - 1), nil))
            }
            var risen = ExactDecimal.zero
            for part in entries[index].parts.dropLast() {
                risen = risen + part.rise
                changes.append((position(before: index, risenBy: risen), part.end))
            }
        }
        return changes.filter { start.precedes($0.position) && $0.position.precedes(end) }
    }

    /// Between this entry and the one before it.
    private func position(before index: Int, risenBy rise: ExactDecimal) -> Position {
        let start = entries[index - 1]
        let (use, factor) = entries[index].parts.use(upTo: rise)
        return Position(
            indices: index - 1...index, total: start.total + use,
            value: start.value(after: rise, at: entries[index].reading.instant), multiplier: factor, risen: rise)
    }

    /// The entries whose rise counts, wholly or in part, between these two.
    func steps(from start: Position, to end: Position) -> ArraySlice<Entry> {
        entries[start.indices.lowerBound + 1..<max(start.indices.lowerBound, end.indices.upperBound) + 1]
    }

    /// The number of entries, if all are earlier.
    public func firstIndex(notBefore instant: Instant) -> Int {
        entries.partitionPoint { $0.reading.instant >= instant }
    }
}

extension Timeline.Position {
    fileprivate func precedes(_ other: Timeline.Position) -> Bool {
        (indices.upperBound, risen.magnitude) < (other.indices.upperBound, other.risen.magnitude)
    }
}

extension CounterReading {
    /// What the counter shows once it has risen by this much, through zero if need be.
    public func value(after rise: ExactDecimal) -> ExactDecimal {
        let risen = (value + rise).trimmed(toScale: value.scale)
        guard let modulus else { return risen }
        if risen < .zero { return risen + modulus }
        return risen >= modulus ? risen - modulus : risen
    }
}

extension Timeline.Entry {
    /// The event between the last reading of one device and the first of the next.
    static let replacement = "replacement"

    /// What the counter shows at a later time, once it has risen by this much.
    func value(after rise: ExactDecimal, at instant: Instant) -> ExactDecimal {
        let startsAgain = isZeroed || allocator?.resets(between: reading.instant, and: instant) == true
        return startsAgain ? rise : reading.value(after: rise)
    }

    /// As the first reading of a new device.
    fileprivate mutating func replace(_ last: Timeline.Entry) {
        event = Self.replacement
        if !UnitSymbol.agree(last.ownUnit, ownUnit) {
            startScale(after: last)
        } else if last.origin != .closing || origin != .opening {
            gap = Phrase(cause: "untrusted-replacement", ["before": last.reading.recordID, "after": reading.recordID])
        }
    }

    /// As a further reading of the same device.
    fileprivate mutating func follow(_ last: Timeline.Entry, rules: CounterRules) {
        guard last.reading.scale == reading.scale else { return startScale(after: last) }
        // Entries that are not neighbours may be far apart, and only the history knows if zero lies between them.
        if rules.isReversible, rules.resets == .never, movement != .rollover {
            return rise = reading.value - last.reading.value
        }
        gap = rules.allocator?.gap(from: last.reading.instant, to: reading.instant)
        if movement == .riseOrReset { event = "possible reset" }
        switch rules.step(from: last.reading, to: reading) {
        case .rise(let use): rise = use
        case .reset(let use): (rise, event) = (use, "reset")
        // A long way round counts only if the history found it plausible, since a slip looks just the same.
        case .rollover(let use) where movement == .rollover || reading.isSmallPartOfTurn(use):
            (rise, event) = (use, "rollover")
        case .rollover, .backwards:
            guard origin != .estimated, last.origin != .estimated else {
                return rise = reading.value - last.reading.value
            }
            gap = Phrase(cause: "went-backwards", ["before": last.reading.recordID, "after": reading.recordID])
        }
    }

    private mutating func startScale(after last: Timeline.Entry) {
        startsScale = true
        gap =
            Phrase(cause: "scale-changed", ["before": last.reading.recordID, "after": reading.recordID])
    }
}

/// A counter's trusted readings across all its devices, with the use added up along them.
public struct Timeline: Sendable {
    public struct Entry: Sendable {
        public let reading: CounterReading
        public let origin: RecordFacts.Origin
        /// The use up to here, on top of the first reading, multiplier applied.
        public fileprivate(set) var total = ExactDecimal.zero
        /// Why the use since the entry before is unknown.
        public fileprivate(set) var gap: String?
        /// A rollover, reset or replacement since the entry before.
        public fileprivate(set) var event: String?
        fileprivate var rise = ExactDecimal.zero
        fileprivate(set) var multiplier = ExactDecimal.one

        public init(reading: CounterReading, origin: RecordFacts.Origin) {
            self.reading = reading
            self.origin = origin
        }
    }

    /// Where the counter stood at some instant.
    public struct Position: Sendable {
        /// One entry, or the two that it is interpolated between.
        public let indices: ClosedRange<Int>
        public let total: ExactDecimal
    }

    public private(set) var entries: [Entry] = []

    public init() {}

    /// Adds the readings of the next device.
    public mutating func append(_ readings: [Entry], multiplier: ExactDecimal, resets: Bool) {
        let rules = CounterRules(resets: resets)
        for (index, var entry) in readings.sorted(by: { CounterReading.inOrder($0.reading, $1.reading) }).enumerated() {
            entry.multiplier = multiplier
            entry.total = entries.last?.total ?? entry.reading.value * multiplier
            if let last = entries.last {
                var records: String { "between records \(last.reading.recordID) and \(entry.reading.recordID)" }
                if index == 0 {
                    entry.event = "replacement"
                    if last.origin != .closing || entry.origin != .opening {
                        entry.gap =
                            "the meter was replaced \(records), and the closing or opening reading is not trusted"
                    }
                } else {
                    let step = rules.step(from: last.reading, to: entry.reading)
                    if case .rollover = step { entry.event = "rollover" }
                    if case .reset = step { entry.event = "reset" }
                    if step == .backwards { entry.gap = "the counter went backwards \(records)" }
                    entry.rise = step.use ?? entry.reading.value - last.reading.value
                    entry.total = entry.total + entry.rise * multiplier
                }
            }
            entries.append(entry)
        }
    }

    /// The nearest reading within `window`; of two equally near, the earlier.
    public func position(at instant: Int, window: Int, interpolating: Bool) -> Position? {
        let after = firstIndex(notBefore: instant)
        if interpolating, after > 0, after < entries.count, entries[after].reading.instant > instant,
            entries[after].gap == nil
        {
            let (start, end) = (entries[after - 1], entries[after])
            let share = end.rise.share(instant - start.reading.instant, of: end.reading.instant - start.reading.instant)
            return Position(indices: after - 1...after, total: start.total + share * end.multiplier)
        }
        func distance(_ index: Int) -> Int { abs(entries[index].reading.instant - instant) }
        let near = [after - 1, after].filter { entries.indices.contains($0) && distance($0) <= window }
        return near.min { distance($0) < distance($1) }.map { Position(indices: $0...$0, total: entries[$0].total) }
    }

    public func firstIndex(notBefore instant: Int) -> Int {
        var (low, high) = (0, entries.count)
        while low < high {
            let middle = (low + high) / 2
            if entries[middle].reading.instant < instant { low = middle + 1 } else { high = middle }
        }
        return low
    }
}

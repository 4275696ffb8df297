/// The readings that are trusted so far, in the order of their time.
struct Chain {
    struct Link {
        /// Its place among all the counter's readings.
        let place: Int
        /// With the value that was chosen.
        let reading: CounterReading
        var isSudden = false
        /// The use up to here. It is set when the link joins a chain.
        fileprivate(set) var total = ExactDecimal.zero
        /// The time of the last reading up to here that a person vouched for.
        fileprivate var lastConfirmed = Instant.distantPast

        init(place: Int, reading: CounterReading, isSudden: Bool = false) {
            (self.place, self.reading, self.isSudden) = (place, reading, isSudden)
        }
    }

    let rules: CounterRules
    private(set) var links: [Link] = []

    init(rules: CounterRules) { self.rules = rules }

    var count: Int { links.count }

    mutating func append(_ new: Link) {
        var link = new
        if let last = links.last {
            link.total = last.total + (rules.step(from: last.reading, to: link.reading).use ?? .zero)
        }
        let isConfirmed = link.reading.standing == .confirmed
        link.lastConfirmed = isConfirmed ? link.reading.instant : links.last?.lastConfirmed ?? .distantPast
        links.append(link)
    }

    /// Returns the links that were cut off.
    @discardableResult
    mutating func shorten(to count: Int) -> [Link] {
        defer { links.removeLast(links.count - count) }
        return Array(links[count...])
    }

    /// Whether no person has vouched for a link after the first `count`.
    func canShorten(to count: Int) -> Bool {
        count == links.count
            || links[links.count - 1].lastConfirmed == (count == 0 ? .distantPast : links[count - 1].lastConfirmed)
    }

    /// The index of the link that a reading is measured against, among the first `count`: the last that is surely
    /// earlier, or else the last.
    func predecessor(of reading: CounterReading, among count: Int) -> Int? {
        guard count > 0 else { return nil }
        return links[..<count].lastIndex { $0.reading.precedes(reading) } ?? count - 1
    }

    /// The step to a reading from the first `count` links. Nil if there are none.
    func check(_ reading: CounterReading, after count: Int, followedBy witnesses: @escaping () -> [CounterReading])
        -> StepCheck?
    {
        guard let index = predecessor(of: reading, among: count) else { return nil }
        return StepCheck(
            from: links[index].reading, to: reading, rules: rules,
            before: { links[...index].suffix(History.memory).map(\.reading) }, after: witnesses)
    }

    /// Whether steps that are each within `max_per_day` would add up to more within a day, with this reading.
    func exceedsStatedDay(with reading: CounterReading) -> Bool {
        guard let limit = rules.maxPerDay, let last = links.last,
            let use = rules.step(from: last.reading, to: reading).use
        else { return false }
        let dayStart = max(reading.span.upperBound - Seconds.day, last.lastConfirmed)
        let first = links.partitionPoint { $0.reading.instant >= dayStart }
        return first < links.count && (last.total + use - links[first].total).magnitude > limit
    }
}

import Glibc

/// Readings that agree with each other, but not with the chain. Either they are a lasting misreading, or the end of
/// the chain is.
struct Rival {
    /// From this many on, readings that agree are not given up for a merely longer run.
    private static let establishedCount = 3
    /// How many times longer a run must be to take their place.
    private static let overwhelmingFactor = 10
    /// A rival that has not grown while the chain grew by this many is over.
    private static let patience = 3

    private(set) var links: [Chain.Link]
    /// The chain's length before the first of these readings.
    let start: Int
    /// How far the first reading was beyond what the chain allowed: above if positive, below if negative.
    let error: Double
    /// How many of the readings were in the chain, until others took their place.
    let formerCount: Int
    /// The readings that are no mere retake of the one before.
    private(set) var votes = 1
    private var lastVote: CounterReading
    private var chainCountAtLastLink: Int

    /// For a reading that does not fit the chain.
    init(_ link: Chain.Link, error: Double, chain: Chain) {
        (links, start, self.error, formerCount) = ([link], chain.count, error, 0)
        (lastVote, chainCountAtLastLink) = (link.reading, chain.count)
    }

    /// For links that were just cut off the chain.
    init?(displaced: [Chain.Link], chain: Chain) {
        guard let last = displaced.last else { return nil }
        (links, start, error, formerCount) = (displaced, chain.count, 0, displaced.count)
        (lastVote, chainCountAtLastLink) = (last.reading, chain.count)
    }

    var first: CounterReading { links[0].reading }
    var last: CounterReading { links[links.count - 1].reading }

    /// The error as the rules see it. For a counter that runs both ways, too low is no different from too high.
    func excess(under rules: CounterRules) -> Double { rules.isReversible ? abs(error) : error }

    func isOver(beside chain: Chain) -> Bool {
        guard chain.count >= start else { return true }
        let growth = chain.count - chainCountAtLastLink
        return formerCount == 0 ? growth >= Self.patience : growth >= History.reach || isOvertaken(by: chain)
    }

    /// Once the chain has risen past readings that were too high for it, no later reading can speak for them.
    private func isOvertaken(by chain: Chain) -> Bool {
        guard start < chain.count else { return false }
        func isBelowLast(_ index: Int) -> Bool {
            chain.rules.distance(from: last, to: chain.links[index].reading) < .zero
        }
        return isBelowLast(start) && !isBelowLast(chain.count - 1)
    }

    mutating func append(_ link: Chain.Link, beside chain: Chain) {
        let reading = link.reading
        // A retake repeats a misreading, so only another value or another hour is a further witness.
        let hasMoved = (reading.value - lastVote.value).magnitude > reading.lastDigit
        if hasMoved || reading.instant - lastVote.instant >= Seconds.hour { (votes, lastVote) = (votes + 1, reading) }
        links.append(link)
        chainCountAtLastLink = chain.count
    }

    /// Whether these readings are more plausible than that many at the chain's end.
    func outweighs(_ count: Int) -> Bool {
        guard formerCount == 0 else {
            // To leave a series and come back to it is what a misreading does, however long it lasts.
            let resumed = links.count - formerCount
            return resumed > 0 && Self.weight(of: formerCount) + Self.weight(of: resumed) > Self.weight(of: count)
        }
        return links.count > (count < Self.establishedCount ? count : count * Self.overwhelmingFactor)
    }

    /// Misreadings repeat, so each further reading of a run says less than the one before.
    private static func weight(of count: Int) -> Double { 1 + log2(Double(min(max(count, 1), History.memory))) }
}

/// How one counter may move.
public struct CounterRules: Sendable {
    public enum Step: Equatable, Sendable {
        /// May be negative by one unit of the last digit, or by more between readings that cannot be ordered.
        case rise(ExactDecimal)
        case rollover(ExactDecimal)
        case reset(ExactDecimal)
        case backwards

        public var use: ExactDecimal? {
            switch self {
            case .rise(let use), .rollover(let use), .reset(let use): use
            case .backwards: nil
            }
        }
    }

    public var resets: Bool
    public var maxPerDay: ExactDecimal?
    /// How many times its usual use makes a jump.
    public var jumpFactor: Double

    public init(resets: Bool = false, maxPerDay: ExactDecimal? = nil, jumpFactor: Double = 5) {
        self.resets = resets
        self.maxPerDay = maxPerDay
        self.jumpFactor = jumpFactor
    }

    public func step(from earlier: CounterReading, to later: CounterReading) -> Step {
        let change = later.value - earlier.value
        let unit = max(earlier.unit, later.unit)
        let isOrdered = earlier.precedes(later)
        if !resets, let modulus = earlier.modulus {
            let isNearlyFullTurn = earlier.isNearlyFullTurn(change.magnitude)
            if isNearlyFullTurn, change < .zero, change + modulus >= .zero { return .rollover(change + modulus) }
            if isNearlyFullTurn, change > .zero, modulus - change <= unit || !isOrdered {
                return .rise(change - modulus)
            }
        }
        if change >= -unit || !isOrdered { return .rise(change) }
        return resets ? .reset(later.value) : .backwards
    }

    /// The most that the counter can plausibly rise between two readings. Nil while too little is known.
    func limit(from earlier: CounterReading, to later: CounterReading, learningFrom known: [CounterReading]) -> Double?
    {
        let elapsed = Double(max(1, later.span.upperBound - earlier.instant))
        if let maxPerDay { return maxPerDay.approximation * max(1, elapsed / Double(Seconds.day)) }
        let steps = zip(known, known.dropFirst()).filter { $0.precedes($1) }.compactMap { first, second in
            step(from: first, to: second).use.map {
                (use: $0.approximation, time: Double(second.instant - first.instant))
            }
        }
        let observed = steps.reduce(0) { $0 + $1.time }
        guard steps.count >= 2, observed * 20 >= elapsed else { return nil }
        let average = steps.reduce(0) { $0 + $1.use } / observed * elapsed
        // Use comes in bursts, so a short interval may hold more than its share of a long one.
        let burst = steps.map { $0.use * min(1, (elapsed / $0.time).squareRoot()) }.max() ?? 0
        // A counter that has stood still may start to move.
        let floor = max(30 * later.unit.approximation, 0.3)
        return max(jumpFactor * max(average, burst), floor)
    }
}

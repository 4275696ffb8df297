/// How fast a counter ran over some readings in a row.
struct Pace {
    /// One step alone may be a holiday.
    private static let leastReliableSteps = 2
    /// An hour's readings say little about a week.
    private static let mostExtrapolation = 20.0

    private var steps: [(use: Double, seconds: Double)] = []
    private(set) var endsInFall = false

    /// It ends where the readings first go backwards.
    init(over readings: [CounterReading], rules: CounterRules) {
        for (earlier, later) in zip(readings, readings.dropFirst()) where earlier.precedes(later) {
            let step = rules.step(from: earlier, to: later)
            guard let use = rules.size(of: step) else {
                endsInFall = true
                break
            }
            // Nobody knows what was counted before a reset, which may also be a misreading.
            if case .reset = step { continue }
            steps.append((use, Double(later.instant - earlier.instant)))
        }
    }

    var stepCount: Int { steps.count }

    func isReliable(for seconds: Double) -> Bool {
        steps.count >= Self.leastReliableSteps && observedSeconds * Self.mostExtrapolation >= seconds
    }

    /// The use in that time at the average rate or in the strongest burst, whichever is more.
    func highUse(in seconds: Double) -> Double {
        guard !steps.isEmpty else { return 0 }
        let average = steps.reduce(0) { $0 + $1.use } / observedSeconds * seconds
        // Use comes in bursts, so a short interval may hold more than its share of a long one.
        let bursts = steps.map { $0.use * min(1, (seconds / $0.seconds).squareRoot()) }
        return bursts.reduce(average, max)
    }

    /// The use in that time at the median rate, which a misreading among the steps does not raise.
    func typicalUse(in seconds: Double) -> Double {
        let rates = steps.map { $0.use / $0.seconds }.sorted()
        return rates.isEmpty ? 0 : rates[(rates.count - 1) / 2] * seconds
    }

    private var observedSeconds: Double { steps.reduce(0) { $0 + $1.seconds } }
}

import Synchronization

/// How long photos have taken to read since this process started.
public struct ReadTimes: Sendable {
    /// In seconds: from a fixed camera on a desktop to an unknown device on a small board.
    public static let bounds = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30]

    private static let shared = Mutex(ReadTimes())
    public static var soFar: ReadTimes { shared.withLock { $0 } }

    /// For each of `bounds`, the photos that took at most so long.
    public private(set) var countsWithin = bounds.map { _ in 0 }
    public private(set) var count = 0
    public private(set) var seconds = 0.0

    static func time<Result>(_ work: () throws -> Result) rethrows -> Result {
        let start = ContinuousClock.now
        let result = try work()
        let seconds = (ContinuousClock.now - start) / .seconds(1)
        shared.withLock { times in
            for index in bounds.indices where seconds <= bounds[index] { times.countsWithin[index] += 1 }
            (times.count, times.seconds) = (times.count + 1, times.seconds + seconds)
        }
        return result
    }
}

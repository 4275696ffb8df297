import Glibc
import Synchronization

/// Adds up the processor time that all threads spend in each stage of reading.
public enum Stopwatch {
    /// The parts of reading a photo that `read --timing` reports.
    public enum Stage: String, CaseIterable, Sendable {
        case decoding, aligning, finding, reading
        case rereading = "second reader"
    }

    private static let totals = Mutex<[Stage: Double]>([:])

    /// In seconds. A finer decoding that a stage asks for counts for both.
    public static func spent(in stage: Stage) -> Double { totals.withLock { $0[stage] ?? 0 } }

    /// Adds the processor time of `work` to the stage's total.
    public static func time<Result>(_ stage: Stage, _ work: () throws -> Result) rethrows -> Result {
        let start = threadTime
        defer { totals.withLock { $0[stage, default: 0] += threadTime - start } }
        return try work()
    }

    private static var threadTime: Double {
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}

import Platform
import ReadoutCore

extension [Tenancy] {
    /// A move that is further ahead than this has a mistyped year, and would leave the old tenant billed.
    private static var mostDaysAhead: Int { 2 * 365 }

    func checkNoneIsFarAhead() throws {
        let limit = Zone.utc.timestamp(ThisProcess.now).date.adding(days: Self.mostDaysAhead)
        if let day = last?.since, day > limit { throw Refusal(cause: "future-time", ["text": day]) }
    }
}

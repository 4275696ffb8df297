/// Gathers refusals, so that a person learns of all that is wrong with a file in one run.
public struct Problems: Sendable {
    /// More than this are one mistake repeated, and would scroll the others away.
    private static let mostListed = 200

    private var reasons: [String] = []
    private var unlisted = 0

    public init() {}

    public mutating func add(_ reason: String) {
        if reasons.count < Self.mostListed { reasons.append(reason) } else { unlisted += 1 }
    }

    /// Nil if `body` is refused. Any other error is thrown on.
    @discardableResult
    public mutating func collect<Result>(_ body: () throws -> Result) throws -> Result? {
        do {
            return try body()
        } catch let refusal as Refusal {
            for reason in refusal.reasons { add(reason) }
            return nil
        }
    }

    public func refuseIfAny() throws {
        guard !reasons.isEmpty else { return }
        throw Refusal(reasons: reasons + (unlisted > 0 ? ["and \(counted(unlisted, "further problem"))"] : []))
    }
}

/// Gathers refusals, so that a person learns of all that is wrong with a file in one run.
public struct Problems: Sendable {
    /// More than this are one mistake repeated, and would scroll the others away.
    private static let mostListed = 200

    private var reasons: [Refusal.Reason] = []
    private var unlisted = 0

    public init() {}

    public var isEmpty: Bool { reasons.isEmpty }
    /// How many more can be listed.
    public var room: Int { Self.mostListed - reasons.count }

    /// Only the first few are kept; the rest are counted.
    public mutating func add(_ refusal: Refusal) {
        let kept = refusal.reasons.prefix(room)
        reasons += kept
        unlisted += refusal.reasons.count - kept.count
    }

    /// Nil if `body` is refused. Any other error is thrown on.
    @discardableResult
    public mutating func collect<Result>(_ body: () throws -> Result) throws -> Result? {
        do {
            return try body()
        } catch let refusal as Refusal {
            add(refusal)
            return nil
        }
    }

    /// Throws one refusal with all that was gathered.
    public func refuseIfAny() throws {
        if let refusal { throw refusal }
    }

    /// All that was gathered. Nil if nothing was.
    public var refusal: Refusal? {
        guard !reasons.isEmpty else { return nil }
        let rest = Refusal(cause: "further-problems", ["count": unlisted])
        return Refusal(reasons: reasons + (unlisted > 0 ? rest.reasons : []))
    }
}

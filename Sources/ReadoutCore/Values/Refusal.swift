/// Input that readout cannot take, or a request that it cannot carry out, in words for the person who made it.
public struct Refusal: Error, Equatable, CustomStringConvertible {
    /// Usually one. See `Problems`.
    public let reasons: [String]

    public init(_ reason: String) { reasons = [reason] }
    init(reasons: [String]) { self.reasons = reasons }

    public var description: String { reasons.joined(separator: "; ") }

    /// Puts `place`, such as a file name or a row, in front of any refusal from `body`.
    public static func at<Result>(_ place: @autoclosure () -> String, _ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let refusal as Refusal {
            let place = place()
            throw Refusal(reasons: refusal.reasons.map { "\(place): \($0)" })
        }
    }
}

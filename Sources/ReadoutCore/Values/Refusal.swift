/// Input that readout cannot take, or a request that it cannot carry out, in words for the person who made it.
public struct Refusal: Error, Equatable, CustomStringConvertible {
    public let description: String

    public init(_ description: String) { self.description = description }

    /// Puts `place`, such as a file name or a row, in front of any refusal from `body`.
    public static func at<Result>(_ place: @autoclosure () -> String, _ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let refusal as Refusal {
            throw Refusal("\(place()): \(refusal)")
        }
    }
}

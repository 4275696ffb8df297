/// Ends a test, with what went wrong.
public struct Mishap: Error, CustomStringConvertible {
    public let description: String

    public init(_ description: String) { self.description = description }
}

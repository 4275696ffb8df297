/// The database could not be read or written. Nothing of the failed transaction was stored.
public struct DatabaseError: Error, CustomStringConvertible {
    public let message: String
    /// A lock, a full disk or the like, rather than a damaged file.
    public let mayPass: Bool

    public init(message: String, mayPass: Bool = false) { (self.message, self.mayPass) = (message, mayPass) }

    public var description: String { "the database cannot be used: \(message)" }
}

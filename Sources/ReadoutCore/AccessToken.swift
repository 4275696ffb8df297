/// A named key to the page and its routes. Only the hash of its secret is stored.
public struct AccessToken: Sendable {
    /// The raw values are stored, and shown in JSON.
    public enum Access: String, Sendable {
        case upload, full
    }

    public let name: String
    public let access: Access
    public let createdAt: Instant
    public let createdBy: String

    public init(name: String, access: Access, createdAt: Instant, createdBy: String) {
        (self.name, self.access, self.createdAt, self.createdBy) = (name, access, createdAt, createdBy)
    }
}

/// A named key to the page and its routes. Only the hash of its secret is stored.
public struct AccessToken: Sendable {
    /// The raw values are stored, and shown in JSON.
    public enum Access: String, CaseIterable, Sendable {
        case upload, full
        /// One account's meters and statements, and nothing of any other.
        case account
    }

    public let name: String
    public let access: Access
    public let createdAt: Instant
    public let createdBy: String
    /// For `Access.account`.
    public var account: String?
    /// The last day on which it works. Nil if it never ends.
    public var lastDay: CivilDate?

    public init(name: String, access: Access, createdAt: Instant, createdBy: String) {
        (self.name, self.access, self.createdAt, self.createdBy) = (name, access, createdAt, createdBy)
    }

    public func json(zone: Zone) -> JSON {
        [
            "name": name, "access": access.rawValue, "created_at": zone.timestamp(createdAt), "created_by": createdBy,
            "account": account, "until": lastDay,
        ]
    }
}

/// What a manager has said of how statements look. It is stored, so new keys must be optional.
public struct Letterhead: Sendable, Codable, JSONConvertible {
    public static let keys = ["sender", "note", "currency", "decimals", "language"]

    public var sender: String?
    public var note: String?
    public var currency: String?
    public var decimals: Int?
    public var language: Language?

    public init() {}

    public init(_ keys: KeyReader) throws {
        sender = try keys["sender"]?.parsed(Account.paragraph).nonBlank
        note = try keys["note"]?.parsed(Account.paragraph).nonBlank
        currency = try keys["currency"]?.parsed { text in
            guard text.count <= 8, text == text.printable else {
                throw Refusal("may have at most 8 characters, such as \"EUR\" or \"Kč\"")
            }
            return text
        }.nonBlank
        decimals = try keys["decimals"]?.integer(in: 0...4)
        language = try keys["language"]?.choice()
    }

    /// What it leaves open comes from the other.
    public func completed(by other: Letterhead) -> Letterhead {
        var whole = self
        (whole.sender, whole.note, whole.currency) = (
            sender ?? other.sender, note ?? other.note, currency ?? other.currency
        )
        (whole.decimals, whole.language) = (decimals ?? other.decimals, language ?? other.language)
        return whole
    }

    public var issuer: Statement.Issuer {
        var issuer = Statement.Issuer()
        (issuer.sender, issuer.note, issuer.currency, issuer.decimals) = (
            sender, note, currency, decimals ?? issuer.decimals
        )
        return issuer
    }

    public var json: JSON {
        ["sender": sender, "note": note, "currency": currency, "decimals": decimals, "language": language?.rawValue]
    }
}

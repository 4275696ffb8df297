/// What a manager has said of how statements look. It is stored, so new keys must be optional.
public struct Letterhead: Sendable, Codable, JSONConvertible {
    public static let keys = [
        "sender", "note", "currency", "decimals", "language", "iban", "bic", "payee", "payment_days",
    ]
    private static let usualDaysToPay = 30

    public var sender: String?
    public var note: String?
    public var currency: String?
    public var decimals: Int?
    public var language: Language?
    public var iban: IBAN?
    public var bic: String?
    public var payee: String?
    public var paymentDays: Int?

    public init() {}

    public init(_ keys: KeyReader) throws {
        sender = try keys["sender"]?.parsed(Account.paragraph).nonBlank
        note = try keys["note"]?.parsed(Account.paragraph).nonBlank
        currency = try keys["currency"]?.parsed { text in
            guard text.count <= 8, text == text.printable else {
                throw Refusal(cause: "currency-too-long")
            }
            return text
        }.nonBlank
        decimals = try keys["decimals"]?.integer(in: 0...4)
        language = try keys["language"]?.choice()
        iban = try keys["iban"]?.parsed { try $0.nonBlank.map(IBAN.init(parsing:)) }
        bic = try keys["bic"]?.parsed { try $0.nonBlank.map(Self.checkedBIC) }
        payee = try keys["payee"]?.parsed { try $0.nonBlank.map(Flat.check(name:)) }
        paymentDays = try keys["payment_days"]?.integer(in: 0...365)
    }

    /// From a statement's issue until it is due.
    public var daysToPay: Int { paymentDays ?? Self.usualDaysToPay }

    /// What it leaves open comes from the other.
    public func completed(by other: Letterhead) -> Letterhead {
        var whole = self
        whole.sender = sender ?? other.sender
        whole.note = note ?? other.note
        whole.currency = currency ?? other.currency
        whole.decimals = decimals ?? other.decimals
        whole.language = language ?? other.language
        whole.iban = iban ?? other.iban
        whole.bic = bic ?? other.bic
        whole.payee = payee ?? other.payee
        whole.paymentDays = paymentDays ?? other.paymentDays
        return whole
    }

    public var issuer: Statement.Issuer {
        var issuer = Statement.Issuer()
        issuer.sender = sender
        issuer.note = note
        issuer.currency = currency
        issuer.decimals = decimals ?? issuer.decimals
        issuer.iban = iban
        issuer.bic = bic
        issuer.payee = payee
        return issuer
    }

    public var json: JSON {
        [
            "sender": sender, "note": note, "currency": currency, "decimals": decimals, "language": language?.rawValue,
            "iban": iban?.grouped, "bic": bic, "payee": payee, "payment_days": paymentDays,
        ]
    }

    private static func checkedBIC(_ text: String) throws -> String {
        let plain = text.uppercased().filter { !$0.isWhitespace }
        guard plain.wholeMatch(of: /[A-Z]{6}[A-Z0-9]{2}(?:[A-Z0-9]{3})?/) != nil, plain.allSatisfy(\.isASCII) else {
            throw Refusal(cause: "wrong-bic")
        }
        return plain
    }
}

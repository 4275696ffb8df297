/// An international bank account number (ISO 13616) whose check digits are right.
public struct IBAN: Equatable, Sendable, CustomStringConvertible {
    /// In capitals, without spaces.
    public let description: String

    public init(parsing text: String) throws {
        let plain = text.uppercased().filter { !$0.isWhitespace }
        guard plain.wholeMatch(of: /[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}/) != nil, plain.allSatisfy(\.isASCII),
            CheckDigits.make(prefix: plain.prefix(2), body: plain.dropFirst(4)) == plain.dropFirst(2).prefix(2)
        else { throw Refusal(cause: "wrong-iban", ["text": text]) }
        description = plain
    }

    public var isCzech: Bool { description.hasPrefix("CZ") }

    /// In fours, as it is printed.
    public var grouped: String {
        let starts = stride(from: 0, to: description.count, by: 4)
        return starts.map { String(description.dropFirst($0).prefix(4)) }.joined(separator: " ")
    }

    /// As Czech banks write it, such as 19-2000145399/0800. After its check digits, a Czech IBAN has four digits for
    /// the bank, six for the prefix and ten for the number.
    public var czechNumber: String? {
        guard isCzech else { return nil }
        let bank = description.dropFirst(4).prefix(4)
        let prefix = description.dropFirst(8).prefix(6).drop { $0 == "0" }
        let number = description.dropFirst(14).drop { $0 == "0" }
        return (prefix.isEmpty ? "" : "\(prefix)-") + "\(number)/\(bank)"
    }
}

extension IBAN: Codable {
    public init(from decoder: any Decoder) throws { try self.init(parsing: String(from: decoder)) }
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

/// ISO 7064's MOD 97-10, which guards IBANs and creditor references.
enum CheckDigits {
    /// The two digits that go between `prefix` and `body`. A letter counts as two digits, from 10 for A.
    static func make(prefix: some StringProtocol, body: some StringProtocol) -> String {
        var remainder = 0
        for character in "\(body)\(prefix)00" {
            let value = Int(String(character), radix: 36) ?? 0
            let shift: Int = value < 10 ? 10 : 100
            remainder = (remainder * shift + value) % 97
        }
        return twoDigits(98 - remainder)
    }
}

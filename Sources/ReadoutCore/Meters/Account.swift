/// Someone who is billed. It is stored, so new keys must be optional.
public struct Account: Equatable, Sendable, Codable {
    public var name: String
    /// May have several lines.
    public var address: String?
    public var email: String?
    /// Of its statements. Nil leaves it to the settings.
    public var language: Language?
    /// A person has said that it is one tenant or owner in several flats, and not several of one name.
    public var hasSeveralFlats: Bool?
    /// The user's own columns.
    public var extras: [Meter.Column] = []

    public init(name: String) { self.name = name }

    /// The same for all spellings of one name.
    public static func key(_ name: String) -> String { name.lowercased() }

    /// Without the spaces round it.
    public static func check(name: String) throws -> String {
        guard let plain = name.nonBlank, plain.count <= 500 else {
            throw Refusal(cause: "wrong-account-name")
        }
        return plain
    }

    /// Refuses text that would not fit on a statement's page, such as an address.
    public static func paragraph(_ text: String) throws -> String {
        let lines = text.trimmed.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(\.trimmed)
        guard text.count <= 500, lines.count <= 12 else {
            throw Refusal(cause: "paragraph-too-long")
        }
        return lines.joined(separator: "\n")
    }
}

extension Account: JSONConvertible {
    public var json: JSON {
        [
            "account": name, "address": address, "email": email, "language": language?.rawValue,
            "extras": JSON.object(extras.map { ($0.name, $0.value.json) }),
            "several_flats": hasSeveralFlats == true,
        ]
    }
}

extension [Meter.Column] {
    /// Adds these, or replaces those with the same heading. An empty value removes its column.
    public mutating func update(with columns: [Meter.Column]) {
        var places = Dictionary(enumerated().map { (Sheet.key(for: $1.name), $0) }) { first, _ in first }
        for column in columns {
            let key = Sheet.key(for: column.name)
            if let place = places[key] {
                self[place] = column
            } else {
                places[key] = count
                append(column)
            }
        }
        removeAll(where: \.value.isEmpty)
    }
}

/// How a cost is shared among flats: by one basis, or by a mix such as `40% area + 60% heat`.
public struct CostKey: Hashable, Sendable {
    /// What a flat's share is in proportion to.
    public enum Basis: Hashable, Sendable {
        /// Each of these is multiplied by the days.
        case area, persons, equal
        /// What the flat's meters of this medium counted.
        case use(Medium)
    }

    /// One basis of a mix.
    public struct Part: Hashable, Sendable {
        public let percent: ExactDecimal
        public let basis: Basis
    }

    public static let wholePercent = ExactDecimal(100)
    private static let longestText = 200
    private static let mostDecimalsOfPercent = 4

    /// Their percentages add up to 100.
    public let parts: [Part]

    /// Also takes everyday words in English and Czech, and a percentage after its basis.
    public init(parsing text: String) throws {
        let unknown = Refusal(cause: "unknown-key", ["text": text])
        guard text.count <= Self.longestText else { throw unknown }
        let terms = text.split(separator: /[+;\/]|,\s|%,|\s(?:and|a)\s/).compactMap(\.nonBlank)
        var parts: [Part] = []
        for term in terms {
            guard let part = Self.part(written: term, isAlone: terms.count == 1) else { throw unknown }
            parts.append(part)
        }
        guard !parts.isEmpty, Set(parts.map(\.basis)).count == parts.count else { throw unknown }
        let sum: ExactDecimal = parts.reduce(.zero) { $0 + $1.percent }
        guard sum == Self.wholePercent else {
            throw Refusal(cause: "key-is-not-whole", ["text": text, "percent": sum])
        }
        self.parts = parts.filter { $0.percent != .zero }
    }

    public func uses(_ medium: Medium?) -> Bool { medium.map { parts.map(\.basis).contains(.use($0)) } ?? false }

    private static func part(written term: String, isAlone: Bool) -> Part? {
        if isAlone, let basis = Basis(written: term) { return Part(percent: wholePercent, basis: basis) }
        guard let number = term.firstMatch(of: /(\d+(?:[.,]\d+)?)\s*%?/),
            let percent = ExactDecimal(number.1.replacing(",", with: "."))?.trimmed(),
            percent.scale <= mostDecimalsOfPercent,
            let basis = Basis(written: String(term[..<number.range.lowerBound] + term[number.range.upperBound...]))
        else { return nil }
        return Part(percent: percent, basis: basis)
    }
}

extension CostKey.Basis: CustomStringConvertible {
    /// In the form of `Sheet.key`.
    private static let everydayNames: [CostKey.Basis: [String]] = [
        .area: ["area", "floorarea", "m2", "m²", "plocha", "plochy", "podlahováplocha", "výměra"],
        .persons: ["persons", "person", "people", "occupants", "residents", "osoby", "osob", "početosob", "počtuosob"],
        .equal: ["equal", "equally", "equalparts", "flat", "flats", "rovnýmdílem", "rovnědílem", "stejně", "byty"],
    ]

    init?(written text: String) {
        let words = text.trimmed.lowercased().trimmingPrefix(/(?:by|per|podle|dle)\s/)
        let key = Sheet.key(for: String(words))
        if let named = Self.everydayNames.first(where: { $0.value.contains(key) }) {
            self = named.key
        } else if let medium = Medium(written: key) {
            self = .use(medium)
        } else {
            return nil
        }
    }

    public var description: String {
        switch self {
        case .area: "area"
        case .persons: "persons"
        case .equal: "equal"
        case .use(let medium): medium.rawValue
        }
    }
}

extension CostKey: CustomStringConvertible {
    public var description: String {
        guard parts.count > 1 else { return parts[0].basis.description }
        return parts.map { "\($0.percent)% \($0.basis)" }.joined(separator: " + ")
    }
}

extension CostKey: Codable {
    public init(from decoder: any Decoder) throws { try self.init(parsing: String(from: decoder)) }
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension CostKey.Basis: Codable {
    public init(from decoder: any Decoder) throws { self = try CostKey(from: decoder).parts[0].basis }
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

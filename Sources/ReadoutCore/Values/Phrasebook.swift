import CPhrases

/// Words phrases in one language, from the built-in files of `Sources/Phrases`, whose README gives their form. The page
/// does the same in `words.js`.
public struct Phrasebook {
    /// The entries of all files. They are parsed when the first phrase is worded.
    public static let entries: [(key: String, value: JSON)] = (0..<phrase_file_count()).flatMap(entries(ofFile:))

    private static let entriesByKey: [String: JSON] = Dictionary(entries.map { ($0.key, $0.value) }) { first, _ in first
    }

    private let language: Language

    init(_ language: Language) { self.language = language }

    /// A key that has no entry stands for itself. A test finds those.
    func text(of key: String, facts: JSON) -> String {
        guard let entry = Self.entriesByKey[key] else { return key }
        return filled(entry[language.rawValue] ?? entry[Language.english.rawValue], with: facts)
    }

    func advice(for key: String, facts: JSON) -> String { filled(Self.entriesByKey[key]?["advice"], with: facts) }

    private static func entries(ofFile index: Int) -> [(key: String, value: JSON)] {
        let file = phrase_file(index)
        let text = String(decoding: UnsafeBufferPointer(start: file.bytes, count: file.count), as: UTF8.self)
        guard case .object(let members)? = try? JSON(parsing: text) else { return [] }
        return members
    }

    private func filled(_ wording: JSON?, with facts: JSON) -> String {
        guard case .string(let template)? = form(of: wording, for: facts["count"]) else { return "" }
        let pieces = template.split(separator: "{", omittingEmptySubsequences: false)
        var text = String(pieces[0])
        for piece in pieces.dropFirst() {
            let slot = piece.prefix { $0 != "}" }
            let words = slot.split(separator: ":").map(String.init)
            guard let name = words.first, let fact = facts[name] else {
                text += "{" + piece
                continue
            }
            text += spelled(fact, styles: Array(words.dropFirst())) + piece.dropFirst(slot.count + 1)
        }
        return text
    }

    /// Forms are named as in Unicode's plural rules, where Czech has `many` for fractions.
    private func form(of wording: JSON?, for count: JSON?) -> JSON? {
        guard let wording, case .object = wording else { return wording }
        let name =
            switch Int(spelled(count ?? .null, styles: [])) {
            case 1: "one"
            case (2...4)?: "few"
            case nil: "many"
            default: "other"
            }
        return wording[name] ?? wording["other"]
    }

    private func spelled(_ fact: JSON, styles: [String]) -> String {
        switch fact {
        case .null: return ""
        case .bool, .number: return fact.text
        case .string(let raw):
            if styles.contains("quoted") { return text(of: "quoted", facts: ["text": raw.clipped]) }
            if styles.contains("clipped") { return raw.clipped }
            return styles.contains("printable") ? raw.printable : raw
        case .array(let items):
            let joint = styles.map { "joint.\($0)" }.first { Self.entriesByKey[$0] != nil } ?? "joint.commas"
            return items.map { spelled($0, styles: styles) }.joined(separator: text(of: joint, facts: [:]))
        case .object:
            if case .string(let key)? = fact["key"] { return text(of: key, facts: fact["facts"] ?? .null) }
            // Any other object is a period, of which a style may pick one end.
            if let end = styles.first.flatMap({ fact[$0] }) { return spelled(end, styles: []) }
            return text(of: "period", facts: fact)
        }
    }
}

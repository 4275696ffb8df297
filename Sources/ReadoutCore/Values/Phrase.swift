/// Something to tell a person, as a value: its key in the `Phrasebook`, and the facts for its slots. It is put into
/// words only where it is shown.
public struct Phrase: Sendable {
    public let key: String
    /// An object. A fact may be a list, or another phrase.
    public let facts: JSON

    public init(_ key: String, _ facts: JSON = [:]) {
        self.key = key
        self.facts = facts
    }

    /// Why something is refused. Its key is the code after `cause.`.
    public init(cause code: String, _ facts: JSON = [:]) { self.init("cause." + code, facts) }

    /// The words of the system or a library, which are the same in every language.
    public init(verbatim text: String) { self.init("verbatim", ["text": text]) }

    public init(_ error: any Error) { self = (error as? any PhrasedError)?.phrase ?? Phrase(verbatim: "\(error)") }

    /// One after another, with semicolons.
    public init(series parts: [Phrase]) { self.init("series", ["parts": parts]) }

    public func text(in language: Language) -> String { Phrasebook(language).text(of: key, facts: facts) }

    /// The command or option to use next, which continues the English text. It may be empty.
    public var advice: String { Phrasebook(.english).advice(for: key, facts: facts) }

    /// What programs act on: its code, and then its facts. The code of `cause.below-zero.stored` is `below-zero`, so one
    /// code can have several wordings. Nil for a phrase whose key has no such part.
    public var coded: JSON? {
        let code = key.split(separator: ".").dropFirst().first
        return code.map { (["code": String($0)] as JSON).merging(facts) }
    }
}

extension Phrase: Hashable, CustomStringConvertible, JSONConvertible {
    public var description: String { text(in: .english) }

    /// For the page, which words it.
    public var json: JSON { ["key": key, "facts": facts] }

    public static func == (first: Phrase, second: Phrase) -> Bool { first.json.text == second.json.text }

    public func hash(into hasher: inout Hasher) { hasher.combine(json.text) }
}

/// An error that can be told in each language.
public protocol PhrasedError: Error, CustomStringConvertible {
    var phrase: Phrase { get }
}

extension PhrasedError {
    public var description: String { phrase.description }
}

/// What statements can be written in, and the page speaks.
public enum Language: String, CaseIterable, Sendable, Codable {
    case english = "en"
    case czech = "cs"
}

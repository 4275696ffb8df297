import ReadoutCore

struct Command: Sendable {
    /// One word, or two such as "meter add".
    let name: String
    /// As the help shows them, such as "NAME [DIR]" or "PHOTO...". It also says how many there may be.
    var operands = ""
    let summary: String
    var details = ""
    var options: [Option] = []
    /// Each without the leading "readout".
    let examples: [String]
    let run: @Sendable (Invocation) throws -> Void

    var words: [String] { name.split(separator: " ").map(String.init) }
    var allOptions: [Option] { options + [.home, .help] }
    var requiredOperands: [Substring] { operands.split(separator: " ").filter { !$0.hasPrefix("[") } }
    var maximumOperands: Int { operands.contains("...") ? .max : operands.split(separator: " ").count }

    var synopsis: String {
        let parts = ["readout", name] + options.filter(\.isRequired).map(\.spelling) + ["[OPTIONS]", operands]
        return parts.filter { !$0.isEmpty }.joined(separator: " ")
    }
}

struct Option: Sendable {
    let name: String
    /// What the help calls its value. Nil for a switch.
    let value: String?
    let help: String
    let choices: [String]
    let isRequired: Bool
    let repeats: Bool

    init(
        _ name: String, _ value: String? = nil, _ help: String, choices: [String] = [], isRequired: Bool = false,
        repeats: Bool = false
    ) {
        self.name = name
        self.value = value
        self.help =
            help + (choices.isEmpty ? "" : ": " + choices.joined(separator: ", "))
            + (repeats ? "; may be repeated" : "")
        self.choices = choices
        self.isRequired = isRequired
        self.repeats = repeats
    }

    var spelling: String { "--" + name + (value.map { " " + $0 } ?? "") }
}

extension CaseIterable where Self: RawRepresentable<String> {
    static var spellings: [String] { allCases.map(\.rawValue) }
}

/// The command line itself is wrong.
struct UsageError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }

    /// Adds what may have been meant.
    init(unknown kind: String, _ word: String, among known: [String]) {
        let near = known.filter {
            $0.editDistance(to: word) <= (word.count < 6 ? 1 : 2) || $0.hasPrefix(word) || $0.hasSuffix(" " + word)
        }
        let best = near.map { $0.editDistance(to: word) }.min()
        let guesses = near.filter { $0.editDistance(to: word) == best || $0.hasSuffix(" " + word) }.prefix(3)
        description =
            "there is no \(kind) \(word.quoted)"
            + (guesses.isEmpty ? "" : "; did you mean \(guesses.joined(separator: " or "))?")
    }
}

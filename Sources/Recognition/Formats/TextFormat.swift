import ReadoutCore

/// Any text, or text that matches a field's pattern.
final class TextFormat: LineFormat, Sendable {
    /// Characters that many fonts draw alike, so that only the pattern can tell them apart.
    private static let lookAlikes: [[Character]] = [
        ["0", "O", "o"], ["1", "I", "l"], ["-", "–", "—", "−"], ["C", "c"], ["S", "s"], ["U", "u"], ["V", "v"],
        ["W", "w"], ["X", "x"], ["Z", "z"], ["P", "p"],
    ]

    private let compiled: Pattern?
    /// Whether the pattern admits only characters that the built-in print reader knows.
    let isPlain: Bool

    init(pattern: String?) throws {
        guard let pattern else {
            (compiled, isPlain) = (nil, false)
            return
        }
        compiled = try Pattern(pattern)
        let unescaped = pattern.replacing(/\\[d.\-\/+*()]/, with: "")
        isPlain =
            unescaped.wholeMatch(of: /[0-9A-Za-z ,+:\/%#_()'=*?|{}\[\]^$-]*/) != nil && !unescaped.contains(/\[[\^:]/)
    }

    func extend(_ text: String, with character: Character) -> String? {
        if character == " ", text.isEmpty || text.last == " " { return text }
        let twins = Self.lookAlikes.first { $0.contains(character) } ?? []
        let fitting = ([character] + twins).lazy.map { text + String($0) }.first { self.matches($0, partly: true) }
        return fitting ?? (character == " " ? text : nil)
    }

    func meanings(of text: String) -> [(value: String, share: Double)] {
        guard let value = text.nonBlank, matches(value, partly: false) else { return [] }
        return [(value, 1)]
    }

    private func matches(_ text: String, partly: Bool) -> Bool {
        guard let compiled else { return true }
        // A hidden character may be a digit or a letter.
        let spellings =
            text.contains(.hidden) ? ["0", "A"].map { text.replacing([.hidden], with: $0) } + [text] : [text]
        return spellings.contains(where: partly ? compiled.matchesStart : compiled.matches)
    }
}

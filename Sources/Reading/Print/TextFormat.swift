import ReadoutCore

/// Any text, or text that matches a field's pattern.
struct TextFormat: LineFormat {
    /// Characters that many fonts draw alike, so that only the pattern can tell them apart.
    private static let lookAlikes: [[Character]] = [
        ["0", "O", "o"], ["1", "I", "l"], ["-", "–", "—", "−"], ["C", "c"], ["S", "s"], ["U", "u"], ["V", "v"],
        ["W", "w"], ["X", "x"], ["Z", "z"], ["P", "p"],
    ]
    /// What a plain pattern may have beside ASCII letters and digits, and what it may have after a backslash.
    private static let (plainSigns, plainEscapes) = (" ,+:/%#_()'=*?|{}[]^$-", "d.-/+*()")

    private let pattern: Pattern?

    init(pattern: String?) throws { self.pattern = try pattern.map { try Pattern($0) } }

    /// Whether a pattern admits only characters that the built-in print model knows.
    static func isPlain(_ pattern: String?) -> Bool {
        guard let pattern else { return false }
        let parts = pattern.split(separator: "\\", omittingEmptySubsequences: false)
        guard parts.dropFirst().allSatisfy({ $0.first.map(plainEscapes.contains) == true }) else { return false }
        let unescaped = String(parts[0] + parts.dropFirst().flatMap { $0.dropFirst() })
        // A negated or named class admits characters that the pattern does not spell out.
        if unescaped.contains("[^") || unescaped.contains("[:") { return false }
        return unescaped.filter { !plainSigns.contains($0) }.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) }
    }

    func extend(_ text: String, with character: Character) -> String? {
        if character == " ", text.isEmpty || text.last == " " { return text }
        let asSeen = text + String(character)
        if matches(asSeen, partly: true) { return asSeen }
        if character == " " { return text }
        let twins = Self.lookAlikes.first { $0.contains(character) } ?? []
        return twins.lazy.map { text + String($0) }.first { matches($0, partly: true) }
    }

    func meanings(of text: String) -> [(value: String, share: Double)] {
        guard let value = text.nonBlank, matches(value, partly: false) else { return [] }
        return [(value, 1)]
    }

    private func matches(_ text: String, partly: Bool) -> Bool {
        guard let pattern else { return true }
        let fits = partly ? pattern.matchesStart : pattern.matches
        if fits(text) { return true }
        // A hidden character may be a digit or a letter.
        let fillers: [Character] = text.contains(.hidden) ? ["0", "A"] : []
        return fillers.contains { filler in fits(String(text.map { $0 == .hidden ? filler : $0 })) }
    }
}

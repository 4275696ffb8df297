import CPatterns
import ReadoutCore

/// Any text, or text that matches a field's pattern.
final class TextFormat: LineFormat, @unchecked Sendable {
    /// Characters that many fonts draw alike, so that only the pattern can tell them apart.
    private static let lookAlikes: [[Character]] = [
        ["0", "O", "o"], ["1", "I", "l"], ["-", "–", "—", "−"], ["C", "c"], ["S", "s"], ["U", "u"], ["V", "v"],
        ["W", "w"], ["X", "x"], ["Z", "z"], ["P", "p"],
    ]

    private let compiled: OpaquePointer?
    /// Whether the pattern admits only characters that the built-in print reader knows.
    let isPlain: Bool

    init(pattern: String?) throws {
        guard let pattern else {
            (compiled, isPlain) = (nil, false)
            return
        }
        var (error, offset) = (Int32(0), 0)
        // The limit keeps a pattern that backtracks without end from stalling a worker.
        let whole = Array("(*LIMIT_MATCH=20000)\\A(?:\(pattern))\\z".utf8)
        guard let code = pcre2_compile_8(whole, whole.count, PCRE2_UTF | PCRE2_UCP, &error, &offset, nil) else {
            throw Refusal("the pattern \(pattern.quoted) uses syntax that readout does not support")
        }
        compiled = code
        let unescaped = pattern.replacing(/\\[d.\-\/+*()]/, with: "")
        isPlain =
            unescaped.wholeMatch(of: /[0-9A-Za-z ,+:\/%#_()'=*?|{}\[\]^$-]*/) != nil && !unescaped.contains(/\[[\^:]/)
    }

    deinit { pcre2_code_free_8(compiled) }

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
        guard let scratch = pcre2_match_data_create_8(1, nil) else { return false }
        defer { pcre2_match_data_free_8(scratch) }
        // A hidden character may be a digit or a letter.
        let spellings =
            text.contains(.hidden) ? ["0", "A"].map { text.replacing([.hidden], with: $0) } + [text] : [text]
        return spellings.contains { spelling in
            let bytes = Array(spelling.utf8)
            let result = pcre2_match_8(compiled, bytes, bytes.count, 0, partly ? PCRE2_PARTIAL_SOFT : 0, scratch, nil)
            return result >= 0 || result == PCRE2_ERROR_PARTIAL
        }
    }
}

import CPatterns

/// A user's regular expression, which the whole of a text must match. Matching ends quickly whatever the pattern.
public final class Pattern: @unchecked Sendable {
    /// Far more steps than a serial's pattern needs, and under a millisecond for one that backtracks without end.
    private static let matchLimit = 20000

    private let compiled: OpaquePointer

    public init(_ source: String) throws {
        // Alone first, since the wrapping would balance the brackets of "a)(b".
        pcre2_code_free_8(try Self.compile(source))
        compiled = try Self.compile("(*LIMIT_MATCH=\(Self.matchLimit))\\A(?:\(source))\\z")
    }

    deinit { pcre2_code_free_8(compiled) }

    /// False too for a text that cannot be decided within the limit.
    public func matches(_ text: String) -> Bool { match(text, options: 0) >= 0 }

    /// Whether the text matches, or could with more characters at its end.
    public func matchesStart(_ text: String) -> Bool {
        let result = match(text, options: PCRE2_PARTIAL_SOFT)
        return result >= 0 || result == PCRE2_ERROR_PARTIAL
    }

    private func match(_ text: String, options: UInt32) -> Int32 {
        guard let scratch = pcre2_match_data_create_8(1, nil) else { return PCRE2_ERROR_NOMEMORY }
        defer { pcre2_match_data_free_8(scratch) }
        return pcre2_match_8(compiled, text, text.utf8.count, 0, options, scratch, nil)
    }

    private static func compile(_ source: String) throws -> OpaquePointer {
        var (error, offset) = (Int32(0), 0)
        if let code = pcre2_compile_8(source, source.utf8.count, PCRE2_UTF | PCRE2_UCP, &error, &offset, nil) {
            return code
        }
        var message = [UInt8](repeating: 0, count: 256)
        pcre2_get_error_message_8(error, &message, message.count)
        throw Refusal(cause: "not-a-pattern", ["problem": String(decoding: message.prefix { $0 != 0 }, as: UTF8.self)])
    }
}

extension StringProtocol {
    public var trimmed: String {
        // Most text begins and ends with a visible ASCII character, which its bytes show far sooner.
        let (text, visible) = (String(self), UInt8(ascii: "!")...UInt8(ascii: "~"))
        if visible.contains(text.utf8.first ?? 0), visible.contains(text.utf8.last ?? 0) { return text }
        var rest = drop(while: \.isWhitespace)
        while rest.last?.isWhitespace == true { rest = rest.dropLast() }
        return String(rest)
    }

    /// Nil when there is nothing but white space.
    public var nonBlank: String? {
        let text = trimmed
        return text.isEmpty ? nil : text
    }

    /// Fills up on the left.
    public func padded(to width: Int, with filler: Character = " ") -> String {
        String(repeating: filler, count: Swift.max(0, width - count)) + self
    }

    /// One line that cannot steer a terminal or forge a log entry.
    public var printable: String {
        var result = ""
        for scalar in unicodeScalars {
            if scalar.steersDisplay {
                result += scalar == "\n" ? "\\n" : "\\u{\(String(scalar.value, radix: 16))}"
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// At least this many characters must be changed, added or dropped to get the other text.
    public func editDistance(to other: some StringProtocol) -> Int {
        let changes = Array(self).difference(from: Array(other))
        return Swift.max(changes.insertions.count, changes.removals.count)
    }

    /// For citing a user's text in a message.
    public var quoted: String { "\"" + clipped + "\"" }

    /// Printable, and short enough for a message.
    var clipped: String { count > 80 ? prefix(80).printable + "…" : printable }
}

extension Unicode.Scalar {
    var steersDisplay: Bool {
        if isASCII { return value < 0x20 || value == 0x7f }
        return [.control, .lineSeparator, .paragraphSeparator].contains(properties.generalCategory)
            || properties.isBidiControl
    }
}

/// "1 record", "2 records".
public func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }

extension CaseIterable where Self: RawRepresentable<String> {
    /// The spellings that a person may choose from, for messages.
    public static var choices: String { allCases.map(\.rawValue).joined(separator: ", ") }
}

extension String {
    /// The text of a file that a person saved.
    public init(file bytes: some Sequence<UInt8>) throws {
        guard let text = String(validating: bytes, as: UTF8.self), !text.utf8.contains(0) else {
            throw Refusal(cause: "not-utf8-text")
        }
        self = String(text.unicodeScalars.trimmingPrefix(["\u{feff}"]))
    }
}

/// Numbers as people and spreadsheets write them: with a decimal point or comma, and perhaps grouped.
public enum WrittenNumber {
    /// What stands between the whole number and its decimals.
    public enum Mark: String, CaseIterable, Sendable {
        case point, comma

        var character: Character { self == .point ? "." : "," }
    }

    /// The digits between two separators of thousands.
    private static let groupLength = 3

    /// `mark` is the decimal mark if that is known. `likely` only settles numbers such as 1,234 that use it.
    public static func parse(_ text: String, mark: Mark? = nil, likely: [Mark] = [.point]) throws -> ExactDecimal {
        let readings = (mark.map { [$0] } ?? Mark.allCases).compactMap { mark in
            read(text, mark: mark).map { (mark: mark, number: $0) }
        }
        guard let first = readings.first else {
            throw mark.map { Refusal(cause: "not-a-number.marked", ["text": text, "mark": $0.rawValue]) }
                ?? Refusal(cause: "not-a-number", ["text": text])
        }
        if readings.allSatisfy({ $0.number == first.number }) { return first.number }
        if let settled = readings.first(where: { likely.contains($0.mark) && text.contains($0.mark.character) }) {
            return settled.number
        }
        throw Refusal(cause: "ambiguous-number", ["text": text, "one": first.number, "other": readings[1].number])
    }

    /// The decimal mark that some number among `texts` proves, unless another disproves it.
    public static func mark(provenBy texts: [String]) -> Mark? {
        let proven = texts.compactMap { text -> Mark? in
            let possible = Mark.allCases.filter { read(text, mark: $0) != nil }
            return possible.count == 1 ? possible[0] : nil
        }.distinct
        return proven.count == 1 ? proven[0] : nil
    }

    /// Whether these digits, with their sign, may stand before the first separator of thousands.
    private static func canLeadGroups(_ text: Substring) -> Bool {
        let digits = text.utf8.drop { $0 == UInt8(ascii: "-") || $0 == UInt8(ascii: "+") }
        return (1...groupLength).contains(digits.count) && digits.first != UInt8(ascii: "0")
    }

    private static func read(_ text: String, mark: Mark) -> ExactDecimal? {
        // Nearly all numbers are plain digits with at most a point, and an import has many.
        if let plain = ExactDecimal(text) {
            guard mark == .comma, let point = text.utf8.firstIndex(of: UInt8(ascii: ".")) else { return plain }
            let isGrouped = plain.scale == groupLength && canLeadGroups(text[..<point])
            return isGrouped ? ExactDecimal(units: plain.units, scale: 0) : nil
        }
        let parts = String(text.trimmed.map { $0 == "\u{2212}" ? "-" : $0 })
            .split(separator: mark.character, omittingEmptySubsequences: false)
        let groups = parts[0].split(omittingEmptySubsequences: false) { ".,'’".contains($0) || $0.isWhitespace }
        if groups.count > 1 {
            guard canLeadGroups(groups[0]), groups.dropFirst().allSatisfy({ $0.count == groupLength }) else {
                return nil
            }
        }
        guard parts.count <= 2, !parts.dropFirst().joined().contains(".") else { return nil }
        return ExactDecimal(([groups.joined()] + parts.dropFirst().map(String.init)).joined(separator: "."))
    }
}

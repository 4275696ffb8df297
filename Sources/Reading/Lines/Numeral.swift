import ReadoutCore

/// A number as it is written: a sign, groups of digits, and the marks between them.
public struct Numeral: Equatable, Sendable {
    let isNegative: Bool
    let groups: [String]
    /// One fewer than the groups: points, commas, spaces and apostrophes.
    let marks: [Character]
    /// The text after the number, such as a unit.
    public let suffix: String

    /// Nil unless the text starts with a number, after at most a currency or equals sign.
    public init?(_ text: String) {
        var rest = text.drop { $0 == " " || $0 == "=" || $0 == ":" || $0.isCurrencySymbol }
        isNegative = rest.first == "-"
        if isNegative || rest.first == "+" { rest = rest.dropFirst().drop { $0 == " " } }
        var (groups, marks) = ([String](), [Character]())
        while true {
            groups.append(String(rest.prefix(while: \.isDigitOrHidden)))
            rest = rest.drop(while: \.isDigitOrHidden)
            let gap = rest.prefix { ".,' ".contains($0) }
            let signs = gap.filter { $0 != " " }
            let goesOn = rest.dropFirst(gap.count).first?.isDigitOrHidden == true
            guard !gap.isEmpty, signs.count < 2, goesOn else { break }
            marks.append(signs.first ?? " ")
            rest = rest.dropFirst(gap.count)
        }
        guard groups.last?.isEmpty == false else { return nil }
        // Displays show a point after a whole number.
        (self.groups, self.marks, suffix) = (groups, marks, String(rest.first == "." ? rest.dropFirst() : rest))
    }

    var digitCount: Int { groups.reduce(0) { $0 + $1.count } }

    /// The number of decimals, if the last mark can be the decimal point.
    public var decimals: Int? {
        guard let point = marks.last, ".,".contains(point), !marks.dropLast().contains(point),
            Self.areThousands(groups.dropLast(), marks.dropLast())
        else { return nil }
        return groups.last?.count
    }

    /// Whether all marks can be thousands separators.
    public var canBeWhole: Bool { Self.areThousands(groups[...], marks[...]) }

    /// The digits with the point put before the last `decimals` of them, and no leading zeros.
    public func value(decimals: Int) -> String {
        let digits = groups.joined().padded(to: decimals + 1, with: "0")
        let whole = digits.dropLast(decimals).drop { $0 == "0" }
        let sign = isNegative && digits.contains { $0 != "0" } ? "-" : ""
        return sign + (whole.isEmpty ? "0" : whole) + (decimals > 0 ? "." + digits.suffix(decimals) : "")
    }

    private static func areThousands(_ groups: ArraySlice<String>, _ marks: ArraySlice<Character>) -> Bool {
        guard let first = groups.first, !marks.isEmpty else { return true }
        return Set(marks).count == 1 && (1...3).contains(first.count) && first.first != "0"
            && groups.dropFirst().allSatisfy { $0.count == 3 }
    }
}

/// A way to show a number other than as plain digits. The names are those of the template file.
public enum Notation: String, CaseIterable, Sendable {
    /// Hours and minutes, and perhaps seconds, such as `1234:56`. The value is in hours.
    case hours
    /// With a power of ten, such as `2.5E-3`.
    case exponent

    /// A second is 0.0003 hours.
    private static let decimalsOfHours = 4

    /// Nil unless the text is written in this way. `places` are the decimals before an exponent whose point is not shown.
    public func number(in text: String, places: Int = 0) -> ExactDecimal? {
        self == .hours ? Self.hours(in: text) : Self.scaled(text, places: places)
    }

    private static func hours(in text: String) -> ExactDecimal? {
        guard let match = text.wholeMatch(of: /([0-9]{1,9}):([0-5][0-9])(?::([0-5][0-9]))?/) else { return nil }
        let parts = [match.1, match.2, match.3 ?? "0"].map { Int($0) ?? 0 }
        let seconds = (parts[0] * 60 + parts[1]) * 60 + parts[2]
        return ExactDecimal(seconds).rounded(toScale: decimalsOfHours).share(1, of: 3600)
    }

    private static func scaled(_ text: String, places: Int) -> ExactDecimal? {
        guard let match = text.wholeMatch(of: /(-?[0-9]{1,6}(?:[.,][0-9]{1,6})?)[.,]?[Ee]([-+]?[0-9]{1,2})/),
            let mantissa = ExactDecimal(match.1.replacing(",", with: ".")), let exponent = Int(match.2)
        else { return nil }
        let shift = exponent - (mantissa.scale == 0 ? places : 0)
        guard mantissa.scale - shift <= ExactDecimal.maximumDigits,
            mantissa.integerDigits + shift <= Field.maximumDigits
        else { return nil }
        return mantissa * .powerOfTen(shift)
    }
}

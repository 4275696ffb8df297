import Reading
import ReadoutCore

/// What a person has typed as the value that a photo shows, taken apart.
struct TypedValue {
    /// Clocks go up to here, so more hours are those of a counter.
    private static let mostHoursOfClock = 24
    private static let longestUnit = 20

    /// Without the unit.
    let digits: String
    let unit: String?

    /// Nil for a text that is no number. A unit may be any word that stands apart, or a known one that is joined on.
    init?(_ text: String) {
        let number = text.prefixMatch(of: /[0-9]+(?::[0-9]{2}){1,2}|-?[0-9.,]+[Ee][-+]?[0-9]+/)?.output
        guard let rest = number.map({ String(text[$0.endIndex...]) }) ?? Numeral(text)?.suffix else { return nil }
        digits = String(text.dropLast(rest.count))
        unit = rest.nonBlank.map { PrintedUnit($0)?.symbol ?? UnitSymbol.standard($0) }
        if let unit {
            let isWord = rest.first == " " && unit.count <= Self.longestUnit && unit.first?.isNumber == false
            guard isWord || (PrintedUnit(rest) != nil && unit.count > 1) else { return nil }
        }
        guard let (notation, value) = Notation.of(typed: digits) else {
            guard let numeral = Numeral(digits), numeral.suffix.isEmpty, numeral.decimals != nil || numeral.canBeWhole
            else { return nil }
            return
        }
        if notation == .hours, unit != "h", value <= ExactDecimal(Self.mostHoursOfClock) { return nil }
    }
}

extension Notation {
    /// Nil for a plain number.
    static func of(typed text: String) -> (notation: Notation, number: ExactDecimal)? {
        allCases.lazy.compactMap { notation in notation.number(in: text).map { (notation, $0) } }.first
    }
}

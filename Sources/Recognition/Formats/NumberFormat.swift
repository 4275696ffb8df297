import ReadoutCore

/// The numbers that a `number` or `segments` field may show.
struct NumberFormat: LineFormat {
    let field: Field
    /// How the reference photo's number is written, if it could be read.
    let example: Numeral?

    func extend(_ text: String, with character: Character) -> String? {
        switch character {
        case "O" where text.last?.isLetter != true: text + "0"
        case "−", "–", "—": text + "-"
        case "，": text + ","
        case "’": text + "'"
        default: text + String(character)
        }
    }

    func meanings(of text: String) -> [(value: String, share: Double)] {
        guard let numeral = Numeral(text), numeral.digitCount <= field.digits ?? Field.maximumDigits,
            let trust = trust(inSuffix: numeral.suffix)
        else { return [] }
        return decimals(of: numeral).map { (numeral.value(decimals: $0.count), $0.share * trust) }
    }

    /// Where the point may be.
    private func decimals(of numeral: Numeral) -> [(count: Int, share: Double)] {
        let usual = example?.decimals
        guard let fixed = field.decimals else {
            if let seen = numeral.decimals {
                // 1,234 is a thousand in one country and one in the next.
                return numeral.canBeWhole && numeral.marks == [","] ? [(seen, 0.5), (0, 0.45)] : [(seen, 1)]
            }
            guard numeral.canBeWhole else { return [] }
            // A point that the reference shows is more likely missed than absent.
            guard let usual, numeral.digitCount > usual, example?.canBeWhole == false || example?.marks == ["."] else {
                return [(0, 1)]
            }
            return [(usual, 0.55), (0, 0.4)]
        }
        if numeral.decimals == fixed { return [(fixed, 1)] }
        guard numeral.canBeWhole, fixed == 0 || numeral.marks.isEmpty else { return [] }
        if fixed == 0 { return [(0, 1)] }
        // With no point to count from, a lost last digit would pass as a tenth of the value.
        guard let example else { return [(fixed, 0.7)] }
        if example.decimals == nil { return [(fixed, 1)] }
        return [(fixed, field.kind == .segments && numeral.digitCount == example.digitCount ? 0.97 : 0.7)]
    }

    /// How sure it is that the text after a number is its unit, and not a misread digit or a second number.
    private func trust(inSuffix suffix: String) -> Double? {
        func plain(_ text: String) -> String {
            text.lowercased().replacing("³", with: "3").replacing("²", with: "2").filter { $0 != " " }
        }
        let unit = plain(suffix)
        if unit.isEmpty { return 1 }
        guard field.kind == .number else { return nil }
        if let known = [field.unit, example?.suffix].compactMap({ $0.map(plain) }).first(where: { $0 == unit }),
            !known.contains(.hidden)
        {
            return 1
        }
        guard let first = unit.first, first.isLetter || first.isCurrencySymbol || "%°/".contains(first),
            !unit.replacing("m3", with: "").replacing("m2", with: "").contains(where: \.isDigitOrHidden)
        else { return nil }
        return suffix.first?.isLetter == true ? 0.7 : 0.98
    }
}

import ReadoutCore

/// Tells the columns of money in a list by the words in their headings, since those come in endless forms: "Tax (%)",
/// "Net price in €". A column about money that is not understood must not be dropped, or bills would lack it.
enum MoneyHeadings {
    private static let taxWords: Set = ["tax", "vat", "gst", "hst", "dph", "daň", "mwst", "ust", "tva", "iva", "btw"]
    private static let priceWords: Set = ["price", "rate", "cost", "cena", "preis"]
    private static let amountWords: Set = [
        "amount", "sum", "total", "cost", "costs", "price", "paid", "payment", "advance", "částka", "cena", "celkem",
        "náklady", "platba", "záloha", "zaplaceno",
    ]
    private static let wordsBesideAmount: Set = ["in", "net", "netto", "v", "eur", "invoice", "celková"]
    private static let wordsBesideTax: Set = [
        "%", "rate", "percent", "percentage", "in", "sales", "sazba", "v", "satz",
    ]
    private static let wordsBesidePrice: Set = [
        "unit", "per", "in", "net", "netto", "v", "za", "jednotku", "jednotková", "m3", "m³", "kwh", "gj",
    ]
    private static let wordsForWithout: Set = ["excl", "excluding", "ex", "without", "before", "bez", "ohne"]
    private static let wordsForWith: Set = [
        "incl", "including", "inc", "included", "with", "gross", "brutto", "s", "vč", "včetně", "inkl",
    ]
    private static let currencies: Set = ["eur", "czk", "kč", "usd", "gbp", "chf", "pln", "zł", "aud", "cad"]
    private static let otherMoneyWords: Set = [
        "%", "amount", "fee", "charge", "surcharge", "discount", "rebate", "levy", "duty", "markup", "gross", "net",
        "total",
        "standing", "fixed", "poplatek", "sleva", "přirážka", "částka", "paušál", "celkem",
    ]

    /// Gives each key to the first column whose words fit it, unless a heading or an option has settled that.
    static func recognise(_ tests: KeyValuePairs<String, (Set<String>) -> Bool>, in headings: inout Headings) {
        let settled = headings.settled
        headings.vocabulary.refine = { written, given in
            var keys = given
            let free = written.indices.filter { !settled.contains(Sheet.key(for: written[$0])) }
            for (key, fits) in tests where !keys.contains(key) {
                if let column = free.first(where: { fits(words(of: written[$0])) }) { keys[column] = key }
            }
            return keys
        }
    }

    /// `figure` is the key of the column that the tax is added to. `dateKey` is that of an optional column of dates.
    static func checkNoneIsLost(in sheet: Sheet, headings: Headings, figure: String, dateKey: String? = nil) throws {
        var problems = Problems()
        for (key, heading) in headings.unknown(in: sheet) {
            let values = sheet.values(in: [key])
            guard !values.isEmpty else { continue }
            let words = words(of: heading)
            if isAboutMoney(words) || values.contains(where: { $0.hasSuffix("%") && $0.first?.isNumber == true }) {
                let isAboutTax = !words.isDisjoint(with: taxWords) && !sheet.has("tax")
                problems.add(
                    isAboutTax
                        ? Refusal(cause: "unclear-column", ["heading": heading, "likely": "tax"])
                        : Refusal(cause: "unclear-column.money", ["heading": heading, "likely": nil]))
            } else if let dateKey, !sheet.has(dateKey),
                values.allSatisfy({ (try? WrittenTime($0, order: .dayFirst)) != nil })
            {
                problems.add(Refusal(cause: "unclear-column", ["heading": heading, "likely": dateKey]))
            }
        }
        if let heading = sheet.heading(of: figure), !words(of: heading).isDisjoint(with: wordsForWith), sheet.has("tax")
        {
            problems.add(
                Refusal(cause: "price-includes-tax", ["heading": heading, "figure": figure]))
        }
        try problems.refuseIfAny()
    }

    /// In percent.
    static func taxRate(_ text: String) throws -> ExactDecimal {
        let rate = try WrittenNumber.parse(text.replacing(/\s*%$/, with: ""), likely: [.point, .comma]).trimmed()
        guard rate >= .zero, rate <= ExactDecimal(100), rate.scale <= 4 else {
            throw Refusal(cause: "tax-out-of-range")
        }
        guard text.hasSuffix("%") || rate == .zero || rate >= .one else {
            throw Refusal(
                cause: "ambiguous-tax", ["text": text, "one": (rate * ExactDecimal(100)).trimmed(), "other": rate])
        }
        return rate
    }

    /// 2.50 for €2.50 or 2.50 Kč. Cents and pence stay, and make it no number.
    static func withoutCurrency(_ price: String) -> String {
        let letters = price.filter(\.isLetter)
        let dropsLetters = currencies.contains(letters.lowercased())
        return price.filter { !isCurrencySign($0) && !(dropsLetters && $0.isLetter) }.trimmed
    }

    private static func isCurrencySign(_ character: Character) -> Bool {
        character.isCurrencySymbol && character != "¢"
    }

    /// In lower case. A percent sign is a word, and every currency is the word "eur".
    private static func words(of heading: String) -> Set<String> {
        var spaced = ""
        for character in heading.lowercased() {
            if character == "%" {
                spaced += " % "
            } else if isCurrencySign(character) {
                spaced += " eur "
            } else {
                spaced.append(character.isLetter || character.isNumber || character == "¢" ? character : " ")
            }
        }
        return Set(spaced.split(separator: " ").map { currencies.contains(String($0)) ? "eur" : String($0) })
    }

    static func isTax(_ words: Set<String>) -> Bool {
        !words.isDisjoint(with: taxWords) && words.subtracting(taxWords).isSubset(of: wordsBesideTax)
    }

    static func isPrice(_ words: Set<String>) -> Bool {
        var rest = words.subtracting(priceWords).subtracting(wordsBesidePrice).subtracting(["eur"])
        if !rest.isDisjoint(with: wordsForWithout) { rest.subtract(wordsForWithout.union(taxWords)) }
        return rest.isEmpty && !words.isDisjoint(with: priceWords)
    }

    static func isAmount(_ words: Set<String>) -> Bool {
        var rest = words.subtracting(amountWords).subtracting(wordsBesideAmount)
        if !rest.isDisjoint(with: wordsForWithout.union(wordsForWith)) {
            rest.subtract(wordsForWithout.union(wordsForWith).union(taxWords))
        }
        return rest.isEmpty && !words.isDisjoint(with: amountWords)
    }

    private static func isAboutMoney(_ words: Set<String>) -> Bool {
        let money = taxWords.union(priceWords).union(otherMoneyWords).union(["eur"])
        // Some languages join their words, as in Grundpreis or Steuersatz.
        let parts = ["price", "preis", "steuer", "taxes", "fees", "charges", "costs"]
        return words.contains { word in money.contains(word) || parts.contains { word.contains($0) } }
    }
}

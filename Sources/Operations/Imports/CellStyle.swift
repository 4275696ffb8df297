import Platform
import ReadoutCore

/// How one sheet writes its numbers and dates. Where neither an option nor the sheet settles that, a cell is refused.
struct CellStyle {
    /// A list's newest date is hardly older than this, and no move or price is entered further ahead.
    private static let likelyYears = -10...2
    /// Of a cost or a payment. Its shares and taxes then stay within `ExactDecimal`.
    private static let mostWholeDigits = 12

    let dateOrder: WrittenTime.DateOrder?
    let decimalMark: WrittenNumber.Mark?
    /// It settles a number such as 1,234 only if that has this very mark.
    let likelyMark: WrittenNumber.Mark

    /// `numbers` and `dates` are the keys of the columns that hold those.
    init(of sheet: Sheet, numbers: [String], dates: [String], options: ImportOptions) throws {
        let typedDates = sheet.typedCells(in: dates).filter { !$0.text.prefix(4).allSatisfy(\.isNumber) }
        dateOrder = options.dateOrder ?? WrittenTime.order(provenBy: typedDates.map(\.text))
        decimalMark = options.decimalMark ?? WrittenNumber.mark(provenBy: sheet.typedCells(in: numbers).map(\.text))
        // Where dates are written with points, numbers mostly have a decimal comma.
        let hasDottedDates = typedDates.first?.text.drop(while: \.isNumber).first == "."
        likelyMark = sheet.markOfDelimiter ?? (hasDottedDates ? .comma : .point)
        if options.dateOrder == nil { try checkYearComesLast(in: typedDates) }
    }

    /// Nil for an empty cell.
    func number(_ key: String, in row: Sheet.Row) throws -> ExactDecimal? {
        try row[key].map { try WrittenNumber.parse($0, mark: mark(of: key, in: row), likely: [likelyMark]) }
    }

    /// The text of the column `amount`, with the currency's decimals.
    func money(_ text: String, in row: Sheet.Row, decimals: Int) throws -> ExactDecimal {
        // Czech writes a whole amount as 1 200,-.
        var figure = MoneyHeadings.withoutCurrency(text).replacing(/[.,][-–]$/, with: "")
        // Accountants write a negative one as (45.10) or 45.10-.
        if let match = figure.wholeMatch(of: /\((.+)\)|(.+)-/), let digits = match.1 ?? match.2 {
            figure = "-" + digits
        }
        let amount = try WrittenNumber.parse(figure, mark: mark(of: "amount", in: row), likely: [likelyMark])
        // A workbook's formula may leave more decimals. In text, they are more likely thousands.
        guard amount.integerDigits <= Self.mostWholeDigits,
            amount.scale <= max(decimals, 2) || row.numberKeys.contains("amount")
        else {
            throw Refusal(
                cause: "amount-too-long", ["text": text, "digits": Self.mostWholeDigits, "decimals": max(decimals, 2)])
        }
        return amount.rounded(toScale: decimals)
    }

    func mark(of key: String, in row: Sheet.Row) -> WrittenNumber.Mark? {
        row.numberKeys.contains(key) ? .point : decimalMark
    }

    func date(_ text: String) throws -> CivilDate { try CivilDate(parsing: text, order: dateOrder) }

    /// Nil for the word "start".
    func firstDay(_ text: String) throws -> CivilDate? { text.lowercased() == "start" ? nil : try date(text) }

    /// Refuses dates such as 25-01-15 if all of them also make sense with the year first.
    private func checkYearComesLast(in dates: [(row: Int, text: String)]) throws {
        var newestYear = Int.min
        var doubt: Refusal?
        for (row, text) in dates {
            let numbers = text.split(maxSplits: 3) { "-./ T".contains($0) }.prefix(3)
            guard numbers.count == 3, numbers.allSatisfy({ $0.count <= 2 && Int($0) != nil }) else { continue }
            guard numbers.first?.count == 2, let other = try? WrittenTime(text, order: .yearFirst).date else { return }
            newestYear = max(newestYear, other.year)
            guard doubt == nil, let usual = try? WrittenTime(text, order: dateOrder).date, usual != other else {
                continue
            }
            doubt = Refusal(cause: "ambiguous-year", ["text": text, "year_last": "\(usual)", "year_first": "\(other)"])
                .at(row: row)
        }
        guard let doubt else { return }
        let thisYear = Zone.utc.timestamp(ThisProcess.now).date.year
        if Self.likelyYears.contains(newestYear - thisYear) { throw doubt }
    }
}

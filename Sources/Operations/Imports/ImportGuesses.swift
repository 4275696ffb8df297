import ReadoutCore

/// Notes the first cell of each kind that was taken one way and may have been meant another.
struct ImportGuesses {
    private var date: String?
    private var number: String?

    var warnings: [String] { [date, number].compactMap { $0 } }

    mutating func note(date text: String, takenAs taken: CivilDate, row: Int) {
        guard date == nil, !text.prefix(4).allSatisfy(\.isNumber),
            let other = WrittenTime.dateIfYearFirst(text, takenAs: taken)
        else { return }
        date =
            "row \(row): \(text.quoted) was taken as \(taken), and dates like it in the same way; if it is \(other), "
            + "import again with --date-order ymd (dmy or mdy confirms the order)"
    }

    /// `likely` is the decimal mark that goes with the file's delimiter.
    mutating func note(number text: String, takenAs value: String, likely: WrittenNumber.Mark, row: Int) {
        guard number == nil, let taken = ExactDecimal(value),
            let other = WrittenNumber.number(text, with: likely, takenAs: taken)
        else { return }
        number =
            "row \(row): \(text.quoted) was taken as \(taken) with decimals, and numbers like it in the same way; if it "
            + "is \(other), import again with --decimal-mark \(likely.rawValue)"
    }
}

import Documents
import ReadoutCore

/// The statements of a period as tables, for an accountant.
final class StatementWorkbook {
    private let workbook: WorkbookWriter
    private let period: Range<CivilDate>
    private let language: Language
    private var grandTotal = GrandTotal()
    private var totals: WorkbookWriter.Table
    private var lines: WorkbookWriter.Table
    private var readings: WorkbookWriter.Table

    init(_ workbook: WorkbookWriter, period: Range<CivilDate>, language: Language) throws {
        self.workbook = workbook
        self.period = period
        self.language = language
        totals = try workbook.addTable(
            in: language, named: "Totals",
            headings: [
                "account", "first_day", "last_day", "before_tax", "tax", "corrections", "total", "currency",
                "estimated", "closed", "address", "email", "missing", "building", "flats", "paid", "balance", "number",
                "due_on", "next_advance",
            ])
        lines = try workbook.addTable(
            in: language, named: "Lines",
            headings: [
                "account", "kind", "meter", "field", "item", "first_day", "last_day", "quantity", "unit", "price",
                "tax_percent", "amount", "estimated",
            ])
        readings = try workbook.addTable(
            in: language, named: "Readings",
            headings: [
                "account", "meter", "field", "medium", "serial", "start_date", "start_value", "start_source",
                "end_date",
                "end_value", "end_source", "multiplier", "usage", "unit",
            ])
    }

    /// An account without a statement gets a row that says why, so that no sum passes for complete.
    func add(_ outcome: StatementOutcome) throws {
        let (account, statement) = (TableCell.text(outcome.account), outcome.statement)
        func sum(_ part: (StatementLine) -> ExactDecimal) -> TableCell {
            .number(statement.map { $0.lines.reduce($0.sum(of: [])) { $0 + part($1) } })
        }
        let money: [TableCell] = [
            sum { $0.kind == .correction ? .zero : $0.amountWithoutTax }, sum { $0.amount - $0.amountWithoutTax },
            sum { $0.kind == .correction ? $0.amountWithoutTax : .zero }, .number(statement?.total),
            .text(statement?.issuer.currency),
        ]
        let details: [TableCell] = [
            mark(statement?.isEstimated), mark(statement?.isClosed), .text(statement?.account.address),
            .text(statement?.account.email), .text(outcome.missing?.description), .text(outcome.building),
            .text(statement?.flats?.joined(separator: ", ").nonBlank),
        ]
        let settlement: [TableCell] = [
            .number(statement?.paid), .number(statement?.balance), .text(statement?.issue?.number),
            .date(statement?.issue?.due), .number(statement?.nextAdvance),
        ]
        let cells: [[TableCell]] = [[account], Self.cells(statement?.period ?? period), money, details, settlement]
        try workbook.add(cells.flatMap { $0 }, to: &totals)
        grandTotal.add(statement)
        for line in statement?.lines ?? [] { try add(line, of: account) }
        for counter in statement?.counters ?? [] {
            for leg in counter.legs {
                let subject = [counter.meter, counter.field, counter.medium?.rawValue, leg.serial].map(TableCell.text)
                let use: [TableCell] = [.number(leg.multiplier), .number(leg.use), .text(counter.unit)]
                try workbook.add([account] + subject + Self.cells(leg.start) + Self.cells(leg.end) + use, to: &readings)
            }
        }
    }

    /// On a sheet of its own, so that a column of the others can still be added up.
    func addSummary() throws {
        var table = try workbook.addTable(
            in: language, named: "Summary", headings: ["figure", "tax_percent", "base", "amount"])
        for (name, cells) in grandTotal.rows {
            try workbook.add([.text(language.workbookWord(name))] + cells, to: &table)
        }
    }

    /// Each on a sheet of its own, if there are any.
    func add(_ notices: PeriodNotices) throws {
        if !notices.unbilled.isEmpty {
            var table = try workbook.addTable(
                in: language, named: "Unbilled",
                headings: ["building", "flat", "meter", "field", "kind", "first_day", "last_day", "usage", "unit"])
            for use in notices.unbilled {
                let subject: [String?] = [
                    use.building, use.flat, use.meter, use.field, use.isDifference ? "difference" : "use",
                ]
                let figures: [TableCell] = [.number(use.quantity), .text(use.unit)]
                try workbook.add(subject.map(TableCell.text) + Self.cells(use.period) + figures, to: &table)
            }
        }
        if !notices.unbilledCosts.isEmpty {
            var table = try workbook.addTable(
                in: language, named: "Unbilled costs",
                headings: ["building", "flat", "item", "first_day", "last_day", "amount"])
            for cost in notices.unbilledCosts {
                let subject: [TableCell] = [.text(cost.building), .text(cost.flat), .text(cost.item)]
                try workbook.add(subject + Self.cells(cost.period) + [.number(cost.amount)], to: &table)
            }
        }
        guard !notices.allWarnings.isEmpty else { return }
        var table = try workbook.addTable(in: language, named: "Warnings", headings: ["warning"])
        for warning in notices.allWarnings { try workbook.add([.text(warning)], to: &table) }
    }

    /// A correction's tax gets rows of its own, so that the rows of the kind `tax` add up to all the tax.
    private func add(_ line: StatementLine, of account: TableCell) throws {
        func add(_ kind: StatementLine.Kind, quantity: ExactDecimal?, tax: ExactDecimal?, amount: ExactDecimal) throws {
            let subject = [kind.rawValue, line.meter, line.field, line.item].map(TableCell.text)
            let figures: [TableCell] = [
                .number(quantity), .text(line.unit), .number(line.price), .number(tax), .number(amount),
                mark(line.isEstimated),
            ]
            try workbook.add([account] + subject + Self.cells(line.period) + figures, to: &lines)
        }
        if line.kind != .tax {
            try add(line.kind, quantity: line.quantity, tax: line.tax, amount: line.amountWithoutTax)
        }
        for tax in line.taxes { try add(.tax, quantity: tax.base, tax: tax.rate, amount: tax.amount) }
    }

    private func mark(_ isSo: Bool?) -> TableCell { .text(isSo == true ? language.workbookWord("yes") : nil) }
    private static func cells(_ days: Range<CivilDate>) -> [TableCell] {
        [.date(days.lowerBound), .date(days.lastDay)]
    }

    private static func cells(_ end: Leg.End) -> [TableCell] {
        let byDays = end.isEstimated ? "by days, estimated" : "by days"
        return [.date(end.date), .number(end.value), .text(end.reading?.origin.rawValue ?? byDays)]
    }
}

extension WorkbookWriter {
    fileprivate func addTable(in language: Language, named name: String, headings: [String]) throws -> Table {
        try addTable(named: language.workbookWord(name), headings: headings.map(language.workbookWord))
    }
}

extension Language {
    /// The name of a sheet or column, by its English one, which programs may rely on.
    fileprivate func workbookWord(_ english: String) -> String { Phrase("workbook.\(english)").text(in: self) }
}

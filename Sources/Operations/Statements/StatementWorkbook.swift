import Documents
import ReadoutCore

/// The statements of a period as three tables, for an accountant.
final class StatementWorkbook {
    private let workbook: WorkbookWriter
    private let period: Range<CivilDate>
    private var totals: WorkbookWriter.Table
    private var lines: WorkbookWriter.Table
    private var readings: WorkbookWriter.Table

    init(_ workbook: WorkbookWriter, period: Range<CivilDate>) throws {
        (self.workbook, self.period) = (workbook, period)
        totals = try workbook.addTable(
            named: "Totals",
            headings: [
                "account", "first_day", "last_day", "before_tax", "tax", "corrections", "total", "currency",
                "estimated",
                "closed", "address", "email", "missing",
            ])
        lines = try workbook.addTable(
            named: "Lines",
            headings: [
                "account", "kind", "meter", "field", "item", "first_day", "last_day", "quantity", "unit", "price",
                "tax_percent", "amount", "estimated",
            ])
        readings = try workbook.addTable(
            named: "Readings",
            headings: [
                "account", "meter", "field", "medium", "serial", "start_date", "start_value", "start_source",
                "end_date",
                "end_value", "end_source", "multiplier", "usage", "unit",
            ])
    }

    /// An account without a statement gets a row that says why, so that no sum passes for complete.
    func add(_ outcome: StatementOutcome) throws {
        let (account, statement) = (TableCell.text(outcome.account), outcome.statement)
        func sum(_ kinds: StatementLine.Kind...) -> TableCell {
            .number(statement.map { $0.sum(of: $0.lines.filter { kinds.contains($0.kind) }) })
        }
        let money = [
            sum(.use, .time, .share), sum(.tax), sum(.correction), .number(statement?.total),
            .text(statement?.issuer.currency),
        ]
        let details: [TableCell] = [
            Self.mark(statement?.isEstimated), Self.mark(statement?.isClosed), .text(statement?.account.address),
            .text(statement?.account.email), .text(outcome.missing?.description),
        ]
        try workbook.add([account] + Self.cells(period) + money + details, to: &totals)
        for line in statement?.lines ?? [] {
            let subject = [line.kind.rawValue, line.meter, line.field, line.item].map(TableCell.text)
            let figures: [TableCell] = [
                .number(line.quantity), .text(line.unit), .number(line.price), .number(line.tax), .number(line.amount),
                Self.mark(line.isEstimated),
            ]
            try workbook.add([account] + subject + Self.cells(line.period) + figures, to: &lines)
        }
        for counter in statement?.counters ?? [] {
            for leg in counter.legs {
                let subject = [counter.meter, counter.field, counter.medium?.rawValue, leg.serial].map(TableCell.text)
                let use: [TableCell] = [.number(leg.multiplier), .number(leg.use), .text(counter.unit)]
                try workbook.add([account] + subject + Self.cells(leg.start) + Self.cells(leg.end) + use, to: &readings)
            }
        }
    }

    private static func mark(_ isSo: Bool?) -> TableCell { .text(isSo == true ? "yes" : nil) }
    private static func cells(_ days: Range<CivilDate>) -> [TableCell] {
        [.date(days.lowerBound), .date(days.lastDay)]
    }

    private static func cells(_ end: Leg.End) -> [TableCell] {
        let byDays = end.isEstimated ? "by days, estimated" : "by days"
        return [.date(end.date), .number(end.value), .text(end.reading?.origin.rawValue ?? byDays)]
    }
}

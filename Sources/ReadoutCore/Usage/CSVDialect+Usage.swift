extension CSVDialect {
    /// An interpolated boundary shows the outer one of its two readings.
    public func text(of rows: [UsageRow]) -> String {
        func cells(_ basis: UsageRow.Basis?) -> [Cell] {
            [.number(basis?.value), .time(basis?.time.timestamp), .number(basis.map { ExactDecimal($0.recordID) })]
        }
        let names = [
            "meter", "template", "field", "account", "medium", "location", "from", "to", "usage", "unit", "adjustment",
            "multiplier",
            "start_value", "start_taken_at", "start_record", "end_value", "end_taken_at", "end_record", "notes",
        ]
        return header(names)
            + rows.map { row in
                let subject = [row.meter, row.template, row.field, row.account, row.medium, row.location].map(Cell.text)
                let figures: [Cell] = [
                    .number(row.usage), .text(row.unit), .number(row.adjustment), .number(row.multiplier),
                ]
                return line(
                    subject + dates(row.period) + figures + cells(row.start.first) + cells(row.end.last) + [
                        .text(row.notes.joined(separator: "; "))
                    ])
            }.joined()
    }

    public func text(of totals: [AccountTotal]) -> String {
        header(["account", "medium", "field", "from", "to", "usage", "unit", "adjustment", "meters", "notes"])
            + totals.map { total in
                let figures: [Cell] = [.number(total.usage), .text(total.unit), .number(total.adjustment)]
                let remarks = [total.meters.joined(separator: ", "), total.notes.joined(separator: "; ")].map(Cell.text)
                return line(
                    [total.account, total.medium, total.field].map(Cell.text) + dates(total.period) + figures + remarks)
            }.joined()
    }

    private func dates(_ period: Range<CivilDate>) -> [Cell] {
        [.text("\(period.lowerBound)"), .text("\(period.upperBound)")]
    }
}

extension CSVDialect {
    public var usageHeader: String {
        header([
            "meter", "template", "field", "account", "medium", "location", "from", "to", "usage", "unit", "adjustment",
            "multiplier", "start_value", "start_taken_at", "start_record", "end_value", "end_taken_at", "end_record",
            "notes",
        ])
    }

    public var totalsHeader: String {
        header(["account", "medium", "field", "from", "to", "usage", "unit", "adjustment", "meters", "notes"])
    }

    /// An interpolated boundary shows the outer one of its two readings.
    public func line(for row: UsageRow, zone: Zone) -> String {
        func cells(_ basis: UsageRow.Basis?) -> [Cell] {
            let time = basis.map { showsOffsets ? $0.time : $0.time.shown(in: zone) }
            return [
                .number(basis?.value), .time(time?.timestamp), .number(basis.map { ExactDecimal($0.recordID.number) }),
            ]
        }
        let subject = [row.meter, row.template, row.field, row.account, row.medium, row.location].map(Cell.text)
        let figures: [Cell] = [.number(row.usage), .text(row.unit), .number(row.adjustment), .number(row.multiplier)]
        let readings = cells(row.start.first) + cells(row.end.last)
        return line(
            subject + dates(row.period, hour: row.hour) + figures + readings + [
                .text(row.notes.joined(separator: "; "))
            ])
    }

    public func line(for total: AccountTotal) -> String {
        let figures: [Cell] = [.number(total.usage), .text(total.unit), .number(total.adjustment)]
        let remarks = [total.meters.joined(separator: ", "), total.notes.joined(separator: "; ")].map(Cell.text)
        return line(
            [total.account, total.medium, total.field].map(Cell.text) + dates(total.period, hour: total.hour) + figures
                + remarks)
    }

    private func dates(_ period: Range<CivilDate>, hour: Hour?) -> [Cell] {
        if let hour { return [.time(hour.start), .time(hour.end)] }
        return [.text("\(period.lowerBound)"), .text("\(period.upperBound)")]
    }
}

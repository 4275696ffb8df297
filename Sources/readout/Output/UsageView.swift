import ReadoutCore

/// Usage as people see it.
enum UsageView {
    static func print(_ rows: [UsageRow]) throws {
        let hasPeriods = Set(rows.map(\.period)).count > 1
        let hasFields = Dictionary(grouping: rows, by: \.seriesKey).values.contains { Set($0.map(\.field)).count > 1 }
        let cells = rows.map { row -> [Table.Cell] in
            [
                .init(row.meter ?? row.template), .init(hasFields ? row.field : nil), .init(row.account),
                .init(hasPeriods ? "\(row.period.lowerBound) to \(row.period.upperBound)" : nil), figure(row.usage),
                .init(row.unit),
                adjustment(row.adjustment), readings(row.start), readings(row.end),
                .init(
                    ((row.multiplier == .one ? [] : ["× \(row.multiplier)"]) + (row.isClosed ? ["closed"] : [])
                        + row.notes).joined(separator: "; "),
                    row.usage == nil || !row.flags.isEmpty ? .yellow : nil),
            ]
        }
        try Table.print(
            ["METER", "FIELD", "ACCOUNT", "PERIOD", "USAGE", "UNIT", "ADJUSTMENT", "START", "END", "NOTES"],
            numeric: ["USAGE", "ADJUSTMENT"], rows: cells)
    }

    static func print(_ totals: [AccountTotal]) throws {
        let cells = totals.map { total -> [Table.Cell] in
            [
                .init(total.account ?? "(none)"), .init(total.medium), .init(total.field),
                "\(total.period.lowerBound) to \(total.period.upperBound)",
                figure(total.usage), .init(total.unit), adjustment(total.adjustment),
                .init(total.meters.joined(separator: ", ")),
                .init(total.notes.joined(separator: "; "), .yellow),
            ]
        }
        try Table.print(
            ["ACCOUNT", "MEDIUM", "FIELD", "PERIOD", "USAGE", "UNIT", "ADJUSTMENT", "METERS", "NOTES"],
            numeric: ["USAGE", "ADJUSTMENT"], rows: cells)
    }

    private static func figure(_ usage: ExactDecimal?) -> Table.Cell { .init(usage?.description ?? "-", .bold) }

    private static func adjustment(_ change: ExactDecimal?) -> Table.Cell {
        .init(change.flatMap { $0 == .zero ? nil : ($0 > .zero ? "+" : "") + $0.description }, .yellow)
    }

    private static func readings(_ bases: [UsageRow.Basis]) -> Table.Cell {
        .init(bases.map { "\($0.value) on \($0.time.timestamp.date)" }.joined(separator: " to "))
    }
}

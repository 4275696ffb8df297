/// The use of one medium that one account is billed for.
public struct AccountTotal: Sendable, JSONConvertible {
    public let account: String?
    public let medium: String?
    public let field: String?
    public let unit: String?
    public let period: Range<CivilDate>
    public let meters: [String]
    /// Nil if any meter's figure is missing, since a partial sum would pass for the whole.
    public let usage: ExactDecimal?
    public let adjustment: ExactDecimal?
    public let reason: String?
    public let isInterpolated: Bool
    public let flaggedRecords: [Int]

    public var notes: [String] {
        [
            reason, isInterpolated ? "interpolated" : nil,
            flaggedRecords.isEmpty ? nil : counted(flaggedRecords.count, "flagged record"),
        ].compactMap { $0 }
    }

    /// `rows` are split by account and lie within `period`.
    public static func all(of rows: [UsageRow], period: Range<CivilDate>) -> [AccountTotal] {
        func key(_ row: UsageRow) -> [String?] {
            [row.account, row.medium ?? row.template, row.field, row.unit.map(UnitSymbol.standard)]
        }
        let groups = Dictionary(grouping: rows, by: key)
        return rows.map(key).distinct.compactMap { groups[$0] }.map { group in
            func names(_ rows: [UsageRow]) -> [String] { rows.map { $0.meter ?? $0.template }.distinct }
            let missing = names(group.filter { $0.usage == nil })
            let adjustments = group.compactMap(\.adjustment)
            return AccountTotal(
                account: group[0].account, medium: group[0].medium, field: group[0].field, unit: group[0].unit,
                period: period, meters: names(group),
                usage: missing.isEmpty ? group.compactMap(\.usage).reduce(.zero, +) : nil,
                adjustment: adjustments.count == group.count ? adjustments.reduce(.zero, +) : nil,
                reason: missing.isEmpty ? nil : "no figure for " + missing.joined(separator: ", "),
                isInterpolated: group.contains(where: \.isInterpolated),
                flaggedRecords: group.flatMap(\.flaggedRecords).distinct)
        }
    }

    public var json: JSON {
        [
            "account": account, "medium": medium, "field": field, "usage": usage, "unit": unit, "reason": reason,
            "from": period.lowerBound, "to": period.upperBound, "meters": meters, "adjustment": adjustment,
            "interpolated": isInterpolated, "flagged_records": flaggedRecords,
        ]
    }
}

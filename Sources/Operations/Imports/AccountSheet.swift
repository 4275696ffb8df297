import ReadoutCore

/// Turns a sheet into the details of accounts.
struct AccountSheet {
    private static let everyday: KeyValuePairs<String, [String]> = [
        "account": ["Tenant", "Tenant name", "Name", "Resident", "Customer", "Nájemce", "Nájemník", "Jméno"],
        "address": ["Billing address", "Postal address", "Adresa"],
        "email": ["E-mail address", "Mail"],
        "language": ["Jazyk"],
    ]

    private(set) var changes: [AccountChange] = []
    let columns: [(heading: String, use: String)]
    let warnings: [Phrase]

    init(_ file: ImportFile, options: ImportOptions, isKnown: (String) -> Bool) throws {
        let names = Self.everyday.map(\.key)
        var headings = try Headings(names, required: ["account"], everyday: Self.everyday, options: options)
        headings.vocabulary.nameKeys = ["account"]
        var (sheet, sheetWarnings) = try file.sheet(with: headings)
        let remarks = sheet.leaveOutRemarks(subject: "account", needsMore: false) { row in
            isKnown(row["account"] ?? "") || row["address"] != nil || row["email"] != nil
        }
        sheetWarnings += remarks.warningOfRemarks
        columns = headings.uses(in: sheet, fate: .kept)
        warnings = try sheetWarnings + headings.nearMisses(in: sheet, fate: .kept)
        var firstRows: [String: Sheet.Row] = [:]
        try sheet.forEachRow { row in
            guard let name = row["account"] else { throw Refusal(cause: "row-without-account") }
            if let first = firstRows[Account.key(name)] {
                guard first.cells == row.cells else {
                    throw Refusal(cause: "account-listed-twice", ["account": name, "row": first.number])
                }
                return
            }
            firstRows[Account.key(name)] = row
            var change = AccountChange(name: name)
            change.columns = sheet.columns.filter { $0.key != "account" }.compactMap { key, heading in
                row[key].map { Meter.Column(name: names.contains(key) ? key : heading, value: $0) }
            }
            _ = try change.applied(to: Account(name: name))
            changes.append(change)
        }
    }
}

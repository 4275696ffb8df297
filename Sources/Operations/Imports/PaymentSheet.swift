import ReadoutCore

/// Turns a sheet into payments.
struct PaymentSheet {
    private static let everyday: KeyValuePairs<String, [String]> = [
        "account": ["Tenant", "Tenant name", "Name", "Resident", "Payer", "Nájemce", "Nájemník", "Plátce", "Jméno"],
        "date": ["Paid on", "Payment date", "Date paid", "Datum", "Datum platby", "Zaplaceno dne"],
        "amount": [],
        "building": ["House", "Block", "Property", "Dům", "Budova", "Objekt"],
        "monthly": ["Every month", "Standing order", "Měsíčně", "Trvalý příkaz"],
    ]
    /// That of an account's name.
    private static let longestText = 500

    private(set) var payments: [Payment] = []
    let columns: [(heading: String, use: String)]
    private(set) var warnings: [Phrase]

    /// `accounts` has the names that may pay, by `Account.key`.
    init(
        _ file: ImportFile, options: ImportOptions, accounts: [String: String], buildings: BuildingNames, decimals: Int
    ) throws {
        var headings = try Headings(
            Self.everyday.map(\.key), required: ["account", "date", "amount"], everyday: Self.everyday, options: options
        )
        headings.vocabulary.nameKeys = ["account", "building"]
        MoneyHeadings.recognise(["amount": MoneyHeadings.isAmount], in: &headings)
        var (sheet, sheetWarnings) = try file.sheet(with: headings)
        let remarks = sheet.leaveOutRemarks(subject: "account", needsMore: true) { row in
            row["date"] != nil && accounts[Account.key(row["account"] ?? "")] != nil
        }
        sheetWarnings += remarks.warningOfRemarks
        columns = headings.uses(in: sheet, fate: .leftOut)
        warnings = sheetWarnings + headings.warningOfLeftOutColumns(in: sheet)
        warnings += try headings.nearMisses(in: sheet, fate: .leftOut, vital: ["monthly"])
        let style = try CellStyle(of: sheet, numbers: ["amount"], dates: ["date"], options: options)
        var monthlyRows: [[String?]: Int] = [:]
        try sheet.forEachRow { row in
            var cells = RowCells(row, longestText: Self.longestText)
            let account = try cells.required("account") { name in
                guard let known = accounts[Account.key(name)] else {
                    throw Refusal(cause: "unknown-account", ["account": name])
                }
                return known
            }
            let date = try cells.required("date", style.date)
            let amount = try cells.required("amount") { try style.money($0, in: row, decimals: decimals) }
            let building = try cells.optional("building", buildings.known)
            let isMonthly = try cells.optional("monthly", MeterChange.answer)
            try cells.problems.refuseIfAny()
            guard let account, let date, let amount else { throw Refusal(cause: "incomplete-row") }
            var payment = Payment(account: account, date: date, amount: amount)
            payment.building = building?.name
            payment.isMonthly = isMonthly ?? false
            let month: [String?] = [account, payment.building, "\(date.monthIndex)"]
            if payment.isMonthly, let first = monthlyRows.updateValue(row.number, forKey: month) {
                throw Refusal(cause: "advance-listed-twice", ["row": first])
            }
            payments.append(payment)
        }
    }
}

import ReadoutCore

/// Turns a sheet into shared costs.
struct CostSheet {
    private static let everyday: KeyValuePairs<String, [String]> = [
        "building": ["House", "Block", "Property", "Dům", "Budova", "Objekt"],
        "item": ["Service", "Description", "Cost item", "Name", "Položka", "Služba", "Náklad", "Název"],
        "first_day": ["From", "Period from", "Start", "Start date", "Od", "Období od", "První den"],
        "last_day": ["To", "Until", "Period to", "End", "End date", "Do", "Období do", "Poslední den"],
        "amount": [],
        "key": ["Shared by", "Split by", "Allocation", "Allocation key", "Distribution key", "Klíč", "Rozúčtování"],
        "tax": [],
        "invoice": ["Invoice no", "Invoice number", "Invoice #", "Faktura", "Číslo faktury"],
    ]
    private static let longestText = 100
    /// Each is shared among all flats of its building, and a thousand buildings have no more in a year.
    private static let mostRows = 20_000
    /// Ten years: a longer invoice has a mistyped year.
    private static let mostDays = 3660

    private(set) var costs: [Cost] = []
    let columns: [(heading: String, use: String)]
    private(set) var warnings: [Phrase]

    private let style: CellStyle
    private let buildings: BuildingNames
    private let decimals: Int

    init(_ file: ImportFile, options: ImportOptions, buildings: BuildingNames, decimals: Int) throws {
        var headings = try Headings(
            Self.everyday.map(\.key), required: ["item", "first_day", "last_day", "amount", "key"],
            everyday: Self.everyday, options: options)
        headings.vocabulary.nameKeys = ["building", "item", "invoice"]
        MoneyHeadings.recognise(["tax": MoneyHeadings.isTax, "amount": MoneyHeadings.isAmount], in: &headings)
        var (sheet, sheetWarnings) = try file.sheet(with: headings, mostRows: Self.mostRows)
        sheetWarnings += sheet.leaveOutRemarks(subject: "item", needsMore: true) { $0["key"] != nil }.warningOfRemarks
        try MoneyHeadings.checkNoneIsLost(in: sheet, headings: headings, figure: "amount")
        columns = headings.uses(in: sheet, fate: .leftOut)
        warnings = sheetWarnings + headings.warningOfLeftOutColumns(in: sheet)
        warnings += try headings.nearMisses(in: sheet, fate: .leftOut, vital: ["building", "tax"])
        style = try CellStyle(of: sheet, numbers: ["amount"], dates: ["firstday", "lastday"], options: options)
        self.buildings = buildings
        self.decimals = decimals
        var firstRows: [Cost: Int] = [:]
        try sheet.forEachRow { row in
            let cost = try self.cost(in: row)
            if let first = firstRows.updateValue(row.number, forKey: cost) {
                throw Refusal(cause: "cost-listed-twice", ["row": first])
            }
            if cost.period.dayCount > 1, cost.period.lowerBound.day == 1, cost.period.lastDay.day == 1 {
                warnings.append(
                    Phrase("warning.last-day-begins-month", ["row": row.number, "date": cost.period.lastDay]))
            }
            costs.append(cost)
        }
    }

    private func cost(in row: Sheet.Row) throws -> Cost {
        var cells = RowCells(row, longestText: Self.longestText)
        let building = try cells.value("building", orElse: buildings.only, buildings.known)
        let item = try cells.required("item", Flat.check(name:))
        let first = try cells.required("first_day", style.date)
        let last = try cells.required("last_day", style.date)
        let amount = try cells.required("amount") { try style.money($0, in: row, decimals: decimals) }
        let key = try cells.required("key", CostKey.init(parsing:))
        let tax = try cells.optional("tax", MoneyHeadings.taxRate)
        let invoice = try cells.optional("invoice", Flat.check(name:))
        try cells.problems.refuseIfAny()
        guard let building, let item, let first, let last, let amount, let key else {
            throw Refusal(cause: "incomplete-row")
        }
        guard (0..<Self.mostDays).contains(last.number - first.number) else {
            throw Refusal(cause: "wrong-last-day").at("last_day")
        }
        var cost = Cost(
            building: building.name, item: item, period: first..<last.adding(days: 1), amount: amount, key: key)
        cost.tax = tax
        cost.invoice = invoice
        return cost
    }
}

/// The buildings that have flats or meters, as a list may name them.
struct BuildingNames {
    /// By the name in lower case, and nil for what is in no building.
    private var scopes: [String?: BillingScope] = [:]

    init(_ names: [String?]) {
        for name in names where scopes[name?.lowercased()] == nil { scopes[name?.lowercased()] = .building(name) }
    }

    /// In its own spelling.
    func known(_ name: String) throws -> BillingScope {
        guard let scope = scopes[try Flat.check(name: name).lowercased()] else {
            throw Refusal(cause: "unknown-building", ["building": name])
        }
        return scope
    }

    /// For a row that names none.
    func only() throws -> BillingScope {
        guard let scope = scopes.values.first else { throw Refusal(cause: "no-flats-to-share") }
        guard scopes.count == 1 else {
            throw Refusal(needingOneOf: scopes.values.compactMap(\.name).sorted())
        }
        return scope
    }
}

import ReadoutCore

/// Turns a sheet into meters, as they are once its rows have been applied to the register.
struct MeterSheet {
    private static let detailsByKey = Dictionary(
        uniqueKeysWithValues: MeterChange.Key.allCases.map { ($0.sheetKey, $0) })

    /// Of the rows that can be taken.
    private(set) var meters: [Meter] = []
    /// What is wrong with the others.
    private(set) var problems = Problems()
    /// What its rows say of their accounts, by `Account.key`.
    private(set) var accounts: [String: AccountChange] = [:]
    var warnings: [String] { layout.warnings + conflicts.distinct + guesses.warnings }

    private let catalog: Catalog
    private let isDateOrderGiven: Bool
    private let layout: MeterColumns
    private let columns: [String: (position: Int, heading: String)]
    /// What holds for every row.
    private var common = MeterChange()
    private var guesses = ImportGuesses()
    private var conflicts: [String] = []
    /// By the meter's id in lower case.
    private var firstRows: [String: (index: Int, row: Sheet.Row)] = [:]
    private var serials = SerialIndex()

    var dateOrder: WrittenTime.DateOrder? { common.dateOrder }

    init(_ layout: MeterColumns, options: ImportOptions, catalog: Catalog) throws {
        (self.layout, self.catalog, isDateOrderGiven) = (layout, catalog, options.dateOrder != nil)
        let sheet = layout.sheet
        columns = Dictionary(uniqueKeysWithValues: sheet.columns.enumerated().map { ($1.key, ($0, $1.heading)) })
        common.mayBeOutdated = true
        common.likelyMark = sheet.likelyMark
        let dateKeys = ["accountfrom", "retiredon", "tarifffrom", MeterColumns.lastReadingOn]
        common.dateOrder =
            options.dateOrder
            ?? WrittenTime.order(provenBy: sheet.values(in: dateKeys.filter { !layout.ownKeys.contains($0) }))
        common.decimalMark = options.decimalMark ?? sheet.mark(provenIn: ["multiplier", "maxperday"])
        // An earlier import without the option has kept such a column as one of the user's own.
        common.extras = options.columns.map { Meter.Column(name: $0.theirs, value: "") }
        var problems = Problems()
        try problems.collect { try sheet.forEachRow { try take($0) } }
        self.problems = problems
    }

    private mutating func take(_ row: Sheet.Row) throws {
        guard let code = row["id"] else { throw Refusal("it has no id") }
        var details = details(in: row)
        noteDates(in: details, row: row.number)
        let known = catalog.register.find(code)
        let identity = (known?.code ?? code).lowercased()
        guard let (index, first) = firstRows[identity] else {
            let meter =
                try known.map { try details.applied(to: $0, in: catalog) } ?? details.newMeter(code: code, in: catalog)
            try serials.add(meter)
            firstRows[identity] = (meters.count, row)
            return meters.append(meter)
        }
        // A further row may only tell of another tenant, or of another tariff.
        var differing = row.cells.filter { $0.key != "id" && first[$0.key] != $0.value }.keys.sorted()
        for (subject, since) in [("account", MeterChange.Key.accountFrom), ("tariff", .tariffFrom)]
        where row[since.sheetKey] != first[since.sheetKey] && !differing.isEmpty {
            differing.removeAll { $0.hasPrefix(subject) || Self.detailsByKey[$0] == nil }
            if row[since.sheetKey] == nil, row[subject] != nil || since == .accountFrom {
                details.texts[since] = "start"
            }
        }
        guard differing.isEmpty else { throw Refusal("the id \(code.quoted) is also in row \(first.number)") }
        meters[index] = try details.applied(to: meters[index], in: catalog)
    }

    private mutating func details(in row: Sheet.Row) -> MeterChange {
        var details = common
        details.numberKeys = Set(row.numberKeys.compactMap { Self.detailsByKey[$0] })
        let cells = row.cells.compactMap { key, text in columns[key].map { (key: key, text: text, column: $0) } }
        for (key, text, column) in cells.sorted(by: { $0.column.position < $1.column.position }) where key != "id" {
            let own = Meter.Column(name: column.heading, value: text)
            if layout.ownKeys.contains(key) {
                details.extras.append(own)
            } else if let detail = Self.detailsByKey[key], !isOwnColumn(detail, text: text, in: row, details: details) {
                details.texts[detail] = text
                if detail == .tariff, layout.keepsTariffAsOwn { details.extras.append(own) }
            } else if let detail = MeterColumns.accountDetails[key], let account = row["account"] {
                note(detail, text, of: account)
            } else if key != MeterColumns.lastReading, key != MeterColumns.lastReadingOn {
                details.extras.append(own)
            }
        }
        return details
    }

    private mutating func note(_ detail: String, _ text: String, of name: String) {
        var change = accounts[Account.key(name)] ?? AccountChange(name: name)
        if let earlier = change.columns.first(where: { $0.name == detail }) {
            if earlier.value != text {
                conflicts.append("\(name.quoted) has more than one \(detail); the first was taken")
            }
            return
        }
        change.columns.append(Meter.Column(name: detail, value: text))
        accounts[Account.key(name)] = change
    }

    /// A register may well have a tolerance that says "±2 %", or a unit that says "Flat 12".
    private func isOwnColumn(_ key: MeterChange.Key, text: String, in row: Sheet.Row, details: MeterChange) -> Bool {
        if key == .tolerance { return (try? details.tolerance(text)) == nil }
        if key == .reversible { return (try? MeterChange.answer(text)) == nil }
        guard MeterChange.Key.format.contains(key) else { return false }
        let known = row["id"].flatMap(catalog.register.find)
        if row["template"] != nil || known.map({ catalog.lacksTemplate($0.currentDevice) }) == false { return true }
        return key == .unit && UnitSymbol.quantity(of: text) == nil
    }

    private mutating func noteDates(in details: MeterChange, row: Int) {
        guard !isDateOrderGiven else { return }
        for text in [details.texts[.accountFrom], details.texts[.retiredOn], details.texts[.tariffFrom]].compactMap({
            $0
        }) {
            if let date = try? details.date(text) { guesses.note(date: text, takenAs: date, row: row) }
        }
    }
}

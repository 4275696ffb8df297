import ReadoutCore

/// Turns a sheet into meters, as they are once its rows have been applied to the register.
struct MeterSheet {
    private static let aliases = ["meterid": "id", "serialnumber": "serial", "serialno": "serial"]
    private static let detailsByKey = Dictionary(
        uniqueKeysWithValues: MeterChange.Key.allCases.map { (Sheet.key(for: $0.rawValue), $0) })

    /// Of the rows that can be taken.
    private(set) var meters: [Meter] = []
    /// What is wrong with the others.
    private(set) var problems = Problems()
    var warnings: [String] { nearMisses + guesses.warnings }

    private let catalog: Catalog
    private let isDateOrderGiven: Bool
    private let columns: [String: (position: Int, heading: String)]
    private let nearMisses: [String]
    /// What holds for every row.
    private var common = MeterChange()
    private var guesses = ImportGuesses()
    /// By the meter's id in lower case.
    private var firstRows: [String: (index: Int, row: Sheet.Row)] = [:]
    private var serials = SerialIndex()

    init(_ bytes: some Collection<UInt8>, options: ImportOptions, catalog: Catalog) throws {
        (self.catalog, isDateOrderGiven) = (catalog, options.dateOrder != nil)
        let names = ["id"] + MeterChange.Key.allCases.map(\.rawValue)
        let headings = try Headings(names, aliases: Self.aliases, options: options)
        let sheet = try Sheet(bytes, required: ["id"], aliases: headings.aliases) { row in
            let namesTemplate = row["template"].flatMap { try? catalog.template(named: $0) } != nil
            return namesTemplate || row["id"].flatMap(catalog.register.find) != nil
        }
        try headings.checkMappedColumnsExist(in: sheet)
        columns = Dictionary(uniqueKeysWithValues: sheet.columns.enumerated().map { ($1.key, ($0, $1.heading)) })
        nearMisses = headings.nearMisses(in: sheet, fate: "was kept as a column of your own")
        common.mayBeOutdated = true
        common.likelyMark = sheet.likelyMark
        common.dateOrder =
            options.dateOrder ?? WrittenTime.order(provenBy: sheet.values(in: ["accountfrom", "retiredon"]))
        common.decimalMark =
            options.decimalMark ?? WrittenNumber.mark(provenBy: sheet.values(in: ["multiplier", "maxperday"]))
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
        // A further row may only tell of another tenant.
        let differing = row.cells.filter { $0.key != "id" && first[$0.key] != $0.value }.keys
        let isAboutTenant = differing.allSatisfy { $0.hasPrefix("account") || Self.detailsByKey[$0] == nil }
        let isOtherTenancy = isAboutTenant && row["accountfrom"] != first["accountfrom"]
        guard differing.isEmpty || isOtherTenancy else {
            throw Refusal("the id \(code.quoted) is also in row \(first.number)")
        }
        if isOtherTenancy, !differing.isEmpty, row["accountfrom"] == nil { details.texts[.accountFrom] = "start" }
        meters[index] = try details.applied(to: meters[index], in: catalog)
    }

    private func details(in row: Sheet.Row) -> MeterChange {
        var details = common
        let cells = row.cells.compactMap { key, text in columns[key].map { (key: key, text: text, column: $0) } }
        for (key, text, column) in cells.sorted(by: { $0.column.position < $1.column.position }) where key != "id" {
            if let detail = Self.detailsByKey[key], !isOwnColumn(detail, text: text, in: row) {
                details.texts[detail] = text
            } else {
                details.extras.append(Meter.Column(name: column.heading, value: text))
            }
        }
        return details
    }

    /// A register may well have a tolerance that says "±2 %", or a unit that says "Flat 12".
    private func isOwnColumn(_ key: MeterChange.Key, text: String, in row: Sheet.Row) -> Bool {
        if key == .tolerance { return (try? common.tolerance(text)) == nil }
        if key == .reversible { return (try? MeterChange.answer(text)) == nil }
        guard MeterChange.Key.format.contains(key) else { return false }
        let known = row["id"].flatMap(catalog.register.find)
        if row["template"] != nil || known.map({ catalog.lacksTemplate($0.currentDevice) }) == false { return true }
        return key == .unit && UnitSymbol.quantity(of: text) == nil
    }

    private mutating func noteDates(in details: MeterChange, row: Int) {
        guard !isDateOrderGiven else { return }
        for text in [details.texts[.accountFrom], details.texts[.retiredOn]].compactMap({ $0 }) {
            if let date = try? details.date(text) { guesses.note(date: text, takenAs: date, row: row) }
        }
    }
}

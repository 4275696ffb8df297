import ReadoutCore

/// Turns a sheet into what it says of each meter, of their accounts and of their readings.
struct MeterSheet {
    private static let detailsByKey = Dictionary(
        uniqueKeysWithValues: MeterChange.Key.allCases.map { ($0.sheetKey, $0) })
    private static let termKeys: Set<MeterChange.Key> = [.account, .accountFrom, .tariff, .tariffFrom]

    /// Of the rows that can be taken.
    private(set) var meters: [ListedMeter] = []
    /// The same rows in the columns of a list of readings.
    private(set) var readings: [Sheet.Row] = []
    /// What is wrong with the others.
    private(set) var problems = Problems()
    /// What its rows say of their accounts, by `Account.key`.
    private(set) var accounts: [String: AccountChange] = [:]
    let style: CellStyle
    var warnings: [Phrase] { layout.warnings + conflicts.distinct }

    private let catalog: Catalog
    private let layout: MeterColumns
    private let columns: [String: (position: Int, heading: String)]
    private var conflicts: [Phrase] = []
    /// By the meter's id in lower case.
    private var firstRows: [String: (index: Int, row: Sheet.Row)] = [:]

    init(_ layout: MeterColumns, options: ImportOptions, catalog: Catalog) throws {
        self.layout = layout
        self.catalog = catalog
        let sheet = layout.sheet
        columns = Dictionary(uniqueKeysWithValues: sheet.columns.enumerated().map { ($1.key, ($0, $1.heading)) })
        let dates = [
            "accountfrom", "retiredon", "tarifffrom", "multiplierfrom", MeterColumns.replacedOn,
            MeterColumns.lastReadingOn, ReadingHeadings.previousDate,
        ]
        let numbers = [
            "multiplier", "maxperday", MeterColumns.lastReading, ReadingHeadings.previous,
            MeterColumns.oldDeviceReading,
            MeterColumns.newDeviceReading,
        ]
        style = try CellStyle(
            of: sheet, numbers: numbers.filter { !layout.ownKeys.contains($0) },
            dates: dates.filter { !layout.ownKeys.contains($0) }, options: options)
        var problems = Problems()
        try problems.collect { try sheet.forEachRow { try take($0) } }
        try problems.collect { try shareMovesWithinFlats() }
        self.problems = problems
    }

    /// A tenant moves into a flat once, so one of its rows may give the day for all.
    private mutating func shareMovesWithinFlats() throws {
        let byFlat = Dictionary(grouping: meters.indices) { (index: Int) -> Flat.Key? in
            let texts = meters[index].details.texts
            let known = catalog.register.find(meters[index].code)?.terms
            return (texts[.flat] ?? known?.flat).map {
                Flat.Key(building: texts[.building] ?? known?.building, name: $0)
            }
        }
        var problems = Problems()
        for indices in byFlat.filter({ $0.key != nil }).values.sorted(by: { $0[0] < $1[0] }) {
            var moves: [String?: (row: Int, terms: [Term])] = [:]
            for meter in indices.map({ meters[$0] }) {
                for (name, terms) in Dictionary(grouping: meter.facts.accounts.filter(\.isDated), by: \.accountKey) {
                    guard let first = moves[name] else {
                        moves[name] = (meter.rowNumber, terms)
                        continue
                    }
                    guard first.terms.last?.since != terms.last?.since else { continue }
                    let cause =
                        Phrase(cause: "moves-differ", ["row": first.row])
                    problems.add(Refusal(cause).at(row: meter.rowNumber))
                }
            }
            for index in indices {
                guard case let own = meters[index].facts.accounts, own.count == 1, !own[0].isDated else { continue }
                meters[index].facts.accounts = moves[own[0].accountKey]?.terms.suffix(1) ?? own
            }
        }
        try problems.refuseIfAny()
    }

    private mutating func take(_ row: Sheet.Row) throws {
        guard let id = row["id"] else { throw Refusal(cause: "row-without-id") }
        let (code, register) = meterAndRegister(of: id, in: row)
        let known = catalog.register.find(code)
        let identity = (known?.code ?? code).lowercased()
        let first = firstRows[identity]
        var listed: ListedMeter
        if let first {
            try checkIsFurtherRow(row, after: first.row, of: code, namesRegister: register != nil)
            listed = meters[first.index]
        } else {
            let details = details(in: row, namesRegister: register != nil)
            // So that a wrong file is refused at its first rows, with all that is wrong in them.
            _ = try known.map { try details.applied(to: $0, in: catalog) } ?? details.newMeter(code: code, in: catalog)
            listed = ListedMeter(code: code, rowNumber: row.number, details: details)
            listed.facts.serial = row["serial"]
            _ = listed.details.removeMultiplier()
        }
        try addMultiplier(in: row, to: &listed)
        try addTerms(in: row, to: &listed)
        try addReplacement(in: row, register: register, to: &listed)
        if let first {
            meters[first.index] = listed
        } else {
            firstRows[identity] = (meters.count, row)
            meters.append(listed)
        }
        try noteAccountDetails(in: row)
        var reading = row.excerpt(MeterColumns.readingKeys.filter { !layout.ownKeys.contains($0.key) })
        guard !reading.cells.isEmpty else { return }
        reading.cells["meter"] = code
        reading.cells["field"] = register
        readings.append(reading)
    }

    /// A row is about one register if a column or the end of its id names a counter of the meter's template.
    private func meterAndRegister(of id: String, in row: Sheet.Row) -> (code: String, register: String?) {
        var candidates: [(meter: String, word: String)] = row[MeterColumns.register].map { [(id, $0)] } ?? []
        if catalog.register.find(id) == nil { candidates = RegisterName.splits(of: id) + candidates }
        for (code, word) in candidates {
            let name = row["template"] ?? firstRows[code.lowercased()]?.row["template"]
            let named = name.flatMap { try? catalog.template(named: $0) }
            let fields = named?.current.fields ?? catalog.register.find(code).map(catalog.series)?.fields
            if let counter = RegisterName.counter(word, among: fields ?? []) {
                return (code, counter.name)
            }
        }
        return (id, nil)
    }

    /// A further row may only tell of another tenant, tariff, multiplier or register.
    private func checkIsFurtherRow(_ row: Sheet.Row, after first: Sheet.Row, of code: String, namesRegister: Bool)
        throws
    {
        var differing = row.cells.filter { $0.key != "id" && first[$0.key] != $0.value }.keys.sorted()
        let isOtherRegister = row["id"] != first["id"] || row[MeterColumns.register] != first[MeterColumns.register]
        if isOtherRegister, namesRegister {
            differing.removeAll { Self.detailsByKey[$0] == nil }
        } else if differing.contains(MeterColumns.register) {
            throw Refusal(cause: "registers-need-template", ["meter": code])
        }
        for subject in ["account", "tariff", "multiplier"] where row[subject + "from"] != first[subject + "from"] {
            differing.removeAll { $0.hasPrefix(subject) || Self.detailsByKey[$0] == nil }
        }
        guard let key = differing.first else { return }
        let heading = columns[key]?.heading ?? key
        throw Refusal(cause: "meter-listed-twice", ["meter": code, "row": first.number, "heading": heading])
    }

    private func addTerms(in row: Sheet.Row, to listed: inout ListedMeter) throws {
        for key in [MeterChange.Key.account, .tariff] where row[key.sheetKey]?.count ?? 0 > MeterChange.longestText {
            throw Refusal(cause: "text-too-long", ["most": MeterChange.longestText]).at(key.rawValue)
        }
        if let account = try Term(in: row, name: "account", since: "account_from", style: style),
            !listed.facts.accounts.contains(account)
        {
            listed.facts.accounts.append(account)
        }
        if let tariff = try Term(in: row, name: "tariff", since: "tariff_from", style: style),
            !listed.facts.tariffs.contains(tariff)
        {
            guard tariff.name != nil else { throw Refusal(cause: "date-without-tariff") }
            listed.facts.tariffs.append(tariff)
        }
    }

    private func addMultiplier(in row: Sheet.Row, to listed: inout ListedMeter) throws {
        var details = details(in: row, namesRegister: true)
        let multiplier = details.removeMultiplier()
        guard try multiplier.multiplierDay() == nil else { return listed.datedMultipliers.append(multiplier) }
        listed.details.texts.merge(multiplier.texts) { first, _ in first }
        listed.details.numberKeys.formUnion(multiplier.numberKeys.intersection([.multiplier]))
        listed.facts.multiplier = try listed.facts.multiplier ?? style.number("multiplier", in: row)
    }

    private func addReplacement(in row: Sheet.Row, register: String?, to listed: inout ListedMeter) throws {
        listed.replacementCells += MeterColumns.replacementKeys.compactMap { ownColumn($0, in: row) }
        guard let text = row[MeterColumns.replacedOn], !layout.ownKeys.contains(MeterColumns.replacedOn) else { return }
        let day = try Refusal.at("replaced_on") { try style.date(text) }
        var exchange = listed.facts.replacement ?? ListedMeter.Exchange(day: day)
        exchange.closing[register ?? ""] = try style.number(MeterColumns.oldDeviceReading, in: row)
        exchange.opening[register ?? ""] = try style.number(MeterColumns.newDeviceReading, in: row)
        listed.facts.replacement = exchange
    }

    private func ownColumn(_ key: String, in row: Sheet.Row) -> Meter.Column? {
        guard let heading = columns[key]?.heading, let text = row[key] else { return nil }
        return Meter.Column(name: heading, value: text)
    }

    private func details(in row: Sheet.Row, namesRegister: Bool) -> MeterChange {
        var details = MeterChange()
        details.dateOrder = style.dateOrder
        details.decimalMark = style.decimalMark
        details.likelyMark = style.likelyMark
        details.numberKeys = Set(row.numberKeys.compactMap { Self.detailsByKey[$0] })
        let cells = row.cells.compactMap { key, text in columns[key].map { (key: key, text: text, column: $0) } }
        for (key, text, column) in cells.sorted(by: { $0.column.position < $1.column.position }) where key != "id" {
            let isOwn = key == MeterColumns.register ? !namesRegister : isOwnColumn(key, in: row, details: details)
            // An empty value removes the copy that an import kept before the heading was understood.
            details.extras.append(Meter.Column(name: column.heading, value: isOwn ? text : ""))
            if !isOwn, let detail = Self.detailsByKey[key], !Self.termKeys.contains(detail) {
                details.texts[detail] = text
            }
        }
        return details
    }

    /// A register may well have a tolerance that says "±2 %", or a unit that says "Flat 12".
    private func isOwnColumn(_ key: String, in row: Sheet.Row, details: MeterChange) -> Bool {
        guard !layout.ownKeys.contains(key), let text = row[key] else { return true }
        if MeterColumns.accountDetails[key] != nil { return row["account"] == nil }
        guard let detail = Self.detailsByKey[key] else {
            return MeterColumns.readingKeys[key] == nil && !MeterColumns.replacementKeys.contains(key)
        }
        if detail == .tolerance { return (try? details.tolerance(text)) == nil }
        if detail == .reversible { return (try? MeterChange.answer(text)) == nil }
        guard MeterChange.Key.format.contains(detail) else { return false }
        let known = row["id"].flatMap(catalog.register.find)
        if row["template"] != nil || known.map({ catalog.lacksTemplate($0.currentDevice) }) == false { return true }
        return detail == .unit && UnitSymbol.quantity(of: text) == nil
    }

    private mutating func noteAccountDetails(in row: Sheet.Row) throws {
        guard let name = row["account"] else { return }
        for (key, detail) in MeterColumns.accountDetails.sorted(by: { $0.key < $1.key }) {
            guard let text = row[key] else { continue }
            var change = accounts[Account.key(name)] ?? AccountChange(name: name)
            if let earlier = change.columns.first(where: { $0.name == detail }) {
                guard earlier.value.lowercased() != text.lowercased() else { continue }
                guard detail == "phone" else {
                    throw Refusal(cause: "account-details-differ", ["account": name, "detail": detail])
                }
                conflicts.append(Phrase("warning.details-differ", ["account": name, "detail": detail]))
                continue
            }
            change.columns.append(Meter.Column(name: detail, value: text))
            accounts[Account.key(name)] = change
        }
    }
}

extension Term {
    fileprivate var accountKey: String? { name.map(Account.key) }
}

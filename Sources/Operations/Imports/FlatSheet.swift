import ReadoutCore

/// Turns a sheet into flats, as they are once its rows have been applied to the known ones.
struct FlatSheet {
    /// What one row says.
    private struct Entry {
        let number: Int
        let area: ExactDecimal?
        let persons: Int?
        /// Nil if it has neither a tenant nor a date.
        let tenant: Term?
    }

    private static let everyday: KeyValuePairs<String, [String]> = [
        "building": ["House", "Block", "Property", "Dům", "Budova", "Objekt"],
        "flat": [
            "Flat no", "Flat number", "Flat #", "Apartment", "Apartment no", "Apt", "Unit", "Unit no", "Byt",
            "Číslo bytu", "Jednotka",
        ],
        "area": [
            "Floor area", "Living area", "Size", "m2", "m²", "Area m2", "Area m²", "Area (m2)", "Area (m²)", "Plocha",
            "Plocha m2", "Plocha (m2)", "Plocha (m²)", "Podlahová plocha", "Výměra",
        ],
        "persons": [
            "People", "Occupants", "Residents", "No of persons", "Number of persons", "Osoby", "Osob", "Počet osob",
        ],
        "account": ["Tenant", "Tenant name", "Resident", "Occupant", "Name", "Nájemce", "Nájemník", "Odběratel"],
        "account_from": [
            "Moved in", "Move-in date", "Tenant since", "Tenant from", "Since", "Nájemce od", "Nastěhování",
        ],
    ]

    private(set) var flats: Flats
    private(set) var summary = ImportSummary()
    /// What the rows say, to be compared with at the next import.
    private(set) var listedTenants: [Flat.Key: [Term]] = [:]

    init(_ file: ImportFile, options: ImportOptions, known: Flats, listedBefore: (Flat.Key) throws -> [Term]) throws {
        var headings = try Headings(
            Self.everyday.map(\.key), required: ["flat"], everyday: Self.everyday, options: options)
        headings.vocabulary.nameKeys = ["building", "flat", "account"]
        var (sheet, sheetWarnings) = try file.sheet(with: headings)
        let names = Set(known.all.map(\.key.name))
        let remarks = sheet.leaveOutRemarks(subject: "flat", needsMore: false) {
            names.contains($0["flat"]?.lowercased() ?? "")
        }
        sheetWarnings += remarks.warningOfRemarks
        flats = known
        summary.columns = headings.uses(in: sheet, fate: .leftOut)
        let vital: Set<String> = ["building", "account_from"]
        summary.warnings = try sheetWarnings + headings.nearMisses(in: sheet, fate: .leftOut, vital: vital)
        let style = try CellStyle(of: sheet, numbers: ["area"], dates: ["accountfrom"], options: options)
        var listed: [Flat] = []
        var entries: [Flat.Key: [Entry]] = [:]
        try sheet.forEachRow { row in
            guard let name = try row["flat"].map(Flat.check) else { throw Refusal(cause: "row-without-flat") }
            let building = try row["building"].map(Flat.check)
            let flat = try known.find(name, in: building) ?? Flat(building: building, name: name)
            if entries[flat.key] == nil { listed.append(flat) }
            entries[flat.key, default: []].append(try Self.entry(in: row, style: style))
        }
        var problems = Problems()
        for flat in listed {
            try problems.collect { try take(entries[flat.key] ?? [], for: flat, listedBefore: listedBefore(flat.key)) }
        }
        try problems.refuseIfAny()
    }

    private static func entry(in row: Sheet.Row, style: CellStyle) throws -> Entry {
        let area = try Refusal.at("area") {
            try row["area"].map { text in
                let number = text.replacing(/\s*m[2²]$/, with: "")
                let mark = style.mark(of: "area", in: row)
                return try Flat.check(area: WrittenNumber.parse(number, mark: mark, likely: [style.likelyMark]))
            }
        }
        let persons = try Refusal.at("persons") { try row["persons"].map(Flat.persons) }
        _ = try row["account"].map(Account.check)
        let tenant = try Term(in: row, name: "account", since: "account_from", style: style)
        return Entry(number: row.number, area: area, persons: persons, tenant: tenant)
    }

    /// A flat has a row for each of its tenants.
    private mutating func take(_ entries: [Entry], for old: Flat, listedBefore: [Term]) throws {
        var flat = old
        for (index, entry) in entries.enumerated() {
            guard let other = entries[..<index].first(where: { Self.contradict($0, entry) }) else { continue }
            try Refusal.at(row: entry.number) {
                throw Refusal(cause: "flat-listed-twice", ["flat": flat.title, "row": other.number])
            }
        }
        flat.area = entries.compactMap(\.area).first ?? flat.area
        let tenants = entries.compactMap(\.tenant)
        let edit = try Refusal.at(row: entries[0].number) {
            try TenantEdit(
                of: old.title, stored: old.tenancies, listed: tenants, listedBefore: listedBefore, isPastSettled: false)
        }
        flat.setTenancies(edit.tenancies)
        if !tenants.isEmpty, tenants != listedBefore { listedTenants[flat.key] = tenants }
        for entry in entries {
            if let tenant = entry.tenant, edit.outdated.contains(tenant) {
                summary.noteOutdated(Phrase("cell.tenant", ["tenant": tenant.label]), of: flat.title, row: entry.number)
                continue
            }
            guard let persons = entry.persons else { continue }
            let move = flat.tenancies.last { entry.tenant == nil || $0.isOfAccount(entry.tenant?.name) }
            let day = entry.tenant?.since ?? move?.since
            if flat.persons(on: day ?? .earliest) != persons { flat.setPersons(persons, since: day) }
        }
        summary.note("flat", flat.title, from: flats[flat.key]?.details, to: flat.details)
        flats[flat.key] = flat
    }

    private static func contradict(_ one: Entry, _ other: Entry) -> Bool {
        if let area = one.area, area != other.area ?? area { return true }
        guard one.tenant?.since == other.tenant?.since else { return false }
        return one.tenant != other.tenant || one.persons != other.persons
    }
}

extension Flat {
    fileprivate var details: ImportSummary.Details {
        func dated(_ text: String, _ day: CivilDate?) -> String { text + (day.map { " from \($0)" } ?? "") }
        let tenants = tenancies.map { dated($0.account ?? "nobody", $0.since) }
        let persons = households.map { dated("\($0.persons)", $0.since) }
        let all: [(name: String, text: String)] = [
            ("area", area?.trimmed().description ?? ""), ("persons", persons.joined(separator: "; ")),
            ("account", tenants.joined(separator: "; ")),
        ]
        return all.filter { !$0.text.isEmpty }
    }
}

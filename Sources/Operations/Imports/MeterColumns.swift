import ReadoutCore

/// Settles what each column of a list of meters is. A column whose values do not fit its heading is the user's own.
struct MeterColumns {
    static let lastReading = "lastreading"
    static let lastReadingOn = "lastreadingon"
    static let replacedOn = "replacedon"
    static let oldDeviceReading = "olddevicereading"
    static let newDeviceReading = "newdevicereading"
    static let register = "field"
    /// By column key: the details that belong to the row's account, and not to its meter.
    static let accountDetails = ["accountaddress": "address", "accountemail": "email", "accountphone": "phone"]
    /// By column key: what the column would be in a list of readings.
    static let readingKeys = [
        lastReading: "value", lastReadingOn: "takenat", ReadingHeadings.previous: ReadingHeadings.previous,
        ReadingHeadings.previousDate: ReadingHeadings.previousDate,
    ]
    static let replacementKeys = [replacedOn, oldDeviceReading, newDeviceReading]

    private static let otherNames = [
        "last_reading", "last_reading_on", "field", "replaced_on", "old_device_reading", "new_device_reading",
        "account_address", "account_email", "account_phone",
    ]
    private static let detailNames: [String] = MeterChange.Key.allCases.map(\.rawValue)
    private static let names: [String] = ["id"] + detailNames + otherNames + ReadingHeadings.names
    private static let aliases = ["meterid": "id", "serialnumber": "serial", "serialno": "serial"]
    /// `ReadingHeadings` has those of readings and their dates.
    private static let everyday: KeyValuePairs<String, [String]> = [
        "id": ["Meter", "Meter name", "Meter no", "Meter number", "Meter #", "Měřidlo", "Číslo měřidla"],
        "serial": ["Serial #", "S/N", "Meter serial", "Meter no", "Meter number", "Výrobní číslo", "Číslo měřidla"],
        "account": ["Tenant", "Tenant name", "Resident", "Occupant", "Customer", "Nájemce", "Nájemník", "Odběratel"],
        "account_from": [
            "Moved in", "Move in", "Move-in date", "Moved in on", "Date moved in", "Tenant since", "Tenant from",
            "Tenancy start", "Lease start", "Nájemce od", "Nájem od", "Nastěhování",
        ],
        "medium": ["Type", "Meter type", "Utility", "Kind", "Typ", "Druh", "Médium"],
        "building": ["House", "Property", "Block", "Building name", "Dům", "Budova", "Objekt"],
        "flat": [
            "Flat no", "Flat number", "Flat #", "Apartment", "Apartment no", "Apartment number", "Apt", "Apt no",
            "Unit no",
            "Unit number", "Byt", "Číslo bytu", "Bytová jednotka",
        ],
        "location": ["Room", "Place", "Umístění", "Místnost"],
        "multiplier": [
            "Factor", "Meter factor", "Multiplying factor", "CT ratio", "Násobitel", "Rating factor", "Koeficient",
        ],
        "resets_on": ["Reset day", "Yearly reset", "Den nulování"],
        "calibrated_until": [
            "Calibration valid until", "Calibration due", "Calibration ends", "Verified until", "Platnost ověření",
            "Ověření do", "Cejch do", "Platnost cejchu",
        ],
        "tariff": ["Tarif", "Sazba"],
        "tariff_from": ["Tariff since", "Tarif od", "Sazba od"],
        "parent": ["Main meter", "Parent meter", "Hlavní měřidlo"],
        "field": ["Register", "Registr"],
        "replaced_on": ["Replaced", "Date replaced", "Replacement date", "Installed on", "Installed", "Datum výměny"],
        "old_device_reading": [
            "Old meter reading", "Old meter final reading", "Removal reading", "Stav při demontáži",
        ],
        "new_device_reading": [
            "New meter reading", "New meter start reading", "Installation reading", "Stav při montáži",
        ],
        "account_address": ["Tenant address", "Billing address", "Address", "Adresa"],
        "account_email": ["Tenant e-mail", "E-mail", "E-mail address"],
        "account_phone": ["Tenant phone", "Phone", "Telephone", "Telefon"],
    ]

    let sheet: Sheet
    /// The keys of the columns that have a known heading, but are the user's own all the same.
    private(set) var ownKeys: Set<String> = []
    private(set) var warnings: [Phrase]
    private let headings: Headings

    init(of file: ImportFile, options: ImportOptions, catalog: Catalog) throws {
        var headings = try Headings(
            Self.names, required: ["id"], aliases: Self.aliases, everyday: Self.everyday, options: options)
        let readings = ReadingHeadings(value: Self.lastReading, date: Self.lastReadingOn, settled: headings.settled)
        headings.vocabulary.refine = readings.refine
        headings.vocabulary.nameKeys = [
            "id", "serial", "building", "flat", "account", "tariff", "parent", "location", "accountphone",
        ]
        self.headings = headings
        func isKnown(_ row: Sheet.Row) -> Bool {
            let namesTemplate = row["template"].flatMap { try? catalog.template(named: $0) } != nil
            return namesTemplate || row["id"].flatMap(catalog.register.find) != nil
        }
        var (sheet, warnings) = try file.sheet(with: headings, looksLikeRow: isKnown)
        let parents = Set(sheet.values(in: ["parent"]).map { $0.lowercased() })
        let remarks = sheet.leaveOutRemarks(subject: "id", needsMore: false) { row in
            guard let code = row["id"] else { return false }
            return isKnown(row) || parents.contains(code.lowercased()) || row["serial"] != nil && row.cells.count > 2
        }
        try readings.check(sheet, dateName: "last_reading_on")
        warnings += remarks.warningOfRemarks
        let vital: Set<String> = ["multiplier", "multiplier_from", "account_from", "tariff_from"]
        warnings += try headings.nearMisses(in: sheet, fate: .kept, vital: vital)
        self.sheet = sheet
        self.warnings = warnings
        disownUnfitColumns(catalog: catalog)
    }

    var uses: [(heading: String, use: String)] { headings.uses(in: sheet, spare: ownKeys, fate: .kept) }

    private mutating func disownUnfitColumns(catalog: Catalog) {
        if sheet.columns.contains(where: { $0.key == "medium" && headings.isEveryday($0) }) {
            disown("medium", unlessOneIs: Phrase("sort.medium")) { Medium(written: $0) != nil }
        }
        let codes = sheet.has("parent") ? Set(sheet.values(in: ["id"]).map { $0.lowercased() }) : []
        disown("parent", unlessOneIs: Phrase("sort.meter")) {
            codes.contains($0.lowercased()) || catalog.register.find($0) != nil
        }
        disown("share", unlessOneIs: Phrase("sort.choice", ["choices": Sharing.choices])) {
            (try? MeterChange.sharing($0)) != nil
        }
        disown(Self.replacedOn, unlessOneIs: Phrase("sort.date")) { text in
            WrittenTime.DateOrder.allCases.contains { (try? CivilDate(parsing: text, order: $0)) != nil }
        }
        let dates = [
            (Self.lastReading, Self.lastReadingOn, "last_reading_on"),
            (ReadingHeadings.previous, ReadingHeadings.previousDate, "previous_reading_on"),
        ]
        for (value, date, name) in dates {
            if !sheet.has(value) { ownKeys.insert(date) }
            if !sheet.has(date) { disown(value, since: Phrase("unfit.undated", ["column": name])) }
        }
    }

    /// If only some values do not fit, those are mistakes, and their rows are refused.
    private mutating func disown(_ key: String, unlessOneIs kind: Phrase, fits: (String) -> Bool) {
        let values = sheet.values(in: [key])
        if !values.isEmpty, !values.contains(where: fits) { disown(key, since: Phrase("unfit.values", ["sort": kind])) }
    }

    private mutating func disown(_ key: String, since reason: Phrase) {
        guard let heading = sheet.heading(of: key) else { return }
        ownKeys.insert(key)
        warnings.append(Phrase("warning.column-is-kept", ["heading": heading, "reason": reason]))
    }
}

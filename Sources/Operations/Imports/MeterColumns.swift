import ReadoutCore

/// Settles what each column of a list of meters is. A column whose values do not fit its heading is the user's own.
struct MeterColumns {
    static let (lastReading, lastReadingOn) = ("lastreading", "lastreadingon")
    /// By column key: the details that belong to the row's account, and not to its meter.
    static let accountDetails = ["accountaddress": "address", "accountemail": "email", "accountphone": "phone"]

    private static let names =
        ["id"] + MeterChange.Key.allCases.map(\.rawValue)
        + ["last_reading", "last_reading_on", "account_address", "account_email", "account_phone"]
    private static let aliases = ["meterid": "id", "serialnumber": "serial", "serialno": "serial"]
    private static let everyday: KeyValuePairs<String, [String]> = [
        "id": ["Meter", "Meter name", "Meter no", "Meter number", "Meter #", "Měřidlo", "Číslo měřidla"],
        "serial": ["Serial #", "S/N", "Meter serial", "Meter no", "Meter number", "Výrobní číslo", "Číslo měřidla"],
        "account": ["Tenant", "Tenant name", "Resident", "Occupant", "Customer", "Nájemce", "Nájemník", "Odběratel"],
        "account_from": ["Moved in", "Move-in date", "Tenant since", "Tenant from", "Nájemce od"],
        "medium": ["Type", "Meter type", "Utility", "Kind", "Typ", "Druh", "Médium"],
        "location": ["Room", "Place", "Umístění", "Místnost"],
        "multiplier": ["Factor", "Násobitel"],
        "tariff": ["Tarif", "Sazba"],
        "parent": ["Main meter", "Parent meter", "Hlavní měřidlo"],
        "last_reading": ["Reading", "Previous reading", "Latest reading", "Meter reading", "Poslední stav", "Stav"],
        "last_reading_on": [
            "Read on", "Last read on", "Last reading date", "Reading date", "Date of reading", "Date read", "Date",
            "Datum odečtu", "Datum",
        ],
        "account_address": ["Tenant address", "Billing address", "Address", "Adresa"],
        "account_email": ["Tenant e-mail", "E-mail", "E-mail address"],
        "account_phone": ["Tenant phone", "Phone", "Telephone", "Telefon"],
    ]

    let sheet: Sheet
    /// The keys of the columns that have a known heading, but are the user's own all the same.
    private(set) var ownKeys: Set<String> = []
    private(set) var warnings: [String]
    /// Programs may rely on finding such a file's tariffs among its own columns, so it keeps them there too.
    let keepsTariffAsOwn: Bool
    private let headings: Headings

    init(of file: ImportFile, options: ImportOptions, catalog: Catalog) throws {
        let headings = try Headings(
            Self.names, required: ["id"], aliases: Self.aliases, everyday: Self.everyday, options: options)
        (sheet, warnings) = try file.sheet(with: headings) { row in
            let namesTemplate = row["template"].flatMap { try? catalog.template(named: $0) } != nil
            return namesTemplate || row["id"].flatMap(catalog.register.find) != nil
        }
        self.headings = headings
        keepsTariffAsOwn = file.isPlainText && !sheet.columns.contains(where: headings.isEveryday)
        warnings += headings.nearMisses(in: sheet, fate: "was kept as a column of your own")
        let codes = Set(sheet.values(in: ["id"]).map { $0.lowercased() })
        if sheet.columns.contains(where: { $0.key == "medium" && headings.isEveryday($0) }) {
            disown("medium", unlessOneIs: "a medium") { Medium(written: $0) != nil }
        }
        disown("parent", unlessOneIs: "a meter") { codes.contains($0.lowercased()) || catalog.register.find($0) != nil }
        disown("share", unlessOneIs: "one of \(Sharing.choices)") { (try? MeterChange.sharing($0)) != nil }
        if !has(Self.lastReading) { ownKeys.insert(Self.lastReadingOn) }
        if !has(Self.lastReadingOn) { disown(Self.lastReading, since: "no column last_reading_on gives its date") }
    }

    var uses: [(heading: String, use: String)] { headings.uses(in: sheet, spare: ownKeys, fate: "your own column") }

    /// In the columns of a list of readings. Nil if it has none.
    var lastReadings: Sheet? {
        guard has(Self.lastReading), has(Self.lastReadingOn) else { return nil }
        return sheet.excerpt(
            having: Self.lastReading,
            newKeys: ["id": "meter", Self.lastReading: "value", Self.lastReadingOn: "takenat"])
    }

    private func has(_ key: String) -> Bool { sheet.columns.contains { $0.key == key } }

    /// If only some values do not fit, those are mistakes, and their rows are refused.
    private mutating func disown(_ key: String, unlessOneIs kind: String, fits: (String) -> Bool) {
        let values = sheet.values(in: [key])
        if !values.isEmpty, !values.contains(where: fits) { disown(key, since: "none of its values is \(kind)") }
    }

    private mutating func disown(_ key: String, since reason: String) {
        guard let column = sheet.columns.first(where: { $0.key == key }) else { return }
        ownKeys.insert(key)
        warnings.append("the column \(column.heading.quoted) was kept as a column of your own, since \(reason)")
    }
}

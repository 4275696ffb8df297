import ReadoutCore
import Storage

/// Turns a sheet of past readings into one reading for each meter and time.
struct ReadingSheet {
    struct Entry {
        var reading: TypedReading
        let rowNumber: Int
        let source: ImportedRow
        let note: String?
        let isEstimate: Bool
        /// The record that an export says the row is.
        let recordID: RecordID?
    }

    /// Rows with the same key make one entry.
    private struct EntryKey: Hashable {
        let meterID: MeterID?
        let templateID: TemplateID
        let instant: Instant
        let record: String?
    }

    private typealias Value = (fieldID: FieldID, text: String, value: String)

    private static let aliases = [
        "date": "takenat", "datetime": "takenat", "timestamp": "takenat", "id": "meter", "meterid": "meter",
    ]
    private static let ownColumns = [
        "taken_at", "time", "meter", "template", "field", "value", "note", "status", "record", "file", "estimated",
    ]
    private static let everyday: KeyValuePairs<String, [String]> = [
        "meter": ["Meter name", "Meter no", "Meter number", "Meter #", "Měřidlo", "Číslo měřidla"],
        "taken_at": [
            "Read on", "Reading date", "Date of reading", "Date read", "last_reading_on", "Datum odečtu", "Datum",
        ],
        "value": ["Meter reading", "Current reading", "New reading", "Last reading", "Stav", "Odečet"],
    ]

    /// Of the rows that can be taken.
    private(set) var entries: [Entry] = []
    /// What is wrong with the others.
    private(set) var problems = Problems()
    private(set) var columns: [(heading: String, use: String)] = []
    var warnings: [String] { columnWarnings + guesses.warnings }

    private let sheet: Sheet
    private let catalog: Catalog
    private let subject: String?
    private let options: ImportOptions
    private let now: Instant
    private let mark: WrittenNumber.Mark?
    private let order: WrittenTime.DateOrder?
    private let keyByFieldID: [FieldID: String]
    /// A template's field may be called `time`, which then is no time of day.
    private let hasTimeField: Bool
    private var columnWarnings: [String] = []
    private var guesses = ImportGuesses()
    private var entryIndexByTime: [EntryKey: Int] = [:]

    /// `subject` is the meter or template of rows that name none.
    init(_ file: ImportFile, subject: String?, options: ImportOptions, catalog: Catalog, now: Instant) throws {
        let fieldNames = catalog.templates.flatMap(\.current.fields).map(\.name)
        var headings = try Headings(
            (Self.ownColumns + fieldNames).distinct, required: ["taken_at"], aliases: Self.aliases,
            everyday: Self.everyday, options: options)
        let valueKeys = ["value"] + fieldNames.map(Sheet.key)
        headings.vocabulary.isSelfSufficient = { keys in
            !keys.isDisjoint(with: valueKeys) && (subject != nil || !keys.isDisjoint(with: ["meter", "template"]))
        }
        // "Last reading" beside "Reading" is the one before, and no value of its row.
        headings.vocabulary.standIns = ["value": Set(valueKeys)]
        let (sheet, warnings) = try file.sheet(with: headings) { $0["takenat"].map(Self.isDate) ?? false }
        try self.init(sheet, subject: subject, options: options, catalog: catalog, now: now)
        let ignored = headings.unknown(in: sheet)
        columns = headings.uses(in: sheet, fate: "left out")
        columnWarnings =
            warnings + (ignored.isEmpty ? [] : ["these columns were not imported: " + ignored.joined(separator: ", ")])
            + headings.nearMisses(in: sheet, fate: "was left out")
    }

    init(_ sheet: Sheet, subject: String?, options: ImportOptions, catalog: Catalog, now: Instant) throws {
        (self.sheet, self.subject, self.options, self.catalog, self.now) = (sheet, subject, options, catalog, now)
        let fields = catalog.templates.flatMap(\.current.fields)
        keyByFieldID = Dictionary(uniqueKeysWithValues: fields.map { ($0.id, Sheet.key(for: $0.name)) })
        hasTimeField = keyByFieldID.values.contains("time")
        let numericKeys = ["value"] + fields.filter(\.field.isNumeric).map { Sheet.key(for: $0.name) }
        mark = options.decimalMark ?? sheet.mark(provenIn: numericKeys)
        order = options.dateOrder ?? WrittenTime.order(provenBy: sheet.values(in: ["takenat"]))
        var problems = Problems()
        try problems.collect { try sheet.forEachRow { try take($0) } }
        self.problems = problems
    }

    private static func isDate(_ text: String) -> Bool {
        WrittenTime.DateOrder.allCases.contains { (try? WrittenTime(text, order: $0)) != nil }
    }

    private mutating func take(_ row: Sheet.Row) throws {
        var problems = Problems()
        let time = try problems.collect { try writtenTime(of: row) }
        // Without its time, the rest of the row is still checked.
        let reading = try problems.collect { try emptyReading(of: row, at: time?.taken) }
        var values: [Value] = []
        if let reading { try problems.collect { values = try writtenValues(in: row, for: reading.fields) } }
        try problems.refuseIfAny()
        guard let time, let reading, !values.isEmpty else { return }

        // An export without offsets has two rows for some times of the night when the clocks go back.
        let record = row["field"] == nil ? row["record"] : nil
        let key = EntryKey(
            meterID: reading.meter?.id, templateID: reading.template.id, instant: reading.time.instant, record: record)
        let index = entryIndexByTime[key] ?? entries.count
        if index == entries.count {
            entryIndexByTime[key] = index
            let wording = ([time.text] + values.map(\.text)).joined(separator: "\n")
            let source = ImportedRow(
                meterID: reading.meter?.id, templateID: reading.template.id, time: time.taken.timestamp,
                hasOffset: time.hasOffset, wording: WrittenTime.dependsOnOrder(time.text) ? wording : nil)
            entries.append(
                Entry(
                    reading: reading, rowNumber: row.number, source: source, note: row["note"],
                    isEstimate: (try? row["estimated"].map(MeterChange.answer)) == true,
                    recordID: record.flatMap { Int($0) }.map(RecordID.init)))
        }
        for (fieldID, _, value) in values {
            if let earlier = entries[index].reading.values.updateValue(value, forKey: fieldID), earlier != value {
                throw Refusal(
                    "an earlier row gives \(earlier) for the same meter and time; add the time of day to both")
            }
        }
    }

    private mutating func writtenTime(of row: Sheet.Row) throws -> (taken: CaptureTime, text: String, hasOffset: Bool) {
        guard let date = row["takenat"] else { throw Refusal("it has no date") }
        let text = [date, hasTimeField ? nil : row["time"]].compactMap { $0 }.joined(separator: " ")
        let written = try WrittenTime(text, order: order)
        if options.dateOrder == nil { guesses.note(date: text, takenAs: written.date, row: row.number) }
        return (try CaptureTime(typed: written, as: text, zone: catalog.zone, now: now), text, written.offset != nil)
    }

    private func emptyReading(of row: Sheet.Row, at time: CaptureTime?) throws -> TypedReading {
        guard let name = row["meter"] ?? row["template"] ?? subject else {
            throw Refusal(.rowWithoutMeter)
        }
        let longAgo = CaptureTime(
            timestamp: Timestamp(instant: Instant(secondsSince1970: 0), offset: 0), source: .person)
        return try TypedReading(of: name, at: time ?? longAgo, in: catalog)
    }

    /// Empty for a row of an export whose values are all in a unit that their fields no longer have.
    private mutating func writtenValues(in row: Sheet.Row, for fields: [StoredField]) throws -> [Value] {
        var cells = fields.compactMap { field in
            keyByFieldID[field.id].flatMap { key in row[key].map { (field, key, $0) } }
        }
        if let value = row["value"], !fields.contains(where: { keyByFieldID[$0.id] == "value" }) {
            cells.append((try fields.field(named: row["field"] ?? ""), "value", value))
        }
        guard !cells.isEmpty || row.cells.keys.contains(where: ExportTable.isFormerColumn) else {
            throw Refusal("it has no value in a column named value or \(fields.map(\.name).joined(separator: " or "))")
        }
        var problems = Problems()
        let values = try cells.compactMap { field, key, text in
            try problems.collect {
                try field.writtenValue(text, mark: row.mark(of: key, otherwise: mark), likely: sheet.likelyMark)
            }
            .map { (field: field, text: text, value: $0) }
        }
        try problems.refuseIfAny()
        for (field, text, value) in values where mark == nil && field.field.isNumeric {
            guesses.note(number: text, takenAs: value, likely: sheet.likelyMark, row: row.number)
        }
        return values.map { ($0.field.id, $0.text, $0.value) }
    }
}

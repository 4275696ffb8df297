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
        /// It is the earlier of two readings in its row.
        let isPrevious: Bool
    }

    /// Rows with the same key make one entry.
    private struct EntryKey: Hashable {
        let meterID: MeterID?
        let typeID: DeviceTypeID
        let instant: Instant
        let record: String?
    }

    private static let mostSensorsNamed = 20

    private typealias Value = (fieldID: FieldID, text: String, value: String)

    private static let aliases = [
        "date": "takenat", "datetime": "takenat", "timestamp": "takenat", "id": "meter", "meterid": "meter",
    ]
    private static let ownColumns =
        ["taken_at", "time", "meter", "template", "field", "value", "note", "status", "record", "file", "estimated"]
        + ReadingHeadings.names + [SensorLog.sensor, "sensor_error"]
    /// `ReadingHeadings` has those of readings and their dates.
    private static let everyday: KeyValuePairs<String, [String]> = [
        "meter": ["Meter name", "Meter no", "Meter number", "Meter #", "Měřidlo", "Číslo měřidla"],
        "field": ["Register", "Registr"], SensorLog.sensor: ["entity_id"], "taken_at": ["last_changed"],
        "value": ["state"],
    ]

    /// Of the rows that can be taken.
    private(set) var entries: [Entry] = []
    /// What is wrong with the others.
    private(set) var problems = Problems()
    /// The rows that have no value.
    private(set) var skipped = 0
    private(set) var columns: [(heading: String, use: String)] = []
    private(set) var warnings: [Phrase] = []

    private let catalog: Catalog
    private let subject: String?
    private let now: Instant
    private let style: CellStyle
    private let keyByFieldID: [FieldID: String]
    /// A template's field may be called `time`, which then is no time of day.
    private let hasTimeField: Bool
    private var entryIndexByTime: [EntryKey: Int] = [:]

    /// `options.subject` is the meter or template of rows that name none.
    init(_ file: ImportFile, options: ImportOptions, catalog: Catalog, now: Instant) throws {
        let fields = catalog.deviceTypes.flatMap(\.fields)
        var headings = try Headings(
            (Self.ownColumns + fields.map(\.name)).distinct, required: ["taken_at"], aliases: Self.aliases,
            everyday: Self.everyday, options: options)
        let fieldKeys = Set(fields.map { Sheet.key(for: $0.name) })
        let readings = ReadingHeadings(
            value: "value", date: "takenat", otherValues: fieldKeys, settled: headings.settled)
        headings.vocabulary.refine = readings.refine
        headings.vocabulary.nameKeys = ["meter"]
        var (sheet, warnings) =
            try file.edgeDeviceLog().map { ($0, []) }
            ?? file.sheet(with: headings, mostRows: .max) { $0["takenat"].map(Self.isDate) ?? false }
        warnings +=
            sheet.leaveOutRemarks(subject: "takenat", needsMore: true) { row in
                row["takenat"].map(Self.isDate)
                    ?? (row.cells.count == 1 && row["meter"].flatMap(catalog.register.find) != nil)
            }.warningOfRemarks
        let sensor = try Self.sensor(in: sheet, options: options)

        var options = options
        if sheet.has(SensorLog.sensor) { options.decimalMark = options.decimalMark ?? sheet.markOfDelimiter }
        let numeric = fields.filter(\.field.isNumeric).map { Sheet.key(for: $0.name) }
        let style = try CellStyle(
            of: sheet, numbers: ["value", ReadingHeadings.previous] + numeric,
            dates: ["takenat", ReadingHeadings.previousDate], options: options)
        self.init(style: style, subject: options.subject, catalog: catalog, now: now)
        var problems = Problems()
        try problems.collect {
            try sheet.forEachRow { if sensor == nil || $0[SensorLog.sensor] == sensor { try take($0) } }
        }
        if entries.isEmpty, skipped > 0, !sheet.has("value"), !fieldKeys.contains(where: sheet.has) {
            throw Refusal(cause: "no-header-row", ["required": ["taken_at", "value"]])
        }
        self.problems = problems
        let undated: Set<String> = sheet.has(ReadingHeadings.previousDate) ? [] : [ReadingHeadings.previous]
        columns = headings.uses(in: sheet, spare: undated, fate: .leftOut)
        warnings += headings.warningOfLeftOutColumns(in: sheet)
        self.warnings = try warnings + headings.nearMisses(in: sheet, fate: .leftOut)
    }

    /// From rows that have the keys of a list of readings.
    init(_ rows: [Sheet.Row], style: CellStyle, catalog: Catalog, now: Instant) throws {
        self.init(style: style, subject: nil, catalog: catalog, now: now)
        var problems = Problems()
        for row in rows { try problems.collect { try Refusal.at(row: row.number) { try take(row) } } }
        self.problems = problems
    }

    private init(style: CellStyle, subject: String?, catalog: Catalog, now: Instant) {
        self.style = style
        self.subject = subject
        self.catalog = catalog
        self.now = now
        let fields = catalog.deviceTypes.flatMap(\.fields)
        keyByFieldID = Dictionary(uniqueKeysWithValues: fields.map { ($0.id, Sheet.key(for: $0.name)) })
        hasTimeField = keyByFieldID.values.contains("time")
    }

    /// The only one whose rows are wanted. Nil if all are.
    private static func sensor(in sheet: Sheet, options: ImportOptions) throws -> String? {
        let sensors = sheet.values(in: [SensorLog.sensor]).distinct
        let wouldBeMixed = sensors.count > 1 && options.subject != nil && !sheet.has("meter")
        guard options.sensor.map(sensors.contains) ?? !wouldBeMixed else {
            throw Refusal(cause: "needs-sensor", ["sensors": Array(sensors.prefix(mostSensorsNamed))])
        }
        return options.sensor
    }

    private static func isDate(_ text: String) -> Bool {
        WrittenTime.DateOrder.allCases.contains { (try? WrittenTime(text, order: $0)) != nil }
    }

    private mutating func take(_ row: Sheet.Row) throws {
        var current = row
        if row["meter"] != nil { nameRegister(in: &current) }
        var previousTime: Instant?
        if row[ReadingHeadings.previous] != nil, row[ReadingHeadings.previousDate] != nil {
            var keys = [ReadingHeadings.previous: "value", ReadingHeadings.previousDate: "takenat"]
            for key in ["meter", "template", "field"] { keys[key] = key }
            previousTime = try takeReading(in: current.excerpt(keys), isPrevious: true)
        }
        guard let time = try takeReading(in: current) else { return skipped += 1 }
        guard previousTime ?? time - 1 < time else {
            throw Refusal(cause: "readings-out-of-order")
        }
    }

    /// Takes "1-EL night" for the register night of the meter 1-EL.
    private func nameRegister(in row: inout Sheet.Row) {
        guard let id = row["meter"], catalog.register.find(id) == nil else { return }
        for (code, word) in RegisterName.splits(of: id) {
            guard let meter = catalog.register.find(code),
                RegisterName.counter(word, among: catalog.series(of: meter).fields) != nil
            else { continue }
            row.cells["meter"] = code
            return row.cells["field"] = word
        }
    }

    /// Returns its time, or nil for a row that has no value.
    private mutating func takeReading(in row: Sheet.Row, isPrevious: Bool = false) throws -> Instant? {
        let hasValue = row["value"] != nil || keyByFieldID.values.contains { row[$0] != nil }
        guard hasValue, !SensorLog.reportsError(row) else { return nil }
        var problems = Problems()
        let isDated = row["takenat"].map { !SensorLog.isBlank($0) } ?? false
        let time = try problems.collect { try writtenTime(of: row) }
        // Without its time, the rest of the row is still checked.
        let reading = try problems.collect { try emptyReading(of: row, at: time?.taken) }
        let values = try reading.flatMap { reading in
            try problems.collect { try writtenValues(in: row, for: reading.fields) }
        }
        if values?.isEmpty == true, !isDated { return nil }
        try problems.refuseIfAny()
        guard let time, let reading, let values, !values.isEmpty else { return nil }

        // An export without offsets has two rows for some times of the night when the clocks go back.
        let record = row["field"] == nil ? row["record"] : nil
        let key = EntryKey(
            meterID: reading.meter?.id, typeID: reading.type.id, instant: reading.time.instant, record: record)
        let index = entryIndexByTime[key] ?? entries.count
        if index == entries.count {
            entryIndexByTime[key] = index
            let wording = ([time.text] + values.map(\.text)).joined(separator: "\n")
            let source = ImportedRow(
                meterID: reading.meter?.id, typeID: reading.type.id, time: time.taken.timestamp,
                hasOffset: time.hasOffset, wording: WrittenTime.dependsOnOrder(time.text) ? wording : nil)
            entries.append(
                Entry(
                    reading: reading, rowNumber: row.number, source: source, note: row["note"],
                    isEstimate: (try? row["estimated"].map(MeterChange.answer)) == true,
                    recordID: record.flatMap { Int($0) }.map(RecordID.init), isPrevious: isPrevious))
        }
        for (fieldID, _, value) in values {
            let earlier = entries[index].reading.values.updateValue(value, forKey: fieldID)
            // A sensor may report twice within a second.
            if let earlier, earlier != value, row[SensorLog.sensor] == nil {
                throw Refusal(cause: "reading-listed-twice", ["value": earlier])
            }
        }
        return reading.time.instant
    }

    private func writtenTime(of row: Sheet.Row) throws -> (taken: CaptureTime, text: String, hasOffset: Bool) {
        guard let date = row["takenat"] else { throw Refusal(cause: "row-without-date") }
        let text = [date, hasTimeField ? nil : row["time"]].compactMap { $0 }.joined(separator: " ")
        let written = try SensorLog.unixTime(text) ?? WrittenTime(text, order: style.dateOrder)
        return (try CaptureTime(typed: written, as: text, zone: catalog.zone, now: now), text, written.offset != nil)
    }

    private func emptyReading(of row: Sheet.Row, at time: CaptureTime?) throws -> TypedReading {
        guard let name = row["meter"] ?? row["template"] ?? subject ?? meter(ofSensorIn: row) else {
            throw Refusal(cause: "row-without-meter")
        }
        let longAgo = CaptureTime(
            timestamp: Timestamp(instant: Instant(secondsSince1970: 0), offset: 0), source: .person)
        return try TypedReading(of: name, at: time ?? longAgo, in: catalog)
    }

    /// The meter that has the sensor's name, as "water" has for sensor.water.
    private func meter(ofSensorIn row: Sheet.Row) -> String? {
        guard let sensor = row[SensorLog.sensor] else { return nil }
        return [sensor, String(sensor.trimmingPrefix("sensor."))].first { catalog.register.find($0) != nil }
    }

    /// Empty if its cells only say that there was no value.
    private func writtenValues(in row: Sheet.Row, for fields: [StoredField]) throws -> [Value] {
        var cells = fields.compactMap { field in
            keyByFieldID[field.id].flatMap { key in row[key].map { (field, key, $0) } }
        }
        if let value = row["value"], !fields.contains(where: { keyByFieldID[$0.id] == "value" }) {
            let name = row["field"] ?? ""
            cells.append((try RegisterName.counter(name, among: fields) ?? fields.field(named: name), "value", value))
        }
        guard !cells.isEmpty else {
            throw Refusal(cause: "row-without-value", ["fields": fields.map(\.name)])
        }
        var problems = Problems()
        var values: [Value] = []
        for (field, key, text) in cells where !field.field.isNumeric || !SensorLog.isBlank(text) {
            try problems.collect { values.append((field.id, text, try value(text, of: field, key: key, in: row))) }
        }
        try problems.refuseIfAny()
        return values
    }

    private func value(_ text: String, of field: StoredField, key: String, in row: Sheet.Row) throws -> String {
        var text = field.field.isNumeric && field.field.notation == nil ? SensorLog.withoutNoise(text) : text
        // A sensor may read further dials than the template does.
        if row[SensorLog.sensor] != nil, let scale = field.scale, let number = ExactDecimal(text), number.scale > scale
        {
            text = number.rounded(toScale: scale).description
        }
        return try field.writtenValue(text, mark: style.mark(of: key, in: row), likely: style.likelyMark)
    }
}

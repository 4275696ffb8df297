import Platform
import ReadoutCore

/// Turns a sheet of past readings into one reading for each meter and time.
struct ReadingSheet {
    private static let aliases = [
        "date": "takenat", "datetime": "takenat", "timestamp": "takenat", "id": "meter", "meterid": "meter",
    ]
    private static let knownKeys = [
        "takenat", "time", "meter", "template", "field", "value", "note", "status", "record", "file",
    ]

    private(set) var readings: [(reading: TypedReading, note: String?)] = []
    let ignoredColumns: [String]
    private let sheet: Sheet
    private let mark: WrittenNumber.Mark?

    init(_ path: FilePath, subject: String?, options: ImportOptions, catalog: Catalog, zone: Zone, now: Int) throws {
        sheet = try Sheet(path.read(limit: Sheet.maximumBytes), required: ["taken_at"], aliases: Self.aliases)
        let fields = catalog.templates.flatMap(\.current.fields)
        let used = Set(Self.knownKeys + fields.map { Sheet.key(for: $0.name) })
        ignoredColumns = sheet.columns.filter { !used.contains($0.key) }.map(\.heading)
        let numericKeys = (["value"] + fields.filter(\.field.isNumeric).map { Sheet.key(for: $0.name) }).distinct
        mark = options.decimalMark ?? WrittenNumber.mark(provenBy: sheet.values(in: numericKeys))
        let order = options.dateOrder ?? WrittenTime.order(provenBy: sheet.values(in: ["takenat"]))
        var places: [String: Int] = [:]
        for row in sheet.rows {
            try Refusal.at("row \(row.number)") {
                guard let name = row["meter"] ?? row["template"] ?? subject else {
                    throw Refusal("it names no meter; fill a column meter or template, or give --meter or --template")
                }
                guard let date = row["takenat"] else { throw Refusal("it has no date") }
                let hasTimeField = fields.contains { Sheet.key(for: $0.name) == "time" }
                let text = [date, hasTimeField ? nil : row["time"]].compactMap { $0 }.joined(separator: " ")
                let reading = try TypedReading(
                    of: name, at: CaptureTime(typed: text, order: order, zone: zone, now: now), in: catalog)
                let key = "\(reading.meter?.id ?? 0) \(reading.template.id) \(reading.time.instant)"
                let place = places[key] ?? readings.count
                if place == readings.count { readings.append((reading, row["note"])) }
                places[key] = place
                try add(row, to: place)
            }
        }
    }

    private mutating func add(_ row: Sheet.Row, to place: Int) throws {
        let fields = readings[place].reading.fields
        var cells = fields.compactMap { field in row[Sheet.key(for: field.name)].map { (field, $0) } }
        if let value = row["value"], !fields.contains(where: { Sheet.key(for: $0.name) == "value" }) {
            cells.append((try fields.field(named: row["field"] ?? ""), value))
        }
        guard !cells.isEmpty else {
            throw Refusal("it has no value in a column named value or \(fields.map(\.name).joined(separator: " or "))")
        }
        for (field, text) in cells {
            let value = try field.typedValue(text, mark: mark, likely: sheet.likelyMark)
            if let earlier = readings[place].reading.values.updateValue(value, forKey: field.id), earlier != value {
                throw Refusal(
                    "an earlier row gives \(earlier) for the same meter and time; add the time of day to both")
            }
        }
    }
}

import ReadoutCore

/// What is stored of a record as it stands now. It loads far faster than the record, which is derived from its facts.
public struct RecordDigest: Sendable {
    static let columns = "id, taken_at, taken_offset, meter_id, status, open_flags, origin, inbox_path, trusted_values"

    public let id: Int
    public let takenAt: Timestamp
    public let meterID: Int?
    public let status: Record.Status
    public let flags: [Flag]
    public let origin: RecordFacts.Origin
    public let fileName: String?
    private let values: JSON

    init(_ row: Row) throws {
        id = row.integer(0)
        takenAt = Timestamp(instant: row.integer(1), offset: row.integer(2))
        meterID = row.optionalInteger(3)
        (status, flags, origin) = (try row.code(4), try row.codes(5), try row.code(6))
        fileName = row.bytes(7).split(separator: UInt8(ascii: "/")).last.map { String(decoding: $0, as: UTF8.self) }
        values = try JSON(parsing: row.text(8))
    }

    /// Nil for a value that is missing or doubted.
    public func value(fieldID: Int) -> String? {
        if case .string(let text) = values[String(fieldID)] { text } else { nil }
    }

    static func values(of record: Record) -> String {
        // The parser takes no NUL, which no value has a use for.
        JSON.object(
            record.fields.compactMap { field in
                field.trustedValue.map { (String(field.id), $0.filter { $0 != "\0" }.json) }
            }
        ).text
    }
}

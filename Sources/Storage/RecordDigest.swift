import ReadoutCore

/// What is stored of a record as it stands now. It loads far faster than the record, which is derived from its facts.
public struct RecordDigest: Sendable {
    /// Whether a corrected time is a bare date is in its decision.
    static let columns = """
        id, taken_at, taken_offset, meter_id, status, open_flags, origin, inbox_path, trusted_values,
        iif(taken_at = captured_at, capture_is_date, (SELECT max(time ->> '$.isBareDate') FROM decisions
            WHERE record_id = records.id AND time ->> '$.timestamp.instant' = taken_at)) AS is_bare_date
        """

    public let id: RecordID
    public let takenAt: Timestamp
    public let meterID: MeterID?
    public let status: Record.Status
    public let flags: [Flag]
    public let origin: RecordFacts.Origin
    public let fileName: String?
    private let values: JSON
    private let isBareDate: Bool

    init(_ row: Row) throws {
        id = row.id("id")
        takenAt = Timestamp(instant: row.instant("taken_at"), offset: row.integer("taken_offset"))
        meterID = row.optionalID("meter_id")
        status = try row.code("status")
        flags = try row.codes("open_flags")
        origin = try row.code("origin")
        let path = row.bytes("inbox_path")
        fileName = path.split(separator: UInt8(ascii: "/")).last.map { String(decoding: $0, as: UTF8.self) }
        values = try JSON(parsing: row.text("trusted_values"))
        isBareDate = row.bool("is_bare_date")
    }

    /// See `CaptureTime.shown(in:)`.
    public func localTime(in zone: Zone) -> Timestamp { isBareDate ? takenAt : zone.timestamp(takenAt.instant) }

    /// Nil for a value that is missing, doubted or on another scale.
    public func value(fieldID: FieldID, scale: Int) -> String? {
        if case .string(let text) = values[Self.key(fieldID: fieldID, scale: scale)] { text } else { nil }
    }

    private static func key(fieldID: FieldID, scale: Int) -> String {
        scale == 0 ? "\(fieldID)" : "\(fieldID).\(scale)"
    }

    static func values(of record: Record) -> String {
        // The parser takes no NUL, which no value has a use for.
        JSON.object(
            record.fields.compactMap { field in
                field.trustedValue.map { (key(fieldID: field.id, scale: field.scale), $0.filter { $0 != "\0" }.json) }
            }
        ).text
    }
}

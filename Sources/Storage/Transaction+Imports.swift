import ReadoutCore

/// A row of an imported file, as it was written. It is known again whatever has happened to its record or to the zone.
public struct ImportedRow: Sendable {
    public var meterID: MeterID?
    public let typeID: DeviceTypeID
    public let time: Timestamp
    /// The offset was in the file, and not that of the configured zone.
    public let hasOffset: Bool
    /// The row's date and values, if the date can be read in several orders.
    public let wording: String?

    public init(meterID: MeterID?, typeID: DeviceTypeID, time: Timestamp, hasOffset: Bool, wording: String?) {
        self.meterID = meterID
        self.typeID = typeID
        self.time = time
        self.hasOffset = hasOffset
        self.wording = wording
    }

    fileprivate var subject: Int { meterID?.number ?? -typeID.number }
}

extension Transaction {
    /// The records that came from a row with this subject and time.
    public func recordIDs(importedAs row: ImportedRow) throws -> [RecordID] {
        try all(
            """
            SELECT record_id FROM imported_rows
            WHERE subject = ? AND clock_time = ? AND (instant = ? OR NOT (has_offset OR ?))
            """, row.subject, row.time.clockSeconds, row.time.instant, row.hasOffset
        ) { $0.id("record_id") }
    }

    /// The record that came from the very same words, when their date was read in another order.
    public func recordID(importedWithOtherDateAs row: ImportedRow) throws -> RecordID? {
        guard let wording = row.wording else { return nil }
        return try id(
            "SELECT record_id FROM imported_rows WHERE subject = ? AND wording = ? AND clock_time != ?", row.subject,
            wording, row.time.clockSeconds)
    }

    /// The records of the row's subject that have its time now, and the photos and typed readings that came with it.
    /// One may be listed twice.
    public func recordIDs(atTimeOf row: ImportedRow) throws -> [RecordID] {
        let index =
            row.meterID == nil ? "records_by_template WHERE meter_id IS NULL" : "records_by_meter WHERE meter_id = ?2"
        return try all(
            """
            SELECT id FROM records INDEXED BY \(index) AND taken_at = ?1 AND template_id = ?3
            UNION ALL SELECT id FROM records INDEXED BY records_by_capture
            WHERE captured_at = ?1 AND meter_id IS ?2 AND template_id = ?3 AND origin != 'imported'
            """, row.time.instant, row.meterID, row.typeID
        ) { $0.id("id") }.sorted()
    }
}

extension WritingTransaction {
    /// Doing it twice is harmless.
    public func remember(_ row: ImportedRow, as recordID: RecordID) throws {
        try run(
            "INSERT OR IGNORE INTO imported_rows VALUES (?, ?, ?, ?, ?, ?)", row.subject, row.time.clockSeconds,
            recordID,
            row.time.instant, row.hasOffset, row.wording)
    }

    /// Under whatever date its words were taken for.
    public func forget(_ row: ImportedRow, as recordID: RecordID) throws {
        try run(
            "DELETE FROM imported_rows WHERE subject = ? AND wording = ? AND record_id = ?", row.subject, row.wording,
            recordID)
    }
}

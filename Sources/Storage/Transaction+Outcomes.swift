import ReadoutCore

/// How the photos have fared.
extension Transaction {
    /// One for each meter or template that has photos, and one without either for the photos that have none.
    public func photoTallies() throws -> [(meterID: MeterID?, typeID: DeviceTypeID?, tally: PhotoTally)] {
        try all(
            """
            SELECT meter_id, template_id, status, coalesce(unaided_status, status) AS unaided, is_corrected,
                count(*) AS photos
            FROM records INDEXED BY photo_outcomes WHERE origin = 'photo' AND unaided_status IS NOT 'passed-over'
            GROUP BY meter_id, template_id, status, unaided_status, is_corrected
            """
        ) { row in
            let tally = PhotoTally(
                count: row.integer("photos"), unaided: try row.code("unaided"),
                status: try row.code("status"), areCorrected: row.bool("is_corrected"))
            return (row.optionalID("meter_id"), row.optionalID("template_id"), tally)
        }
    }

    /// Drawn by chance, and from one meter after another, so that a camera's many frames do not crowd out the rest.
    public func sample(_ count: Int, of query: RecordQuery) throws -> [RecordID] {
        let (source, values) = query.source(after: nil)
        return try self.query(
            """
            SELECT id, row_number() OVER (PARTITION BY meter_id, template_id ORDER BY random()) AS turn
            FROM \(source) ORDER BY turn, random() LIMIT ?
            """, values + [count]
        ) { $0.id("id") }
    }
}

extension WritingTransaction {
    /// To be called before the record's new status is stored. `unaided_status` is null until someone decides on the
    /// record, and then keeps the status that it had.
    func storeOutcome(of record: Record) throws {
        guard record.facts.origin == .photo, !record.facts.log.isEmpty else { return }
        let first = record.facts.decisions.first { $0.action != .enter }
        let isPassedOver = first?.action == .reject && first?.author.name == Author.machineName
        try run(
            """
            UPDATE records SET is_corrected = ?,
                unaided_status = CASE WHEN ? THEN NULL WHEN ? THEN 'passed-over' ELSE coalesce(unaided_status, status) END
            WHERE id = ?
            """, record.isCorrected, first == nil, isPassedOver, record.id)
    }
}

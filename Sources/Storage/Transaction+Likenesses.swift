import ReadoutCore

/// What ties a photo to others: its picture, and the pasts by which its meter was told.
extension Transaction {
    /// The photos with this key that are nearest to a time: up to `limit` before it, and as many from it on.
    public func photos(withDigits key: String, around instant: Instant, limit: Int) throws -> [RecordID] {
        try ["< ? ORDER BY taken_at DESC", ">= ? ORDER BY taken_at"].flatMap { side in
            try all(
                "SELECT id FROM records INDEXED BY records_by_digits WHERE digits_key = ? AND taken_at \(side) LIMIT ?",
                key, instant, limit
            ) { $0.id("id") as RecordID }
        }
    }

    /// How many distinctive spots its photo shares with each that it was compared with.
    public func sharedSpots(of id: RecordID) throws -> [RecordID: Int] {
        let rows = try all("SELECT other_id, shared_spots FROM likenesses WHERE record_id = ?", id) {
            ($0.id("other_id") as RecordID, $0.integer("shared_spots"))
        }
        return Dictionary(uniqueKeysWithValues: rows)
    }

    /// The records, taken in this span, that were identified with the help of this meter's past.
    public func records(weighing meterID: MeterID, in span: ClosedRange<Instant>) throws -> [RecordID] {
        try all(
            "SELECT record_id FROM weighed_meters WHERE meter_id = ? AND taken_at BETWEEN ? AND ?", meterID,
            span.lowerBound, span.upperBound
        ) { $0.id("record_id") }
    }

    public func hasRecords(weighing meterID: MeterID, in span: ClosedRange<Instant>) throws -> Bool {
        try integer(
            "SELECT record_id FROM weighed_meters WHERE meter_id = ? AND taken_at BETWEEN ? AND ? LIMIT 1", meterID,
            span.lowerBound, span.upperBound) != nil
    }

    /// The photos of this span that tenants sent.
    public func photosOfTenants(of owner: CounterOwner, in span: ClosedRange<Instant>) throws -> Set<RecordID> {
        guard case .device(let deviceID) = owner, let meter = try catalog().meter(withDevice: deviceID) else {
            return []
        }
        let ids: [RecordID] = try all(
            """
            SELECT id FROM records INDEXED BY records_of_tenants
            WHERE sender_account IS NOT NULL AND meter_id = ? AND taken_at BETWEEN ? AND ?
            """, meter.id, span.lowerBound, span.upperBound
        ) { $0.id("id") }
        return Set(ids)
    }
}

extension WritingTransaction {
    public func setDigitsKey(_ key: String, of id: RecordID) throws {
        try run("UPDATE records SET digits_key = ? WHERE id = ?", key, id)
    }

    /// What is derived from it is still to be stored.
    public func mark(_ id: RecordID, asRepeating original: RecordID) throws {
        try run("UPDATE records SET repeated_id = ? WHERE id = ? AND repeated_id IS NULL", original, id)
    }

    public func addSharedSpots(_ counts: [RecordID: Int], of id: RecordID) throws {
        for (other, count) in counts { try run("INSERT INTO likenesses VALUES (?, ?, ?)", id, other, count) }
    }

    public func setWeighedMeters(_ meterIDs: Set<MeterID>, of id: RecordID, takenAt: Instant) throws {
        try run("DELETE FROM weighed_meters WHERE record_id = ?", id)
        for meterID in meterIDs { try run("INSERT INTO weighed_meters VALUES (?, ?, ?)", id, meterID, takenAt) }
    }
}

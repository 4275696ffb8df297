import ReadoutCore

extension ArchivedPhoto {
    /// From a row of `records`.
    init(_ row: Row) {
        self.init(
            sha256: row.text("sha256"), inboxPath: row.bytes("inbox_path"), size: row.integer("size"),
            fileExtension: row.text("extension"),
            isPruned: !row.isNull("pruned_at"))
    }
}

/// What the database knows about the photos in the archive.
extension Transaction {
    /// A pruned one too.
    public func photo(sha256: String) throws -> RecordPhoto? { try photos("WHERE sha256 = ?", sha256).first }

    /// The last photo that came by this path, if that was no earlier than `instant`.
    public func lastPhoto(at path: [UInt8], since instant: Instant) throws -> RecordPhoto? {
        try photos(
            """
            WHERE id = (SELECT max(id) FROM records WHERE inbox_path = ? AND photo_owner_id IS NULL) AND received_at >= ?
            """, path, instant
        ).first
    }

    /// A page of those that should be in the archive, in the order of their records' ids.
    public func archivedPhotos(afterRecord id: RecordID, limit: Int) throws -> [RecordPhoto] {
        try photos("WHERE id > ? AND +sha256 IS NOT NULL AND pruned_at IS NULL ORDER BY id LIMIT ?", id, limit)
    }

    /// Photos of accepted and rejected records that no closed period rests on, oldest first. `next` is nil when there are none.
    public func prunablePhotos(takenBefore instant: Instant, after cursor: RecordQuery.Cursor?, limit: Int) throws
        -> (rows: [RecordPhoto], next: RecordQuery.Cursor?)
    {
        let rows = try photos(
            """
            INDEXED BY records_to_prune
            WHERE status IN ('accepted', 'rejected') AND sha256 IS NOT NULL AND pruned_at IS NULL AND taken_at < ?
            AND (taken_at, id) > (?, ?) AND id NOT IN (SELECT record_id FROM period_records)
            AND NOT EXISTS (SELECT 1 FROM records AS further WHERE further.photo_owner_id = records.id
                AND (further.status NOT IN ('accepted', 'rejected') OR further.id IN (SELECT record_id FROM period_records)))
            ORDER BY taken_at, id LIMIT ?
            """, instant, cursor?.takenAt ?? .distantPast, cursor?.id ?? .unsaved, limit)
        guard let id = rows.last?.recordID else { return (rows, nil) }
        let takenAt = try self.instant("SELECT taken_at FROM records WHERE id = ?", id)
        return (rows, takenAt.map { RecordQuery.Cursor(takenAt: $0, id: id) })
    }

    /// Photos that matched no template, and have not been tried with the newest.
    public func unmatchedPhotos(newestVersionID: VersionID) throws -> [RecordPhoto] {
        try photos(
            """
            INDEXED BY records_by_template
            WHERE template_id IS NULL AND status = 'flagged' AND newest_version_tried < ? AND sha256 IS NOT NULL
            """, newestVersionID)
    }

    /// The other paths in the inbox under which its photo has come.
    public func duplicates(of recordID: RecordID) throws -> [[UInt8]] {
        try all("SELECT inbox_path FROM duplicates WHERE record_id = ?", recordID) { $0.bytes("inbox_path") }
    }

    private func photos(_ selection: String, _ values: (any SQLValue)?...) throws -> [RecordPhoto] {
        try query("SELECT sha256, inbox_path, size, extension, pruned_at, id FROM records " + selection, values) {
            RecordPhoto(recordID: $0.id("id"), photo: ArchivedPhoto($0))
        }
    }
}

extension WritingTransaction {
    /// Keeps it out of `unmatchedPhotos` until there is a newer version of some template.
    public func markTried(recordID: RecordID, newestVersionID: VersionID) throws {
        try run("UPDATE records SET newest_version_tried = ? WHERE id = ?", newestVersionID, recordID)
    }

    /// The caller deletes the file.
    public func markPruned(recordID: RecordID, at instant: Instant) throws {
        try run("UPDATE records SET pruned_at = ?1 WHERE id = ?2 OR photo_owner_id = ?2", instant, recordID)
    }

    /// For a file that went on growing after its picture was complete.
    public func replacePhoto(recordID: RecordID, with photo: ArchivedPhoto) throws {
        try run(
            """
            UPDATE records SET sha256 = iif(id = ?3, ?1, NULL), size = ?2, pruned_at = NULL
            WHERE id = ?3 OR photo_owner_id = ?3
            """, photo.sha256, photo.size, recordID
        )
    }

    /// Doing it twice is harmless.
    public func addDuplicate(of recordID: RecordID, path: [UInt8], at instant: Instant) throws {
        try run("INSERT OR IGNORE INTO duplicates VALUES (?, ?, ?)", recordID, path, instant)
    }
}

import ReadoutCore

/// The features of a template's reference photos, which are slow to find. Only its newest version keeps them.
extension Transaction {
    /// One entry for each reference, or none if they were not kept in this format.
    public func referenceFeatures(versionID: VersionID, format: Int) throws -> [[UInt8]] {
        try all(
            "SELECT bytes FROM reference_features WHERE version_id = ? AND format = ? ORDER BY position", versionID,
            format
        ) { $0.bytes("bytes") }
    }
}

extension WritingTransaction {
    /// Drops those of the template's earlier versions.
    public func setReferenceFeatures(_ features: [[UInt8]], versionID: VersionID, format: Int) throws {
        try run(
            """
            DELETE FROM reference_features WHERE version_id IN (SELECT id FROM template_versions
                WHERE id <= ?1 AND template_id = (SELECT template_id FROM template_versions WHERE id = ?1))
            """, versionID)
        for (position, bytes) in features.enumerated() {
            try run("INSERT INTO reference_features VALUES (?, ?, ?, ?)", versionID, position, format, bytes)
        }
    }
}

import Platform
import ReadoutCore

extension Database {
    /// The tables whose rows are never removed, each with the columns that never change.
    private static let lastingRows: [(table: String, noun: String, columns: [String])] = [
        (
            "records", "record",
            [
                "id", "origin", "received_at", "captured_at", "capture_offset", "capture_source", "arrival_flags",
                "inbox_path",
            ]
        ),
        ("readings", "machine reading", ["id", "record_id", "version_id", "read_at", "result", "labels"]),
        (
            "decisions", "decision",
            ["id", "record_id", "decided_at", "action", "subject", "field_id", "new", "target_id", "time"]
        ),
        ("meters", "meter", ["id"]),
        ("template_versions", "template version", ["id", "template_id", "created_at", "definition", "field_ids"]),
        ("reference_photos", "reference photo", ["sha256", "bytes"]),
    ]

    /// The hashes of the tokens that the database at `other` has. It is not migrated.
    public func tokenHashes(in other: FilePath) throws -> Set<String> {
        try attaching(other, as: "other") { Set(try $0.all("SELECT sha256 FROM other.tokens") { $0.text("sha256") }) }
    }

    /// What the database at `earlier` holds and this one does not, such as "2 records". Nothing, if this one is a
    /// later and undamaged state of it. The earlier one is not migrated.
    public func losses(since earlier: FilePath) throws -> [String] {
        try attaching(earlier, as: "earlier") { transaction in
            try Self.lastingRows.compactMap { table, noun, columns in
                let isSame = columns.map { "now.\($0) IS old.\($0)" }.joined(separator: " AND ")
                let count = try transaction.integer(
                    """
                    SELECT count(*) FROM earlier.\(table) AS old
                    WHERE NOT EXISTS (SELECT 1 FROM main.\(table) AS now WHERE \(isSame))
                    """)
                return count.flatMap { $0 == 0 ? nil : counted($0, noun) }
            }
        }
    }
}

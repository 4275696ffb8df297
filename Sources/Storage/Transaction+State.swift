import Platform
import ReadoutCore

/// Small things that readout remembers between runs.
extension Transaction {
    /// Nil if nothing was noted under this key.
    public func state<Value: Decodable>(_ key: String, as type: Value.Type = Value.self) throws -> Value? {
        try all("SELECT value FROM state WHERE key = ?", key) { try $0.decoded("value") as Value }.first
    }

    /// The stamp of each file that was taken in and left in the inbox.
    public func keptFiles() throws -> [FilePath: String] {
        let files = try all("SELECT inbox_path, stamp FROM kept_files") {
            (FilePath(bytes: $0.bytes("inbox_path")), $0.text("stamp"))
        }
        return Dictionary(uniqueKeysWithValues: files)
    }

    /// The records that have become flagged since they were last announced, lowest id first.
    public func unannouncedFlags(limit: Int) throws -> [RecordID] {
        try all("SELECT record_id FROM unannounced_flags ORDER BY record_id LIMIT ?", limit) { $0.id("record_id") }
    }
}

extension WritingTransaction {
    /// Replaces what was noted under this key.
    public func setState(_ key: String, to value: some Encodable) throws {
        try run("INSERT OR REPLACE INTO state VALUES (?, ?)", key, encoded(value))
    }

    /// A nil stamp forgets the file.
    public func setKeptFile(_ path: FilePath, stamp: String?) throws {
        if let stamp {
            try run("INSERT OR REPLACE INTO kept_files VALUES (?, ?)", path.bytes, stamp)
        } else {
            try run("DELETE FROM kept_files WHERE inbox_path = ?", path.bytes)
        }
    }

    public func markAnnounced(recordID: RecordID) throws {
        try run("DELETE FROM unannounced_flags WHERE record_id = ?", recordID)
    }
}

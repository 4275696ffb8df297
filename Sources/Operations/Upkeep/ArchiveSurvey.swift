import FoundationEssentials
import ReadoutCore
import Storage

/// What a backup or a check has found.
public struct ArchiveSurvey: Sendable {
    /// Hears how far the work has come.
    public typealias Reporter = (_ done: Int, _ total: Int) -> Void

    private static let pageSize = 500

    /// Those that are sound.
    public var photos = 0
    public var photoProblems: [String] = []
    public var databaseProblems: [String] = []
    /// What was wrong and has been put right.
    public var repairs: [String] = []

    /// Visits each photo that the database expects in the archive. A refusal is that photo's problem.
    mutating func visitPhotos(of database: Database, progress: Reporter, _ visit: (RecordPhoto) throws -> Void) throws {
        let total = try database.read { try $0.recordCount() }
        var lastID = RecordID.unsaved
        while true {
            let page = try database.read { try $0.archivedPhotos(afterRecord: lastID, limit: Self.pageSize) }
            guard let last = page.last else { return }
            lastID = last.recordID
            for row in page {
                progress(row.recordID.number, total)
                do {
                    try visit(row)
                    photos += 1
                } catch let refusal as Refusal {
                    photoProblems.append("record \(row.recordID): \(refusal)")
                }
            }
        }
    }
}

extension UpkeepOperations {
    /// Nil if the daemon has pruned or replaced the photo since the row was read. Any other failure is a refusal.
    func currentBytes(of row: RecordPhoto) throws -> Data? {
        if let bytes = try? archive.bytes(of: row.photo) { return bytes }
        // A write transaction waits for the pruning that may have just deleted it, but not on a read-only disk.
        let lookUp = { (transaction: Transaction) in try transaction.photo(sha256: row.photo.sha256) }
        let current = try (try? database.rehearse(lookUp)) ?? database.read(lookUp)
        guard current?.photo.isPruned == false else { return nil }
        // A disk or share may have failed just once, which must not leave the photo out of a backup.
        do {
            return try archive.bytes(of: row.photo)
        } catch {
            throw Refusal(Phrase(error))
        }
    }
}

import ReadoutCore
import Storage

extension Home {
    /// Deletes old photos of accepted records, if a retention is set, and returns how many. The records stay.
    public func prunePhotos(now: Int, shouldStop: () -> Bool = { false }) throws -> Int {
        guard let days = settings.photoDays else { return 0 }
        var count = 0
        while !shouldStop() {
            // Marked first: a crash may then leave a file too many, but never a record that misses its photo.
            let pruned = try database.write { transaction in
                let rows = try transaction.prunablePhotos(takenBefore: now - days * Seconds.day, limit: 200)
                for row in rows { try transaction.markPruned(recordID: row.recordID, at: now) }
                return rows
            }
            if pruned.isEmpty { break }
            for row in pruned { try archive.path(of: row.photo).remove() }
            count += pruned.count
        }
        return count
    }
}

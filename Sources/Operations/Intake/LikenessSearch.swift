import Imaging
import ReadoutCore
import Storage

/// Compares a photo whose meter is open with the last photos of the meters that it may well show.
struct LikenessSearch {
    /// Likeness cannot settle a meter that has less than this share without it.
    private static let leastShare = 0.1
    private static let mostMeters = 3

    private let candidates: [Record]

    init(for record: Record, in transaction: Transaction) throws {
        guard record.meter == nil, record.deviceType == nil || record.identity.flag == .unknownMeter else {
            candidates = []
            return
        }
        let weighing = try MeterWeighing(for: record.facts, version: record.version, in: transaction.catalog()) {
            try transaction.past(of: $0, before: record.facts)
        }
        let likely = weighing.entries.prefix(Self.mostMeters).filter { weighing.share(of: $0) >= Self.leastShare }
        candidates = likely.compactMap { $0.past?.records.first { $0.facts.photo?.isPruned == false } }
    }

    /// How many distinctive spots the photo shares with each.
    func sharedSpots(of photo: Photo, archive: Archive) throws -> [RecordID: Int] {
        guard !candidates.isEmpty else { return [:] }
        let own = try Thumbnail(photo)
        var counts: [RecordID: Int] = [:]
        for other in candidates {
            // One that is lost cannot be compared, which must not hold up the intake.
            guard let theirs = try? other.facts.photo.map({ try Photo(bytes: archive.bytes(of: $0)) }) else { continue }
            counts[other.id] = own.sharedSpots(with: try Thumbnail(theirs))
        }
        return counts
    }
}

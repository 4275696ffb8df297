import Imaging
import ReadoutCore
import Storage

/// Looks for records of other days that have the same picture as a new photo.
///
/// A fixed camera's frames have the same picture too, so they are told by where they come from: the same sender, in
/// files of the same kind, each with noise of its own.
struct RepeatSearch: Sendable {
    /// Within this time one picture is as true as the other. It is a day, with play for a daily camera.
    private static let harmlessSeconds = 26 * Seconds.hour
    /// How many photos with the same digits are compared on each side in time, and how many of the meter's last.
    private static let mostWithSameDigits = 3
    private static let mostRecent = 2
    /// Up to this length, a value's last digit is too much of it to leave out of its key.
    private static let shortValue = 3

    private let photo: Photo
    private let archive: Archive
    private var thumbnail: Thumbnail?
    private var comparedIDs: Set<RecordID> = []
    /// The times of the nearest frames of the same camera that show the same. Each speaks for all photos beyond it, but
    /// not for those on the other side, since photos are stored in any order.
    private var frameBefore = Instant.distantPast
    private var frameAfter = Instant.distantFuture
    /// Those that were found.
    private(set) var matches: [Record] = []

    init(for photo: Photo, archive: Archive) {
        self.photo = photo
        self.archive = archive
    }

    /// What copies of a picture share. A rolling last digit may be read otherwise in a copy. Nil if nothing was read.
    static func digitsKey(of record: Record) -> String? {
        let values = record.digitsRead.map { $0.count > shortValue ? String($0.dropLast()) : $0 }
        return values.joined(separator: " ").nonBlank
    }

    /// The records that are worth comparing with this one and have not been, the nearest in time first.
    func candidates(for record: Record, in transaction: Transaction) throws -> [Record] {
        guard let key = Self.digitsKey(of: record) else { return [] }
        let instant = record.time.instant
        var ids = try transaction.photos(withDigits: key, around: instant, limit: Self.mostWithSameDigits)
        if record.meter != nil || record.deviceType != nil {
            var recent = RecordQuery(
                typeID: record.meter == nil ? record.deviceType?.id : nil, meterID: record.meter?.id,
                period: .distantPast..<instant)
            recent.hasPhoto = true
            recent.isNewestFirst = true
            ids += try transaction.find(recent, limit: Self.mostRecent).map(\.id)
        }
        let others = try ids.distinct.filter { $0 != record.id && !comparedIDs.contains($0) }.map {
            try transaction.record(id: $0)
        }
        return others.sorted { abs($0.time.instant - instant) < abs($1.time.instant - instant) }
    }

    mutating func compare(_ record: Record, with candidates: [Record]) throws {
        for other in candidates where frameBefore < other.time.instant && other.time.instant < frameAfter {
            comparedIDs.insert(other.id)
            let isNear = abs(other.time.instant - record.time.instant) <= Self.harmlessSeconds
            let showsSame = Self.digitsKey(of: other) == Self.digitsKey(of: record)
            // A photo that was edited to show more has lost the camera's time, or keeps its original's.
            guard showsSame || record.time.source != .exif || record.facts.sender?.account != nil else { continue }
            // One that is pruned or lost cannot be compared, which must not hold up the intake.
            guard let theirs = try? other.facts.photo.map({ try Photo(bytes: archive.bytes(of: $0)) }) else { continue }
            if try isFrame(record, after: other, theirs, isNear: isNear) {
                if showsSame, other.time.instant <= record.time.instant { frameBefore = other.time.instant }
                if showsSame, other.time.instant >= record.time.instant { frameAfter = other.time.instant }
                continue
            }
            guard !isNear else { continue }
            let own = try thumbnail ?? Thumbnail(photo)
            thumbnail = own
            if try own.isSamePicture(as: Thumbnail(theirs)) { matches.append(other) }
        }
    }

    /// Whether the two, if they have the same picture, are frames of one camera.
    private func isFrame(_ record: Record, after other: Record, _ theirs: Photo, isNear: Bool) throws -> Bool {
        guard record.facts.sender?.name == other.facts.sender?.name, record.meter?.id == other.meter?.id,
            photo.isShaped(like: theirs)
        else { return false }
        if isNear { return other.facts.repeatedID == nil || other.status.isTrusted }
        guard record.facts.sender?.account == nil else { return false }
        if Self.digitsKey(of: record) != Self.digitsKey(of: other) { return true }
        guard photo.isEncoded(like: theirs) else { return false }
        return try record.digitsRead != other.digitsRead || !photo.sharesNoise(with: theirs)
    }
}

extension Record {
    /// Of each number that the machine read, wherever its point is.
    fileprivate var digitsRead: [String] {
        let result = facts.reading?.result
        var values = (result?.fields ?? []).compactMap(\.value).filter { ExactDecimal($0) != nil }
        if values.isEmpty, let found = result?.found?.counter?.reading().value { values = [found] }
        return values.map { ExactDecimal($0).map { String($0.units) } ?? $0 }
    }
}

extension Ledger {
    /// Flags the later of each two records that have the same picture.
    func note(_ matches: [Record], asSamePictureAs record: Record) throws {
        for other in matches {
            // A wrong clock must not put a sound record in doubt.
            let isOriginal = record.time.instant < other.time.instant && record.facts.arrivalFlags.isEmpty
            let repeating = isOriginal ? other.id : record.id
            try transaction.mark(repeating, asRepeating: isOriginal ? record.id : other.id)
            try refresh(repeating)
        }
    }
}

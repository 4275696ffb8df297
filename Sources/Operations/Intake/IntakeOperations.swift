import FoundationEssentials
import Imaging
import Platform
import ReadoutCore
import Storage

/// A file that has been read, and waits to be stored.
public struct Admission: Sendable {
    fileprivate struct NewPhoto {
        var facts: RecordFacts
        let newestVersionID: VersionID
        /// With the records that there were while it was read.
        let repeats: RepeatSearch
        /// By the record that it was compared with.
        let sharedSpots: [RecordID: Int]
    }

    fileprivate enum Kind {
        /// With the further meters that it shows.
        case new(NewPhoto, further: [NewPhoto])
        case grown(from: RecordPhoto)
        case repeated(recordID: RecordID)
    }

    fileprivate let photo: ArchivedPhoto
    fileprivate let bytesToArchive: Data?
    fileprivate let kind: Kind

    /// When the photo says that it was taken. Nil unless it would become a new record.
    var ownTime: CaptureTime? {
        if case .new(let new, _) = kind { new.facts.sender?.claimedTime ?? new.facts.time } else { nil }
    }
}

/// Taking photos in.
public struct IntakeOperations: Area {
    let store: Store

    public var failedFolder: FailedFolder { FailedFolder(folder: settings.folders.failed) }

    /// The slow half of taking a file in, which writes nothing. `PhotoError` means that the file is of no use; any
    /// other error may pass.
    public func prepare(_ arrival: Arrival, examine: Examiner) throws -> Admission {
        let now = ThisProcess.now
        var photo = ArchivedPhoto(
            sha256: arrival.bytes.sha256, inboxPath: arrival.path.bytes, size: arrival.bytes.count,
            fileExtension: try ImageFormat(recognizing: arrival.bytes).rawValue)
        let (same, previous) = try database.read {
            (try $0.photo(sha256: photo.sha256), try $0.lastPhoto(at: photo.inboxPath, since: now - Seconds.hour))
        }
        if let same {
            // The file is about to leave the inbox, so it must not be the last good copy.
            let isSafe = same.photo.isPruned || (try? archive.bytes(of: same.photo)) != nil
            return Admission(
                photo: photo, bytesToArchive: isSafe ? nil : arrival.bytes, kind: .repeated(recordID: same.recordID))
        }
        if let previous, previous.photo.size < photo.size,
            arrival.bytes.prefix(previous.photo.size).sha256 == previous.photo.sha256
        {
            photo.fileExtension = previous.photo.fileExtension
            return Admission(photo: photo, bytesToArchive: arrival.bytes, kind: .grown(from: previous))
        }
        let examination = try examine(arrival.bytes, photo.sha256)
        let facts = try facts(of: arrival, as: photo, examination, now: now)
        let parts = try database.read { try $0.dividedAmongMeters(facts) }.map { try compared($0, examination) }
        return Admission(
            photo: photo, bytesToArchive: arrival.bytes, kind: .new(parts[0], further: Array(parts.dropFirst())))
    }

    /// When this returns, the bytes are in the archive and the records are committed, both safe from a power cut.
    /// Doing it twice is harmless.
    public func commit(_ admissions: [Admission]) throws -> [Ingestion] {
        try archive.store(admissions.compactMap { admission in admission.bytesToArchive.map { (admission.photo, $0) } })
        let outcomes = try change { ledger in try admissions.map(ledger.admit) }
        for (admission, outcome) in zip(admissions, outcomes) {
            if case .grown(let previous) = admission.kind, case .grown = outcome {
                try archive.path(of: previous.photo).remove()
            }
        }
        return outcomes
    }

    /// Takes in a photo as if it had come through the inbox, and leaves the file where it is.
    public func takeIn(_ photo: Photo, from path: FilePath, examine: Examiner) throws -> Ingestion? {
        let arrival = Arrival(path: path.name, bytes: photo.bytes, modified: try OpenFile(path).status().modified)
        return try commit([prepare(arrival, examine: examine)]).first
    }

    /// The stamp of each file that was taken in and left in the inbox.
    public func keptFiles() throws -> [FilePath: String] { try database.read { try $0.keptFiles() } }

    /// A nil stamp forgets the file.
    public func noteKeptFiles(_ changes: [(path: FilePath, stamp: String?)]) throws {
        try database.write { transaction in
            for (path, stamp) in changes { try transaction.setKeptFile(path, stamp: stamp) }
        }
    }

    /// The flagged photos that matched no template and have not been tried with the newest.
    public func unmatchedPhotos() throws -> [RecordPhoto] {
        try database.read { try $0.unmatchedPhotos(newestVersionID: $0.catalog().newestVersionID) }
    }

    /// Returns the record if the photo now matches a template.
    public func retry(_ row: RecordPhoto, examine: Examiner) throws -> Record? {
        let newestVersionID = try catalog().newestVersionID
        var examination: Examination?
        do {
            examination = try examine(archive.bytes(of: row.photo), row.photo.sha256)
        } catch let error where !(error is DatabaseError) {
            Log.warning("record \(row.recordID) cannot be read again: \(error)")
        }
        return try change { ledger in
            try ledger.transaction.markTried(recordID: row.recordID, newestVersionID: newestVersionID)
            let record = try ledger.transaction.record(id: row.recordID)
            guard let examination, examination.reading.versionID != nil, record.deviceType == nil else { return nil }
            let adopted = try ledger.adopt(examination, for: row.recordID)
            return adopted.deviceType == nil ? nil : adopted
        }
    }

    private func facts(of arrival: Arrival, as photo: ArchivedPhoto, _ examination: Examination, now: Instant)
        throws -> RecordFacts
    {
        let own = CaptureTime(
            exif: examination.photo.exifTime.map { ($0.local, $0.offset) }, stated: arrival.statedTime,
            folders: photo.pathComponents.dropLast(), fileName: photo.fileName, modified: arrival.modified, zone: zone,
            register: try catalog().register)
        var sender = arrival.sender
        let time = sender?.time(ofPhotoTaken: own, arriving: now, zone: zone) ?? own
        var flags = try time.flags(now: now, distrustingModificationTime: settings.intake.flagsModificationTime) {
            try database.read { try $0.newest(1, of: RecordQuery(statuses: [.accepted, .reviewed])) }.first?.time
                .instant
        }
        if examination.photo.pageCount > 1 { flags.append(.extraPages) }
        var facts = RecordFacts(
            origin: .photo, photo: photo, receivedAt: now, time: time, arrivalFlags: flags, reading: examination.reading
        )
        facts.sender = sender
        return facts
    }

    /// Pictures are compared here, outside any transaction, so that workers do not wait for each other.
    private func compared(_ facts: RecordFacts, _ examination: Examination) throws -> Admission.NewPhoto {
        var repeats = RepeatSearch(for: examination.photo, archive: archive)
        let (record, candidates, likenesses) = try database.read { transaction in
            let record = try transaction.provisionalRecord(facts)
            let candidates = try repeats.candidates(for: record, in: transaction)
            return (record, candidates, try LikenessSearch(for: record, in: transaction))
        }
        try repeats.compare(record, with: candidates)
        return Admission.NewPhoto(
            facts: facts, newestVersionID: examination.newestVersionID, repeats: repeats,
            sharedSpots: try likenesses.sharedSpots(of: examination.photo, archive: archive))
    }
}

extension Ledger {
    fileprivate func admit(_ admission: Admission) throws -> Ingestion {
        let photo = admission.photo
        // Looked up again, since another worker may have had a copy.
        if let original = try transaction.photo(sha256: photo.sha256) {
            let paths = [original.photo.inboxPath] + (try transaction.duplicates(of: original.recordID))
            if paths.contains(photo.inboxPath) { return .known(original.recordID) }
            try transaction.addDuplicate(of: original.recordID, path: photo.inboxPath, at: ThisProcess.now)
            return .duplicate(of: original.recordID)
        }
        switch admission.kind {
        case .new(let new, let further):
            let first = try record(new)
            let others = try further.map { part -> Record in
                var part = part
                part.facts.photoOwnerID = first.id
                return try record(part)
            }
            return .recorded(first, further: others)
        case .grown(let previous):
            try transaction.replacePhoto(recordID: previous.recordID, with: photo)
            return .grown(previous.recordID)
        case .repeated(let recordID):
            // The original has grown meanwhile, and begins with these very bytes.
            return .known(recordID)
        }
    }

    private func record(_ new: Admission.NewPhoto) throws -> Record {
        let id = try transaction.add(new.facts)
        try transaction.markTried(recordID: id, newestVersionID: new.newestVersionID)
        try transaction.addSharedSpots(new.sharedSpots, of: id)
        try refresh(id)
        let record = try settledRecord(id)
        if let key = RepeatSearch.digitsKey(of: record) { try transaction.setDigitsKey(key, of: id) }
        // Other photos may have been stored since this one was read.
        var repeats = new.repeats
        try repeats.compare(record, with: repeats.candidates(for: record, in: transaction))
        guard !repeats.matches.isEmpty else { return record }
        try note(repeats.matches, asSamePictureAs: record)
        return try settledRecord(id)
    }
}

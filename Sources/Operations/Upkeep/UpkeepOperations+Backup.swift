import Glibc
import Platform
import ReadoutCore
import Storage

extension UpkeepOperations {
    /// Makes `folder` a home of its own with the data of one moment. A later backup into it copies only the photos that
    /// are new or damaged there, and is refused if it would lose anything that the earlier one holds.
    public func backUp(to folder: FilePath, progress: ArchiveSurvey.Reporter = { _, _ in }) throws -> ArchiveSurvey {
        let target = folder.resolved
        let lock = try claim(backupFolder: target)
        let (snapshot, earlier) = (target / Store.databaseName + ".pending", target / Store.databaseName)
        defer {
            try? snapshot.remove()
            try? (snapshot + "-journal").remove()
            withExtendedLifetime(lock) {}
        }
        try snapshot.remove()
        try database.copy(to: snapshot)
        var survey = ArchiveSurvey()
        let copy = try Database(at: snapshot, patience: .zero)
        let losses = try losses(in: copy, since: earlier)
        survey.databaseProblems = try copy.undecodableRowsBesideRecords()
        if earlier.exists, case let reasons = (losses ?? []) + survey.databaseProblems, !reasons.isEmpty {
            throw Refusal(cause: "backup-would-lose-data", ["folder": target, "losses": reasons])
        }
        try copyPhotos(of: copy, to: Archive(folder: target / "archive"), survey: &survey, progress: progress)
        try copyFiles(from: settings.folders.failed, to: target / "failed")
        // Under its own name it would point the copy at the original's folders and broker.
        if (root / Settings.fileName).exists {
            try (root / Settings.fileName).copy(to: target / Settings.fileName + ".saved")
        }
        // Last, so that an interrupted backup leaves the earlier one whole.
        try snapshot.sync()
        if losses == nil {
            let kept = earlier + ".damaged-\(ThisProcess.now.secondsSince1970)"
            try earlier.rename(to: kept)
            survey.repairs.append("The earlier backup's database could not be read; it is kept as \(kept).")
        }
        // SQLite would play the earlier one's journal into the new file.
        try (earlier + "-journal").remove()
        try snapshot.rename(to: earlier)
        try target.sync()
        return survey
    }

    /// No other backup can use the folder while the result is kept.
    private func claim(backupFolder target: FilePath) throws -> OpenFile {
        let own = [settings.folders.inbox, settings.folders.archive, settings.folders.failed].map(\.resolved)
        guard target != root.resolved, !own.contains(where: target.isInside) else {
            throw Refusal(cause: "own-folder", ["folder": target])
        }
        let mark = target / Store.backupMark
        try target.createFolder()
        guard try mark.exists || target.entries().allSatisfy({ $0 == "lost+found" }) else {
            throw Refusal(cause: "folder-not-empty", ["folder": target])
        }
        let lock = try OpenFile(mark, flags: O_RDWR | O_CREAT)
        // Some shares have no locks at all, which is no reason to go without a backup.
        if (try? lock.lock()) == false { throw Refusal(cause: "backup-is-running", ["folder": target]) }
        return lock
    }

    /// Nil if the earlier backup is too damaged to tell.
    private func losses(in copy: Database, since earlier: FilePath) throws -> [String]? {
        guard try earlier.status() != nil else { return [] }
        do {
            return try copy.losses(since: earlier).map { "\(root) lacks \($0)" }
        } catch let error as DatabaseError where !error.mayPass {
            return nil
        }
    }

    private func copyPhotos(
        of copy: Database, to copies: Archive, survey: inout ArchiveSurvey, progress: ArchiveSurvey.Reporter
    ) throws {
        var mended = 0
        try survey.visitPhotos(of: copy, progress: progress) { row in
            guard (try? copies.bytes(of: row.photo)) == nil else { return }
            guard let bytes = try currentBytes(of: row) else {
                return try copy.write { try $0.markPruned(recordID: row.recordID, at: ThisProcess.now) }
            }
            if copies.path(of: row.photo).exists { mended += 1 }
            try copies.store([(row.photo, bytes)])
        }
        if mended > 0 { survey.repairs.append("Mended \(counted(mended, "damaged photo")) in the backup.") }
    }

    func copyFiles(from source: FilePath, to target: FilePath) throws {
        try target.createFolder()
        guard try source.status() != nil else { return }
        for name in try source.entries() where !name.text.hasPrefix(".") {
            guard try (source / name).status(followingLinks: false)?.isFile == true else { continue }
            if (try? (source / name).hasSameContent(as: target / name)) == true { continue }
            try (source / name).copy(to: target / name)
        }
    }
}

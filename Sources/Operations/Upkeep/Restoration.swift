import Platform
import ReadoutCore
import Storage

/// Puts a backup in the place of a home's data. It needs no working home, since the database may be lost or damaged.
public struct Restoration {
    /// What checking the backup has found. Its damaged photos are not restored.
    public let survey: ArchiveSurvey
    /// Where the database from before is kept. Nil if there was none.
    public private(set) var keptDatabase: FilePath?
    /// The names of the backup's tokens that open nothing now.
    public private(set) var droppedTokens: [String] = []

    private let root: FilePath
    private var databaseFile: FilePath { root / Store.databaseName }

    /// Unless `acceptsLosses`, it refuses to replace a database that holds anything which the backup lacks.
    public init(
        from folder: FilePath, into root: FilePath, acceptsLosses: Bool, progress: ArchiveSurvey.Reporter = { _, _ in }
    ) throws {
        self.root = root
        guard folder.resolved != root.resolved else { throw Refusal(cause: "backup-is-home", ["folder": root]) }
        let backup = UpkeepOperations(store: try Store(inspecting: folder.resolved))
        survey = try backup.check(progress: progress)
        guard survey.databaseProblems.isEmpty else {
            throw Refusal(cause: "damaged-backup", ["problem": survey.databaseProblems[0]])
        }
        try HomeFolder.enter(root)
        guard DaemonLock.holder(home: root) == nil else {
            throw Refusal(cause: "service-is-running")
        }
        let lock = try DaemonLock(home: root)
        let pending = databaseFile + ".pending"
        defer {
            try? pending.remove()
            try? (pending + "-journal").remove()
            withExtendedLifetime(lock) {}
        }
        try (pending + "-journal").remove()
        try (backup.root / Store.databaseName).copy(to: pending)
        try prepare(Database(at: pending, patience: .zero), acceptsLosses: acceptsLosses)
        let folders = try Settings(home: root).folders
        try backup.copySoundPhotos(to: Archive(folder: folders.archive))
        try backup.copyFiles(from: backup.settings.folders.failed, to: folders.failed)
        try replaceDatabase(with: pending)
    }

    /// A token stays only if the home still has it. With no home to ask, any of them may have been revoked.
    private mutating func prepare(_ restored: Database, acceptsLosses: Bool) throws {
        let losses = try ifReadable { try restored.losses(since: databaseFile) } ?? []
        guard acceptsLosses || losses.isEmpty else {
            throw Refusal(cause: "backup-is-older", ["losses": losses, "home": root])
        }
        let valid = try ifReadable { try restored.tokenHashes(in: databaseFile) } ?? []
        droppedTokens = try restored.write { try $0.removeTokens(except: valid) }
    }

    /// Nil if the home's database is missing, or too damaged to tell.
    private func ifReadable<Result>(_ read: () throws -> Result) throws -> Result? {
        guard try databaseFile.status() != nil else { return nil }
        do {
            return try read()
        } catch let error as DatabaseError where !error.mayPass {
            return nil
        }
    }

    /// The last step, so that an interruption leaves the home as it was.
    private mutating func replaceDatabase(with restored: FilePath) throws {
        if try databaseFile.status() != nil {
            let kept = databaseFile + ".before-restore-\(ThisProcess.now.secondsSince1970)"
            try databaseFile.copy(to: kept)
            keptDatabase = kept
        }
        // SQLite would play the old journal into the new file.
        try (databaseFile + "-journal").remove()
        try root.sync()
        try restored.rename(to: databaseFile)
        try root.sync()
    }
}

extension UpkeepOperations {
    /// The check has already named those that are damaged here.
    fileprivate func copySoundPhotos(to target: Archive) throws {
        var survey = ArchiveSurvey()
        try survey.visitPhotos(of: database, progress: { _, _ in }) { row in
            guard (try? target.bytes(of: row.photo)) == nil, let bytes = try currentBytes(of: row) else { return }
            try target.store([(row.photo, bytes)])
        }
    }
}

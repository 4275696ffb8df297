import Platform
import ReadoutCore
import Storage

/// One home's settings, database and archive, which all areas share. Nothing outside `Operations` can reach it.
struct Store: Sendable {
    static let databaseName: FilePath = "readout.db"
    /// The file that makes a folder a backup.
    static let backupMark: FilePath = ".readout-backup"
    /// One page of SQLite's: a file with no table in it.
    private static let bytesOfEmptyDatabase = 4096

    let root: FilePath
    let settings: Settings
    let database: Database

    /// Creates what is missing, and migrates the database.
    init(at root: FilePath, patience: Duration) throws {
        try HomeFolder.enter(root)
        let settings = try Settings(home: root)
        try Self.checkDatabaseIsNotLost(root / Self.databaseName, archive: settings.folders.archive)
        try self.init(
            root: root, settings: settings, database: Database(at: root / Self.databaseName, patience: patience))
    }

    /// Refuses a folder that has no database.
    init(inspecting root: FilePath, patience: Duration = .seconds(60)) throws {
        let file = root / Self.databaseName
        guard try file.status()?.size ?? 0 > Self.bytesOfEmptyDatabase else {
            let isBackup = (root / Self.backupMark).exists
            if !isBackup { try Self.checkDatabaseIsNotLost(file, archive: Settings(home: root).folders.archive) }
            throw Refusal(
                isBackup
                    ? Phrase(cause: "unfinished-backup", ["folder": root])
                    : Phrase(cause: "not-a-home", ["folder": root]))
        }
        self.root = root
        settings = try Settings(home: root)
        database = try Database(inspecting: file, patience: patience)
        try database.read { [settings] in $0.zone = settings.zone }
    }

    init(root: FilePath, settings: Settings, database: Database) throws {
        (self.root, self.settings, self.database) = (root, settings, database)
        // Each is made again when it is needed, and only then is a failure worth a message.
        let folders = settings.folders
        for folder in [folders.inbox, folders.archive, folders.failed, folders.exports, folders.models] {
            try? folder.createFolder()
        }
        try database.read { $0.zone = settings.zone }
    }

    /// One transaction, at the end of which everything derived is up to date again. A dry run takes it all back.
    func change<Result>(isDryRun: Bool = false, _ body: (Ledger) throws -> Result) throws -> Result {
        func work(_ transaction: WritingTransaction) throws -> Result {
            let ledger = Ledger(transaction)
            let result = try body(ledger)
            try ledger.settle()
            return result
        }
        return try isDryRun ? database.rehearse(work) : database.write(work)
    }

    /// Derives the history's verdicts again if other rules or settings made them.
    func updateVerdicts() throws {
        let stored = try database.read { try HistoryEdition(storedIn: $0) }
        // A copy on a read-only disk shows the verdicts that it was made with.
        if case let edition = HistoryEdition(settings), stored != edition, root.isWritableFolder {
            try change(edition.bringIntoForce)
        }
    }

    /// A new database beside old photos would look like a home without readings, and be exported and backed up as one.
    private static func checkDatabaseIsNotLost(_ file: FilePath, archive: FilePath) throws {
        let size = try file.status()?.size
        guard size ?? 0 <= bytesOfEmptyDatabase, archive.exists else { return }
        let subfolders = try archive.entries().map { archive / $0.name }.filter { $0.name.bytes.count == 2 }
        guard try subfolders.contains(where: { try $0.status()?.isFolder == true && !$0.entries().isEmpty }) else {
            return
        }
        throw Refusal(cause: size == nil ? "lost-database" : "lost-database.empty", ["file": file, "archive": archive])
    }
}

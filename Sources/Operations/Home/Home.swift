import Glibc
import Platform
import ReadoutCore
import Storage

/// One installation's data. Its extensions are everything that the daemon and the commands can do.
public struct Home: Sendable {
    public static let serviceRoot: FilePath = "/var/lib/readout"
    static let databaseName: FilePath = "readout.db"
    /// One page of SQLite's: a file with no table in it.
    private static let bytesOfEmptyDatabase = 4096

    public let root: FilePath
    public let settings: Settings
    public let database: Database

    /// Where the home is, without touching it.
    public static func locate(chosen: FilePath?) throws -> FilePath {
        if let path = chosen ?? ThisProcess.variable("READOUT_HOME") { return path.resolved }
        if serviceRoot.exists { return serviceRoot }
        guard let data = ThisProcess.variable("XDG_DATA_HOME") ?? ThisProcess.userFolder.map({ $0 / ".local/share" })
        else { throw Refusal("there is no home folder; name one with --home or READOUT_HOME") }
        return (data / "readout").resolved
    }

    /// Creates what is missing. `patience` is how long to wait for a database that another process has locked.
    /// `asStored` leaves verdicts of other rules or settings as they are, since a damaged record could stop their update.
    public init(at root: FilePath, patience: Duration = .seconds(60), asStored: Bool = false) throws {
        try Self.enter(root)
        let settings = try Settings(home: root)
        try Self.checkDatabaseIsNotLost(root / Self.databaseName, archive: settings.folders.archive)
        try self.init(
            root: root, settings: settings, database: Database(at: root / Self.databaseName, patience: patience))
        if !asStored { try updateVerdicts() }
    }

    private init(root: FilePath, settings: Settings, database: Database) throws {
        self.root = root
        self.settings = settings
        self.database = database
        // Each is made again when it is needed, and only then is a failure worth a message.
        let folders = settings.folders
        for folder in [folders.inbox, folders.archive, folders.failed, folders.exports, folders.models] {
            try? folder.createFolder()
        }
        try database.read { $0.zone = settings.zone }
    }

    private func updateVerdicts() throws {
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
        throw Refusal(
            "the database \(file) is \(size == nil ? "missing" : "empty"), but \(archive) holds photos; copy "
                + "\(databaseName) back from a backup, or move the archive folder away to start a new home")
    }

    /// Creates the folder, and makes sure that this user can work in it.
    public static func enter(_ root: FilePath) throws {
        try root.createFolder()
        guard let status = try root.status() else { return }
        guard root.isWritableFolder || errno == EROFS else {
            throw Refusal(
                "no access to \(root); join the group \(status.groupName) with `sudo adduser \(ThisProcess.userName) "
                    + "\(status.groupName)` and log in again, or name another folder with --home")
        }
        if status.isSharedWithGroup { umask(0o007) }
    }

    /// The same home with its settings read again.
    public func reloaded() throws -> Home {
        let home = try Home(root: root, settings: Settings(home: root), database: database)
        try home.updateVerdicts()
        return home
    }

    public var zone: Zone { settings.zone }
    public var today: CivilDate { zone.timestamp(ThisProcess.now).date }
    public var databaseFile: FilePath { root / Self.databaseName }
    public var archive: Archive { Archive(folder: settings.folders.archive) }

    public func catalog() throws -> Catalog { try database.read { try $0.catalog() } }

    /// One transaction, at the end of which everything derived is up to date again.
    func change<Result>(_ body: (Ledger) throws -> Result) throws -> Result {
        try database.write { transaction in
            let ledger = Ledger(transaction)
            let result = try body(ledger)
            try ledger.settle()
            return result
        }
    }
}

extension Author {
    public static func currentUser(note: String? = nil) -> Author {
        Author(name: ThisProcess.userName, instant: ThisProcess.now, note: note)
    }
}

import Glibc
import Platform
import ReadoutCore
import Storage

/// One installation's data. Its extensions are everything that the daemon and the commands can do.
public struct Home: Sendable {
    public static let serviceRoot: FilePath = "/var/lib/readout"
    static let databaseName: FilePath = "readout.db"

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
    public init(at root: FilePath, patience: Duration = .seconds(60)) throws {
        try Self.enter(root)
        self.init(
            root: root, settings: try Settings(home: root),
            database: try Database(at: root / Self.databaseName, patience: patience))
    }

    private init(root: FilePath, settings: Settings, database: Database) {
        self.root = root
        self.settings = settings
        self.database = database
        // Each is made again when it is needed, and only then is a failure worth a message.
        let folders = settings.folders
        for folder in [folders.inbox, folders.archive, folders.failed, folders.exports, folders.models] {
            try? folder.createFolder()
        }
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
    public func reloaded() throws -> Home { Home(root: root, settings: try Settings(home: root), database: database) }

    public var zone: Zone { settings.zone }
    public var today: CivilDate { zone.timestamp(ThisProcess.now).date }
    public var databaseFile: FilePath { root / Self.databaseName }
    public var archive: Archive { Archive(folder: settings.folders.archive) }

    public func catalog() throws -> Catalog { try database.read { try $0.catalog() } }

    /// One transaction, at the end of which everything derived is up to date again.
    func change<Result>(_ body: (Ledger) throws -> Result) throws -> Result {
        try database.write { transaction in
            let ledger = Ledger(transaction, settings: settings)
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

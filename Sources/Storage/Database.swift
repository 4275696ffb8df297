import Dispatch
import Glibc
import Platform
import ReadoutCore

/// The one connection of this process, lent to one transaction at a time.
public final class Database: @unchecked Sendable {
    /// Others can go on reading for as long as a transaction keeps its changes in memory. These 100 MB hold an import
    /// of more than 100,000 readings.
    fileprivate static let mostPagesHeldBack = 25_000

    private let queue = DispatchQueue(label: "readout.database")
    private let connection: WritingTransaction

    /// `patience` is how long to wait for another process's lock.
    public convenience init(at path: FilePath, patience: Duration) throws {
        try self.init(at: path, patience: patience, migrations: Schema.migrations)
    }

    /// For reading a file that must stay as it is. One of an earlier schema is read from a migrated copy.
    public convenience init(inspecting path: FilePath, patience: Duration) throws {
        let version = try Transaction(opening: path, patience: patience).schemaVersion(
            newestKnown: Schema.migrations.count)
        let folder = version < Schema.migrations.count ? try FilePath.makePrivateFolder() : nil
        // The open connection keeps the copy for as long as it needs it.
        defer {
            if let folder {
                for name in (try? folder.entries()) ?? [] { try? (folder / name).remove() }
                try? folder.remove()
            }
        }
        let copy = folder.map { $0 / path.name }
        if let copy { try path.copy(to: copy) }
        try self.init(at: copy ?? path, patience: patience)
    }

    init(at path: FilePath, patience: Duration, migrations: [String]) throws {
        // SQLite would create the file without write access for the group.
        if !path.exists { _ = try OpenFile(path, flags: O_WRONLY | O_CREAT) }
        connection = try WritingTransaction(opening: path, patience: patience)
        // Not WAL: before 3.51.3, two processes that write and checkpoint at once can corrupt it.
        try connection.script("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        // In a long transaction, each statement's undo log would otherwise go to a temporary file.
        try connection.script("PRAGMA temp_store = MEMORY; PRAGMA cache_spill = \(Self.mostPagesHeldBack)")
        guard try read({ try $0.schemaVersion(newestKnown: migrations.count) }) < migrations.count else { return }
        for (index, migration) in migrations.enumerated() {
            try write { transaction in
                guard try transaction.schemaVersion(newestKnown: migrations.count) == index else { return }
                try transaction.script(migration + "; PRAGMA user_version = \(index + 1)")
            }
        }
    }

    /// Keep it short: while it lasts, no process can commit.
    public func read<Result>(_ body: (Transaction) throws -> Result) throws -> Result {
        try transact("BEGIN", ending: "COMMIT", body)
    }

    /// All or nothing. When this returns, the change survives a power cut.
    public func write<Result>(_ body: (WritingTransaction) throws -> Result) throws -> Result {
        try transact("BEGIN IMMEDIATE", ending: "COMMIT", body)
    }

    /// Writes, and then takes it all back.
    public func rehearse<Result>(_ body: (WritingTransaction) throws -> Result) throws -> Result {
        try transact("BEGIN IMMEDIATE", ending: "ROLLBACK", body)
    }

    /// A consistent copy, at a path where nothing is yet.
    public func copy(to path: FilePath) throws {
        try queue.sync { try connection.run("VACUUM INTO CAST(? AS TEXT)", path.resolved.bytes) }
    }

    /// Reads with a second database at hand, under the schema name `name`.
    func attaching<Result>(_ path: FilePath, as name: String, _ body: (Transaction) throws -> Result) throws -> Result {
        try queue.sync { try connection.run("ATTACH CAST(? AS TEXT) AS \(name)", path.resolved.bytes) }
        defer { try? queue.sync { try connection.run("DETACH \(name)") } }
        return try read(body)
    }

    /// What SQLite finds wrong with the file.
    public func problems() throws -> [String] {
        try read { transaction in
            let findings = try transaction.all("PRAGMA integrity_check") { $0.text("integrity_check") }
            let orphans = try transaction.all("PRAGMA foreign_key_check") {
                "a row of \($0.text("table")) refers to none of \($0.text("parent"))"
            }
            return findings.filter { $0 != "ok" } + orphans
        }
    }

    private func transact<Result>(_ start: String, ending: String, _ body: (WritingTransaction) throws -> Result) throws
        -> Result
    {
        try queue.sync {
            try connection.run(start)
            (connection.knownStamp, connection.revisedTemplates) = (nil, [])
            do {
                let result = try body(connection)
                try connection.run(ending)
                return result
            } catch {
                try? connection.run("ROLLBACK")
                throw error
            }
        }
    }
}

extension WritingTransaction {
    /// Pages that are held back would crowd all others out of SQLite's small cache, to be read again for each row.
    public func withLargeCache<Result>(_ body: () throws -> Result) throws -> Result {
        guard let usual = try integer("PRAGMA cache_size") else { return try body() }
        try script("PRAGMA cache_size = \(Database.mostPagesHeldBack)")
        defer { try? script("PRAGMA cache_size = \(usual)") }
        return try body()
    }
}

extension Transaction {
    fileprivate func schemaVersion(newestKnown: Int) throws -> Int {
        let version = try integer("PRAGMA user_version") ?? 0
        guard version <= newestKnown else {
            throw Refusal(cause: "newer-database", ["version": version, "known": newestKnown])
        }
        return version
    }
}

import CSQLite
import FoundationEssentials
import Platform
import ReadoutCore

/// The connection, while `Database` lends it for reading. Its extensions and those of `WritingTransaction` hold all of
/// readout's SQL.
public class Transaction {
    fileprivate var handle: OpaquePointer?
    private var statements: [String: PreparedStatement] = [:]
    var cachedCatalog: (stamp: Int, catalog: Catalog)?
    /// The catalog's stamp, once this transaction has read it.
    var knownStamp: Int?
    /// The configured zone, which the catalog passes on.
    public var zone = Zone.utc { didSet { cachedCatalog = nil } }

    init(opening path: FilePath, patience: Duration) throws {
        try check(path.withCString { sqlite3_open_v2($0, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nil) })
        sqlite3_busy_timeout(handle, Int32(patience / .milliseconds(1)))
    }

    deinit {
        // SQLite closes no connection that still has statements.
        statements.removeAll()
        sqlite3_close(handle)
    }

    func all<Value>(_ sql: String, _ values: (any SQLValue)?..., read: (Row) throws -> Value) throws -> [Value] {
        try query(sql, values, read: read)
    }

    /// For a statement that selects one value, as are the next two.
    func integer(_ sql: String, _ values: (any SQLValue)?...) throws -> Int? {
        try query(sql, values) { $0.soleInteger }.first ?? nil
    }

    func id<ID: StoredID>(_ sql: String, _ values: (any SQLValue)?...) throws -> ID? {
        try query(sql, values) { $0.soleInteger.map { ID($0) } }.first ?? nil
    }

    func instant(_ sql: String, _ values: (any SQLValue)?...) throws -> Instant? {
        try query(sql, values) { $0.soleInteger.map(Instant.init) }.first ?? nil
    }

    func query<Value>(_ sql: String, _ values: [(any SQLValue)?], read: (Row) throws -> Value) throws -> [Value] {
        let statement = try prepared(sql)
        defer {
            sqlite3_reset(statement.handle)
            sqlite3_clear_bindings(statement.handle)
        }
        for (index, value) in values.enumerated() {
            try check(value?.bind(to: statement.handle, at: Int32(index + 1)) ?? SQLITE_OK)
        }
        var results: [Value] = []
        while true {
            let code = sqlite3_step(statement.handle)
            if code == SQLITE_DONE { return results }
            if code != SQLITE_ROW { try check(code) }
            results.append(try read(Row(of: statement)))
        }
    }

    private func prepared(_ sql: String) throws -> PreparedStatement {
        if let known = statements[sql] { return known }
        var compiled: OpaquePointer?
        try check(sqlite3_prepare_v2(handle, sql, -1, &compiled, nil))
        let statement = PreparedStatement(adopting: compiled)
        statements[sql] = statement
        return statement
    }

    fileprivate func check(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        let cause = [SQLITE_IOERR, SQLITE_CANTOPEN].contains(code) ? sqlite3_system_errno(handle) : 0
        let detail = cause == 0 ? "" : " (\(SystemError(code: cause, action: "").cause))"
        throw DatabaseError(
            message: String(cString: sqlite3_errmsg(handle)) + detail,
            mayPass: [SQLITE_BUSY, SQLITE_FULL, SQLITE_IOERR].contains(code))
    }
}

/// The same connection, while `Database` lends it for writing too.
public final class WritingTransaction: Transaction {
    /// Those whose revision this transaction has raised.
    var revisedTemplates: Set<DeviceTypeID> = []

    var lastRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }

    func script(_ sql: String) throws { try check(sqlite3_exec(handle, sql, nil, nil, nil)) }

    func run(_ sql: String, _ values: (any SQLValue)?...) throws { _ = try query(sql, values) { _ in () } }

    /// Returns the new row's id.
    func insert<ID: StoredID>(_ sql: String, _ values: (any SQLValue)?...) throws -> ID {
        _ = try query(sql, values) { _ in () }
        return ID(lastRowID)
    }
}

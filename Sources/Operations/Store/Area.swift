import Platform
import ReadoutCore
import Storage

/// The operations of one part of the product. Each of them that writes is all or nothing.
protocol Area: Sendable {
    var store: Store { get }
}

extension Area {
    var root: FilePath { store.root }
    var settings: Settings { store.settings }
    var database: Database { store.database }
    var archive: Archive { Archive(folder: settings.folders.archive) }
    var zone: Zone { settings.zone }

    func catalog() throws -> Catalog { try database.read { try $0.catalog() } }

    /// See `Store.change`.
    func change<Result>(_ body: (Ledger) throws -> Result) throws -> Result { try store.change(body) }
}

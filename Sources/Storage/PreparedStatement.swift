import CSQLite

/// A compiled SQL statement, which remembers where its columns are.
final class PreparedStatement {
    let handle: OpaquePointer?

    /// A literal never moves or changes, so its address stands for it. Each name is thus searched for once, and every
    /// later row costs only a few comparisons of addresses.
    private var knownColumns: [(name: UnsafePointer<UInt8>, index: Int32)] = []

    init(adopting handle: OpaquePointer?) { self.handle = handle }

    deinit { sqlite3_finalize(handle) }

    func index(of column: StaticString) -> Int32 {
        let address = column.utf8Start
        for known in knownColumns where known.name == address { return known.index }
        let name = column.description
        let indices = 0..<sqlite3_column_count(handle)
        guard let index = indices.first(where: { String(cString: sqlite3_column_name(handle, $0)) == name }) else {
            preconditionFailure("the statement selects no column \(name)")
        }
        knownColumns.append((address, index))
        return index
    }
}

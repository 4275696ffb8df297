import CCollation
import ReadoutCore

extension Language {
    private static let loadingProblem = collation_load().map { String(cString: $0) }

    /// In this language's alphabetical order of their names, with numbers by their value. The first name counts most,
    /// and items of the same names keep their order.
    public func sorted<Item>(_ items: [Item], by names: (Item) -> [String]) throws -> [Item] {
        guard items.count > 1 else { return items }
        if let problem = Self.loadingProblem { throw Refusal(cause: "needs-sorting-library", ["problem": problem]) }
        guard let collation = collation_open(rawValue) else {
            throw Refusal(cause: "no-memory-for-sorting")
        }
        defer { collation_close(collation) }
        // Each key ends in a zero byte, and has no other, so several can be joined.
        func key(of name: String) -> [UInt8] {
            let text = Array(name.utf16)
            let size = collation_key(collation, text, Int32(text.count), nil, 0)
            var key = [UInt8](repeating: 0, count: Int(size))
            _ = collation_key(collation, text, Int32(text.count), &key, size)
            return key
        }
        let keyed = items.map { (key: names($0).flatMap(key(of:)), item: $0) }
        return keyed.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.item)
    }
}

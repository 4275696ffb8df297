/// The headings by which an import knows its columns, and so finds the header row. All are given as `Sheet.key`.
public struct Vocabulary {
    /// A row that has been recognised as the header.
    struct Header {
        /// Among the rows that were offered.
        let index: Int
        /// One for each of the row's cells.
        let keys: [String]
    }

    /// No heading is this long, and with the wrong delimiter a cell may be the whole file.
    private static let longestHeading = 1000

    /// As the manual spells them.
    public let required: [String]
    /// The key for other headings that always mean it.
    public var aliases: [String: String] = [:]
    /// For each key, the everyday headings that mean it unless another column does. The likelier come first.
    public var everyday: [(key: String, headings: [String])] = []
    /// For a key, the others that make its everyday headings needless.
    public var standIns: [String: Set<String>] = [:]
    /// Whether a file with these keys needs no everyday headings. Such a file keeps its other columns as its own.
    public var isSelfSufficient: (Set<String>) -> Bool = { _ in true }

    public init(required: [String]) { self.required = required }

    func header(among rows: [Grid.Row]) -> Header? {
        let needed = Set(required.map(Sheet.key))
        let plain = rows.map { row in
            row.cells.map { $0.text.utf8.count > Self.longestHeading ? "" : Sheet.key(for: $0.text) }
                .map { aliases[$0] ?? $0 }
        }
        if let index = plain.firstIndex(where: { needed.isSubset(of: $0) && isSelfSufficient(Set($0)) }) {
            return Header(index: index, keys: plain[index])
        }
        // A title such as "Meter" has the required heading too, but fewer of the others.
        let known = needed.union(everyday.map(\.key))
        return plain.enumerated().map { Header(index: $0, keys: withEverydayHeadings($1)) }
            .filter { needed.isSubset(of: $0.keys) }
            .max { known.intersection($0.keys).count < known.intersection($1.keys).count }
    }

    private func withEverydayHeadings(_ plain: [String]) -> [String] {
        var keys = plain
        for (key, headings) in everyday where standIns[key, default: [key]].isDisjoint(with: keys) {
            if let column = headings.lazy.compactMap(keys.firstIndex).first { keys[column] = key }
        }
        return keys
    }
}

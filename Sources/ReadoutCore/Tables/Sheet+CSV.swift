extension Sheet {
    private static let lineFeed = UInt8(ascii: "\n")

    /// From text with any common delimiter. `looksLikeRow` tells a line of the table from a line of a note, where a
    /// quoted cell runs over several.
    public init(csv: String, vocabulary: Vocabulary, looksLikeRow: (Row) -> Bool = { _ in false }) throws {
        let text = Self.withLineFeeds(csv.utf8)
        var candidates: [(delimiter: UInt8, row: Grid.Row)] = []
        for delimiter in ",;\t|".utf8 {
            let parser = CSVParser(
                text, delimiter: delimiter, columnLimit: Self.maximumColumns, rowLimit: Self.rowsSearchedForHeader)
            candidates += Grid(name: "", cells: parser.cells).top.map { (delimiter, $0) }
        }
        let (index, keys) = try Self.header(among: candidates.map(\.row), vocabulary: vocabulary)
        let (delimiter, header) = candidates[index]
        let parser = CSVParser(text, delimiter: delimiter, columnLimit: Self.maximumColumns)
        try self.init(Grid(name: "", cells: parser.cells), header: header, keys: keys, vocabulary: vocabulary)
        finalFault = parser.fault
        if delimiter == UInt8(ascii: ";") { markOfDelimiter = .comma }
        if delimiter == UInt8(ascii: ",") { markOfDelimiter = .point }

        for start in rowStarts {
            let cells = grid.row(at: start)
            if lines(of: cells, delimiter: Character(Unicode.Scalar(delimiter))).count(where: looksLikeRow) > 1 {
                faults[start] = Phrase(cause: "runaway-quote")
            }
        }
    }

    /// From a program's log, which has commas and no header. `keys` names the columns that are wanted, by their index.
    public init(log: String, keys: [Int: String]) throws {
        let parser = CSVParser(
            Self.withLineFeeds(log.utf8), delimiter: UInt8(ascii: ","), columnLimit: Self.maximumColumns)
        let wanted = keys.sorted { $0.key < $1.key }
        let header = wanted.map { Grid.Cell($0.value).placed(row: 0, column: $0.key) }
        let grid = Grid(name: "", cells: parser.cells.filter { keys[$0.column] != nil })
        let headerKeys = wanted.map { Self.key(for: $0.value) }
        try self.init(grid, header: header[...], keys: headerKeys, vocabulary: Vocabulary(required: []))
        finalFault = parser.fault
    }

    /// The rows that it would be if its quotes did not hold its lines together. Empty for a row of one line.
    private func lines(of cells: Grid.Row, delimiter: Character) -> [Row] {
        guard cells.contains(where: { $0.text.utf8.contains(Self.lineFeed) }) else { return [] }
        var text = ""
        var column = 0
        for cell in cells {
            text += String(repeating: delimiter, count: cell.column - column)
            text += cell.text.utf8.contains(Self.lineFeed) ? cell.text : cell.text.filter { $0 != delimiter }
            column = cell.column
        }
        let lines = text.split(separator: "\n", maxSplits: Self.rowsSearchedForHeader)
        let rows = lines.map { (line: Substring) -> Row in
            let texts = line.split(
                separator: delimiter, maxSplits: Self.maximumColumns, omittingEmptySubsequences: false)
            let parts = texts.enumerated().map { (column: Int, text: Substring) -> Grid.Cell in
                Grid.Cell(String(text).replacing("\"", with: "")).placed(row: cells.number, column: column)
            }
            return row(from: parts[...])
        }
        return rows.filter { $0.cells.count > 1 }
    }

    private static func withLineFeeds(_ text: String.UTF8View) -> [UInt8] {
        let carriageReturn = UInt8(ascii: "\r")
        var before = lineFeed
        return text.compactMap { (byte: UInt8) -> UInt8? in
            defer { before = byte }
            if byte == lineFeed, before == carriageReturn { return nil }
            return byte == carriageReturn ? lineFeed : byte
        }
    }
}

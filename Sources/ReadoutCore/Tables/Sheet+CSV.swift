extension Sheet {
    /// From text with any common delimiter. `looksLikeRow` tells a line of the table from a line of a note, where a
    /// quoted cell runs over several.
    public init(csv: String, vocabulary: Vocabulary, looksLikeRow: (Row) -> Bool = { _ in false }) throws {
        let text = Self.withLineFeeds(csv.utf8)
        let candidates = ",;\t|".utf8.flatMap { delimiter in
            CSVParser(
                text, delimiter: delimiter, columnLimit: Self.maximumColumns, rowLimit: Self.rowsSearchedForHeader
            )
            .rows.prefix { $0.number <= Self.rowsSearchedForHeader }.map { (delimiter: delimiter, row: $0) }
        }
        let (index, keys) = try Self.header(among: candidates.map(\.row), vocabulary: vocabulary)
        let header = candidates[index].row
        let delimiter = Character(Unicode.Scalar(candidates[index].delimiter))
        try self.init(header: header, keys: keys)
        likelyMark = delimiter == ";" ? .comma : .point

        let parser = CSVParser(text, delimiter: candidates[index].delimiter, columnLimit: Self.maximumColumns)
        for parsed in parser.rows where parsed.number > header.number && parsed.cells != header.cells {
            var row = row(from: parsed)
            if lines(of: parsed, delimiter: delimiter).count(where: looksLikeRow) > 1 {
                row.fault = "a quotation mark runs on into the next rows; remove it, or double it inside quotes"
            }
            if row.isWorthKeeping { rows.append(row) }
        }
        if let number = parser.rowWithOpenQuote {
            rows.append(Row(number: number, cells: [:], fault: "a quotation mark is opened and never closed"))
        }
    }

    /// The rows that it would be if its quotes did not hold its lines together. Empty for a row of one line.
    private func lines(of parsed: Grid.Row, delimiter: Character) -> [Row] {
        guard parsed.cells.contains(where: { $0.text.utf8.contains(10) }) else { return [] }
        var (text, column) = ("", 0)
        for cell in parsed.cells {
            text += String(repeating: delimiter, count: cell.column - column)
            text += cell.text.utf8.contains(10) ? cell.text : cell.text.filter { $0 != delimiter }
            column = cell.column
        }
        let rows = text.split(separator: "\n").map { (line: Substring) -> Row in
            let texts: [Substring] = line.split(separator: delimiter, omittingEmptySubsequences: false)
            let cells = texts.enumerated().map { Grid.Cell(column: $0, text: String($1).replacing("\"", with: "")) }
            return row(from: Grid.Row(number: parsed.number, cells: cells))
        }
        return rows.filter { $0.cells.count > 1 }
    }

    private static func withLineFeeds(_ text: String.UTF8View) -> [UInt8] {
        let (carriageReturn, lineFeed) = (UInt8(ascii: "\r"), UInt8(ascii: "\n"))
        var before = lineFeed
        return text.compactMap { (byte: UInt8) -> UInt8? in
            defer { before = byte }
            if byte == lineFeed, before == carriageReturn { return nil }
            return byte == carriageReturn ? lineFeed : byte
        }
    }
}

/// A table as a spreadsheet saved it: any common delimiter, perhaps a title above the header, and empty rows.
public struct Sheet: Sendable {
    public static let maximumBytes = 20_000_000
    public static let maximumColumns = 1000
    /// How far down the header may be.
    private static let rowsSearchedForHeader = 50

    /// One row below the header.
    public struct Row: Sendable {
        /// As the spreadsheet numbers it.
        public let number: Int
        /// By column key. Empty cells are left out.
        public let cells: [String: String]
        /// Why the row cannot be taken.
        fileprivate var fault: String?

        public subscript(key: String) -> String? { cells[key] }
    }

    /// The headings as written, with the keys by which rows know them.
    public let columns: [(key: String, heading: String)]
    /// The decimal mark that goes with the delimiter.
    public let likelyMark: WrittenNumber.Mark
    private var rows: [Row] = []
    private let keyByColumn: [Int: String]
    private let delimiter: Character

    /// The header is the first row with all `required` keys. `aliases` gives the key for other headings.
    /// `looksLikeRow` tells a line of the table from a line of a note, where a quoted cell runs over several.
    public init(
        _ bytes: some Collection<UInt8>, required: [String], aliases: [String: String] = [:],
        looksLikeRow: (Row) -> Bool = { _ in false }
    ) throws {
        guard bytes.count <= Self.maximumBytes else { throw Refusal("a CSV file may have at most 20 MB") }
        func key(_ heading: String) -> String { aliases[Self.key(for: heading)] ?? Self.key(for: heading) }
        let text = Self.withLineFeeds(try String(file: bytes).utf8)
        let (delimiter, header) = try Self.header(in: text, required: required, key: key)
        self.delimiter = Character(Unicode.Scalar(delimiter))
        likelyMark = self.delimiter == ";" ? .comma : .point
        let headed = header.cells.filter { !key($0.text).isEmpty }
        columns = headed.map { (key($0.text), Self.content(of: $0.text)) }
        keyByColumn = Dictionary(uniqueKeysWithValues: headed.map { ($0.column, key($0.text)) })
        if let twice = Dictionary(grouping: columns, by: \.key).first(where: { $0.value.count > 1 }) {
            throw Refusal("row \(header.number): two columns mean \(twice.key.quoted)")
        }

        let parser = CSVParser(text, delimiter: delimiter, columnLimit: Self.maximumColumns)
        for parsed in parser.rows where parsed.number > header.number && parsed.cells != header.cells {
            var row = row(from: parsed)
            if lines(of: parsed).count(where: looksLikeRow) > 1 {
                row.fault = "a quotation mark runs on into the next rows; remove it, or double it inside quotes"
            }
            if !row.cells.isEmpty || row.fault != nil { rows.append(row) }
        }
        if let number = parser.rowWithOpenQuote {
            rows.append(Row(number: number, cells: [:], fault: "a quotation mark is opened and never closed"))
        }
    }

    /// Goes through all rows, and then refuses with all that was wrong with any of them.
    public func forEachRow(_ body: (Row) throws -> Void) throws {
        var problems = Problems()
        for row in rows {
            try problems.collect {
                try Refusal.at("row \(row.number)") {
                    if let fault = row.fault { throw Refusal(fault) }
                    try body(row)
                }
            }
        }
        try problems.refuseIfAny()
    }

    /// `Account From`, `account-from` and `accountFrom` are one column.
    public static func key(for heading: String) -> String {
        heading.lowercased().filter { !$0.isWhitespace && !"-_.:".contains($0) }
    }

    /// Of all rows, in the columns with these keys.
    public func values(in keys: [String]) -> [String] {
        let wanted = Set(keys)
        return rows.flatMap { $0.cells.filter { wanted.contains($0.key) }.sorted { $0.key < $1.key }.map(\.value) }
    }

    private static func header(in text: [UInt8], required: [String], key: (String) -> String) throws
        -> (delimiter: UInt8, row: CSVParser.Row)
    {
        var isTooWide = false
        for delimiter in ",;\t|".utf8 {
            let top = CSVParser(
                text, delimiter: delimiter, columnLimit: maximumColumns, rowLimit: rowsSearchedForHeader)
            for row in top.rows.prefix(while: { $0.number <= rowsSearchedForHeader }) {
                let fits = row.cells.allSatisfy { $0.column < maximumColumns }
                isTooWide = isTooWide || !fits
                // No heading is this long, and with the wrong delimiter a cell may be the whole file.
                let keys = Set(row.cells.filter { $0.text.utf8.count <= 1000 }.map { key($0.text) })
                if fits, keys.isSuperset(of: required.map(key)) { return (delimiter, row) }
            }
        }
        if isTooWide {
            throw Refusal("a sheet may have at most \(maximumColumns) columns; remove those that are not needed")
        }
        throw Refusal(.noHeaderRow(required: required))
    }

    private func row(from parsed: CSVParser.Row) -> Row {
        var cells: [String: String] = [:]
        var fault: String?
        for cell in parsed.cells {
            let content = Self.content(of: cell.text)
            if content.isEmpty { continue }
            if let key = keyByColumn[cell.column] {
                cells[key] = content
            } else if fault == nil {
                fault = "\(content.quoted) is in column \(cell.column + 1), which has no heading"
            }
        }
        return Row(number: parsed.number, cells: cells, fault: fault)
    }

    /// The rows that it would be if its quotes did not hold its lines together. Empty for a row of one line.
    private func lines(of parsed: CSVParser.Row) -> [Row] {
        guard parsed.cells.contains(where: { $0.text.utf8.contains(10) }) else { return [] }
        var (text, column) = ("", 0)
        for cell in parsed.cells {
            text += String(repeating: delimiter, count: cell.column - column)
            text += cell.text.utf8.contains(10) ? cell.text : cell.text.filter { $0 != delimiter }
            column = cell.column
        }
        return text.split(separator: "\n").map { line in
            let cells = line.split(separator: delimiter, omittingEmptySubsequences: false).enumerated().map {
                CSVParser.Cell(column: $0, text: $1.filter { $0 != "\"" })
            }
            return row(from: CSVParser.Row(number: parsed.number, cells: cells))
        }.filter { $0.cells.count > 1 }
    }

    /// Undoes the two ways of keeping a cell text: `="007"` and a leading apostrophe.
    private static func content(of cell: String) -> String {
        let text = cell.trimmed
        if text.count >= 3, text.hasPrefix("=\""), text.hasSuffix("\"") { return String(text.dropFirst(2).dropLast()) }
        let rest = text.dropFirst()
        let isGuarded = text.first == "'" && (CSVDialect.startsLikeFormula(rest) || rest.first?.isNumber == true)
        return isGuarded ? String(rest) : text
    }

    private static func withLineFeeds(_ text: String.UTF8View) -> [UInt8] {
        zip(text, [0] + text).compactMap { byte, before in byte == 13 ? 10 : byte == 10 && before == 13 ? nil : byte }
    }
}

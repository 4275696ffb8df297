/// A table as a spreadsheet keeps it: perhaps with a title above the header, and with empty rows.
public struct Sheet: Sendable {
    public static let maximumBytes = 20_000_000
    public static let maximumColumns = 1000
    /// How far down the header may be.
    static let rowsSearchedForHeader = 50

    /// One row below the header.
    public struct Row: Sendable {
        /// As the spreadsheet numbers it.
        public let number: Int
        /// By column key. Empty cells are left out.
        public var cells: [String: String]
        /// The keys of the cells that a workbook holds as numbers. They are spelled with a decimal point.
        public var numberKeys: Set<String> = []
        /// Why the row cannot be taken.
        var fault: String?

        public subscript(key: String) -> String? { cells[key] }
    }

    /// The headings as written, with the keys by which rows know them.
    public private(set) var columns: [(key: String, heading: String)]
    /// The decimal mark that goes with the delimiter.
    public internal(set) var likelyMark = WrittenNumber.Mark.point
    var rows: [Row] = []
    private let keyByColumn: [Int: String]

    /// One sheet of a workbook.
    public init(_ grid: Grid, vocabulary: Vocabulary) throws {
        let top = grid.top
        let (index, keys) = try Self.header(among: top, vocabulary: vocabulary)
        try self.init(header: top[index], keys: keys)
        rows = grid.rows[index...].filter { $0.cells != top[index].cells }.map(row).filter(\.isWorthKeeping)
    }

    /// Without rows yet. `keys` has one for each of the header's cells.
    init(header: Grid.Row, keys: [String]) throws {
        let headed = zip(header.cells, keys).filter { !$1.isEmpty }
        columns = headed.map { ($1, Self.content(of: $0.text)) }
        keyByColumn = Dictionary(uniqueKeysWithValues: headed.map { ($0.column, $1) })
        if let twice = Dictionary(grouping: columns, by: \.key).first(where: { $0.value.count > 1 }) {
            throw Refusal("row \(header.number): two columns mean \(twice.key.quoted)")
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
    public func values(in keys: [String]) -> [String] { values(in: keys, withNumbers: true) }

    /// The decimal mark that the text in these columns proves. A workbook's own numbers say nothing about that.
    public func mark(provenIn keys: [String]) -> WrittenNumber.Mark? {
        WrittenNumber.mark(provenBy: values(in: keys, withNumbers: false))
    }

    /// The sound rows that have a cell in the column `filled`, with only the columns that `newKeys` gives a key.
    public func excerpt(having filled: String, newKeys: [String: String]) -> Sheet {
        var excerpt = self
        excerpt.columns = columns.compactMap { column in newKeys[column.key].map { ($0, column.heading) } }
        excerpt.rows = rows.filter { $0[filled] != nil && $0.fault == nil }.map { row in
            let cells = row.cells.compactMap { key, text in newKeys[key].map { ($0, text) } }
            return Row(
                number: row.number, cells: Dictionary(uniqueKeysWithValues: cells),
                numberKeys: Set(row.numberKeys.compactMap { newKeys[$0] }))
        }
        return excerpt
    }

    private func values(in keys: [String], withNumbers: Bool) -> [String] {
        let present = columns.map(\.key).filter(keys.contains).sorted()
        return rows.flatMap { row in present.compactMap { withNumbers || !row.numberKeys.contains($0) ? row[$0] : nil }
        }
    }

    /// Which of these rows it is, and the keys of its cells.
    static func header(among rows: [Grid.Row], vocabulary: Vocabulary) throws -> (index: Int, keys: [String]) {
        let fitting = rows.indices.filter { rows[$0].cells.allSatisfy { $0.column < maximumColumns } }
        if let header = vocabulary.header(among: fitting.map { rows[$0] }) {
            return (fitting[header.index], header.keys)
        }
        guard fitting.count == rows.count else {
            throw Refusal("a sheet may have at most \(maximumColumns) columns; remove those that are not needed")
        }
        throw Refusal(.noHeaderRow(required: vocabulary.required))
    }

    func row(from parsed: Grid.Row) -> Row {
        var row = Row(number: parsed.number, cells: [:])
        for cell in parsed.cells {
            let content = Self.content(of: cell.text)
            if content.isEmpty { continue }
            if cell.kind == .withoutResult {
                row.fault =
                    row.fault ?? "column \(cell.column + 1) holds an error, or a formula without a result; mend it "
                    + "in a spreadsheet, and save the file again"
            } else if let key = keyByColumn[cell.column] {
                row.cells[key] = content
                if cell.kind == .number { row.numberKeys.insert(key) }
            } else {
                row.fault = row.fault ?? "\(content.quoted) is in column \(cell.column + 1), which has no heading"
            }
        }
        return row
    }

    /// Undoes the two ways of keeping a cell text: `="007"` and a leading apostrophe.
    private static func content(of cell: String) -> String {
        let text = cell.trimmed
        guard text.utf8.first == UInt8(ascii: "=") || text.utf8.first == UInt8(ascii: "'") else { return text }
        if text.count >= 3, text.hasPrefix("=\""), text.hasSuffix("\"") { return String(text.dropFirst(2).dropLast()) }
        let rest = text.dropFirst()
        let isGuarded = text.first == "'" && (CSVDialect.startsLikeFormula(rest) || rest.first?.isNumber == true)
        return isGuarded ? String(rest) : text
    }
}

extension Sheet.Row {
    var isWorthKeeping: Bool { !cells.isEmpty || fault != nil }

    /// The decimal mark of this cell, given that of the text in the file.
    public func mark(of key: String, otherwise mark: WrittenNumber.Mark?) -> WrittenNumber.Mark? {
        numberKeys.contains(key) ? .point : mark
    }
}

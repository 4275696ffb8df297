/// A table as a spreadsheet keeps it: perhaps with a title above the header, and with empty rows.
public struct Sheet: Sendable {
    public static let maximumBytes = 20_000_000
    public static let maximumColumns = 1000
    /// How far down the header may be.
    static let rowsSearchedForHeader = 50
    /// Room for these is kept in the list of problems, so that its last line can say where checking stopped.
    private static let mostProblemsOfRow = 10

    /// One row below the header. It is made when it is needed, since it takes far more memory than its cells.
    public struct Row: Sendable {
        /// As the spreadsheet numbers it.
        public let number: Int
        /// By column key. Empty cells are left out.
        public var cells: [String: String]
        /// The keys of the cells that a workbook holds as numbers. They are spelled with a decimal point.
        public var numberKeys: Set<String> = []
        /// Why the row cannot be taken.
        var fault: Phrase?

        public subscript(key: String) -> String? { cells[key] }

        /// With only the cells that `newKeys` gives a key.
        public func excerpt(_ newKeys: [String: String]) -> Row {
            var excerpt = Row(number: number, cells: [:])
            for (old, new) in newKeys {
                excerpt.cells[new] = cells[old]
                if numberKeys.contains(old) { excerpt.numberKeys.insert(new) }
            }
            return excerpt
        }
    }

    /// The headings as written, with the keys by which rows know them.
    public let columns: [(key: String, heading: String)]
    /// The decimal mark that goes with the delimiter. Nil for tabs, and for a workbook.
    public internal(set) var markOfDelimiter: WrittenNumber.Mark?
    let grid: Grid
    /// The index of the first cell of each row.
    var rowStarts: [Int] = []
    /// By the same index: what is wrong with a row as a whole.
    var faults: [Int: Phrase] = [:]
    /// Why the file was not read beyond some row.
    var finalFault: (row: Int, cause: Phrase)?
    let keyByColumn: [Int: String]
    private let nameKeys: Set<String>

    /// One sheet of a workbook.
    public init(_ grid: Grid, vocabulary: Vocabulary) throws {
        let top = grid.top
        let (index, keys) = try Self.header(among: top, vocabulary: vocabulary)
        try self.init(grid, header: top[index], keys: keys, vocabulary: vocabulary)
    }

    /// `keys` has one for each of the header's cells.
    init(_ grid: Grid, header: Grid.Row, keys: [String], vocabulary: Vocabulary) throws {
        let headed = zip(header, keys).filter { !$1.isEmpty }
        self.grid = grid
        nameKeys = vocabulary.nameKeys
        columns = headed.map { ($1, $0.text) }
        keyByColumn = Dictionary(headed.map { ($0.column, $1) }) { first, _ in first }
        if let twice = Dictionary(grouping: columns, by: \.key).values.first(where: { $0.count > 1 }) {
            let headings = twice.map(\.heading)
            throw Refusal(cause: "columns-mean-the-same", ["headings": headings]).at(row: header.number)
        }
        // The header is repeated on each page of a printed list.
        for row in grid.rows where row.number > header.number && !row.hasSameCells(as: header) {
            rowStarts.append(row.startIndex)
        }
    }

    /// `Account From`, `account-from` and `accountFrom` are one column.
    public static func key(for heading: String) -> String {
        heading.lowercased().filter { !$0.isWhitespace && !"-_.:".contains($0) }
    }

    public func has(_ key: String) -> Bool { columns.contains { $0.key == key } }

    public func heading(of key: String) -> String? { columns.first { $0.key == key }?.heading }

    /// Makes a longer sheet end in a refusal, before any time is spent on the rows beyond.
    public mutating func limit(toRows count: Int) {
        guard rowStarts.count > count else { return }
        finalFault = (grid.cells[rowStarts[count]].row, Phrase(cause: "too-many-rows", ["most": count]))
        rowStarts.removeSubrange(count...)
    }

    /// Goes through the rows, and then refuses with all that was wrong with any of them. It stops once that is more
    /// than can be listed.
    public func forEachRow(_ body: (Row) throws -> Void) throws {
        var problems = Problems()
        for start in rowStarts {
            let row = row(from: grid.row(at: start))
            guard problems.room > Self.mostProblemsOfRow else {
                problems.add(Refusal(cause: "rows-not-checked", ["row": row.number]))
                return try problems.refuseIfAny()
            }
            try problems.collect {
                try Refusal.at(row: row.number) {
                    if let fault = faults[start] ?? row.fault { throw Refusal(fault) }
                    try body(row)
                }
            }
        }
        if let finalFault { problems.add(Refusal(finalFault.cause).at(row: finalFault.row)) }
        try problems.refuseIfAny()
    }

    /// Of all rows, in the columns with these keys.
    public func values(in keys: [String]) -> [String] { cells(in: keys).map(\.text) }

    /// The same without a workbook's own numbers and dates, which say nothing of how its text is written.
    public func typedCells(in keys: [String]) -> [(row: Int, text: String)] {
        cells(in: keys).filter { $0.kind == .text }.map { ($0.row, $0.text) }
    }

    private func cells(in keys: [String]) -> [(row: Int, text: String, kind: Grid.Kind)] {
        let wanted = keyByColumn.filter { keys.contains($0.value) }
        guard !wanted.isEmpty else { return [] }
        var found: [(row: Int, text: String, kind: Grid.Kind)] = []
        for start in rowStarts {
            for cell in grid.row(at: start) {
                if let key = wanted[cell.column] { found.append((cell.row, text(of: cell, key: key), cell.kind)) }
            }
        }
        return found
    }

    /// Which of these rows it is, and the keys of its cells.
    static func header(among rows: [Grid.Row], vocabulary: Vocabulary) throws -> (index: Int, keys: [String]) {
        let fitting = rows.indices.filter { rows[$0].allSatisfy { $0.column < maximumColumns } }
        if let header = vocabulary.header(among: fitting.map { rows[$0] }) {
            return (fitting[header.index], header.keys)
        }
        guard fitting.count == rows.count else {
            throw Refusal(cause: "too-many-columns", ["most": maximumColumns])
        }
        throw Refusal(cause: "no-header-row", ["required": vocabulary.required])
    }

    func row(from cells: Grid.Row) -> Row {
        var row = Row(number: cells.number, cells: [:])
        for cell in cells where !cell.text.isEmpty {
            let key = keyByColumn[cell.column]
            row.fault = row.fault ?? fault(of: cell, key: key)
            guard let key else { continue }
            row.cells[key] = text(of: cell, key: key)
            if cell.kind == .number { row.numberKeys.insert(key) }
        }
        return row
    }

    private func text(of cell: Grid.Cell, key: String) -> String {
        guard let shown = cell.shown, nameKeys.contains(key) else { return cell.text }
        return shown
    }

    private func fault(of cell: Grid.Cell, key: String?) -> Phrase? {
        if cell.kind == .withoutResult {
            return Phrase(cause: "cell-without-result", ["column": cell.column + 1])
        }
        guard let key else {
            return Phrase(cause: "cell-without-heading", ["text": cell.text, "column": cell.column + 1])
        }
        guard cell.kind == .date, nameKeys.contains(key) else { return nil }
        return Phrase(cause: "name-became-date", ["date": cell.text, "column": cell.column + 1])
    }
}

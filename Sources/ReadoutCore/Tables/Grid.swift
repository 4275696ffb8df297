/// The filled cells of a CSV file or of one sheet of a workbook, before any row is known to be the header.
public struct Grid: Sendable {
    /// The same for every kind of file. It bounds the memory that a wrong one can take.
    public static let mostCells = 3_000_000
    public static let tooManyCells = Phrase(cause: "too-many-cells")

    /// The filled cells of one row, from left to right. It is never empty.
    typealias Row = ArraySlice<Cell>

    /// Kept small, since a file may have millions.
    public struct Cell: Equatable, Sendable {
        public let text: String
        /// What the spreadsheet shows, if a format makes that differ from `text`.
        public var shown: String?
        private var rowNumber: Int32 = 0
        private var columnIndex: UInt16 = 0
        public let kind: Kind
        public var isMergedAcross = false

        public init(_ text: String, kind: Kind = .text, shown: String? = nil) {
            self.text = kind == .text ? CellText.content(of: text) : text
            self.kind = kind == .text && CellText.isError(self.text) ? .withoutResult : kind
            self.shown = shown.map(CellText.content).flatMap { $0 == text ? nil : $0 }
        }

        /// From 1, as the spreadsheet numbers it.
        public var row: Int { Int(rowNumber) }
        /// From 0.
        public var column: Int { Int(columnIndex) }

        public func placed(row: Int, column: Int) -> Cell {
            var cell = self
            cell.rowNumber = Int32(clamping: row)
            cell.columnIndex = UInt16(clamping: column)
            return cell
        }
    }

    /// What a workbook knows of a cell. A CSV file has only text and errors.
    public enum Kind: Sendable {
        case text
        /// It is spelled with a decimal point, however the workbook shows it.
        case number
        /// It is spelled in ISO 8601.
        case date
        /// An error such as #REF!, or a formula that was never calculated.
        case withoutResult
    }

    public let name: String
    /// Row by row, from left to right.
    let cells: [Cell]

    public init(name: String, cells: [Cell]) {
        self.name = name
        self.cells = cells
    }

    /// The row whose first cell has this index.
    func row(at start: Int) -> Row {
        var end = start + 1
        while end < cells.count, cells[end].row == cells[start].row { end += 1 }
        return cells[start..<end]
    }

    var rows: some Sequence<Row> {
        sequence(state: 0) { (start: inout Int) -> Row? in
            guard start < cells.count else { return nil }
            let row = self.row(at: start)
            start = row.endIndex
            return row
        }
    }

    /// The rows among which the header is sought.
    var top: [Row] { rows.prefix { $0.number <= Sheet.rowsSearchedForHeader } }

    public func hasHeader(in vocabulary: Vocabulary) -> Bool { vocabulary.header(among: top) != nil }
}

extension Grid.Row {
    var number: Int { self[startIndex].row }

    func hasSameCells(as other: Grid.Row) -> Bool {
        count == other.count && elementsEqual(other) { $0.column == $1.column && $0.text == $1.text }
    }
}

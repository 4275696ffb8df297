import ReadoutCore

/// Gathers a workbook's cells within the limits of a CSV file, since a few bytes of XML can repeat a cell without end.
struct CellCollector {
    private static let mostCells = 2_000_000
    /// Excel's, and LibreOffice's too.
    static let mostRows = 1 << 20

    private var sheets: [(name: String, rows: [Int: [Int: Grid.Cell]])] = []
    private var (cellCount, byteCount) = (0, 0)

    var grids: [Grid] {
        sheets.map { name, rows in
            let ordered = rows.sorted { $0.key < $1.key }.map { number, cells in
                Grid.Row(number: number, cells: cells.values.sorted { $0.column < $1.column })
            }
            return Grid(name: name, rows: ordered)
        }
    }

    mutating func beginSheet(named name: String) { sheets.append((name, [:])) }

    /// To the sheet that was begun last. `row` counts from 1.
    mutating func add(_ cell: Grid.Cell, row: Int) throws {
        guard !sheets.isEmpty, !cell.text.isEmpty else { return }
        (cellCount, byteCount) = (cellCount + 1, byteCount + cell.text.utf8.count)
        guard cellCount <= Self.mostCells, byteCount <= Sheet.maximumBytes else {
            throw Refusal("a workbook may have at most 2 million filled cells, with 20 MB of text; split it")
        }
        sheets[sheets.count - 1].rows[row, default: [:]][cell.column] = cell
    }

    /// Cells that are merged downwards, such as one tenant beside three meters, count for each of their rows.
    mutating func merge(column: Int, from first: Int, to last: Int) throws {
        guard first < last, let cell = sheets.last?.rows[first]?[column] else { return }
        for row in first + 1...min(last, first + Self.mostRows) { try add(cell, row: row) }
    }
}

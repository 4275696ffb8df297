import CCSV

/// Splits text into rows of cells with libcsv. Empty rows count, so that row numbers match a spreadsheet's.
final class CSVParser {
    /// libcsv is fed this much at a time, so that it can stop soon after `rowLimit`.
    private static let bytesPerStep = 1 << 16

    /// Only those that are not empty.
    private(set) var cells: [Grid.Cell] = []
    /// Why the text could not be split beyond some row.
    private(set) var fault: (row: Int, cause: Phrase)?
    private let columnLimit: Int
    private var rowNumber = 1
    private var column = 0
    private var isPastColumnLimit = false

    /// Of the cells beyond `columnLimit`, each row keeps its first.
    init(_ text: [UInt8], delimiter: UInt8, columnLimit: Int, rowLimit: Int = .max) {
        self.columnLimit = columnLimit
        // An array that grows holds its cells twice for a moment. Each takes a character and a delimiter at least.
        if rowLimit == .max { cells.reserveCapacity(min(text.count / 2 + 1, Grid.mostCells + Self.bytesPerStep)) }
        var parser = csv_parser()
        csv_init(&parser, UInt8(CSV_REPALL_NL | CSV_STRICT_FINI))
        defer { csv_free(&parser) }
        csv_set_delim(&parser, delimiter)
        csv_set_space_func(&parser) { $0 == UInt8(ascii: " ") ? 1 : 0 }
        // Its buffer grows by a fixed amount, 128 bytes unless told.
        csv_set_blk_size(&parser, 1 << 20)
        let takeCell: @convention(c) (UnsafeMutableRawPointer?, Int, UnsafeMutableRawPointer?) -> Void = {
            CSVParser.from($2)?.takeCell(UnsafeRawBufferPointer(start: $0, count: $1))
        }
        let endRow: @convention(c) (Int32, UnsafeMutableRawPointer?) -> Void = { CSVParser.from($1)?.endRow() }
        let context = Unmanaged.passUnretained(self).toOpaque()
        for start in stride(from: 0, to: text.count, by: Self.bytesPerStep) {
            let part = Array(text[start...].prefix(Self.bytesPerStep))
            guard csv_parse(&parser, part, part.count, takeCell, endRow, context) == part.count else { break }
            if cells.count > Grid.mostCells {
                stop(Grid.tooManyCells)
                return
            }
            if rowNumber > rowLimit { return }
        }
        // libcsv's own test for an open quote only runs in strict mode, which would also refuse 1/2" in a cell.
        csv_set_opts(&parser, UInt8(CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI))
        if csv_error(&parser) != CSV_SUCCESS || csv_fini(&parser, takeCell, endRow, context) != 0 {
            stop(Phrase(cause: "unclosed-quote"))
        }
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> CSVParser? {
        context.map { Unmanaged<CSVParser>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Drops the row that is only half read.
    private func stop(_ reason: Phrase) {
        while cells.last?.row == rowNumber { cells.removeLast() }
        fault = (rowNumber, reason)
    }

    private func takeCell(_ bytes: UnsafeRawBufferPointer) {
        defer { column += 1 }
        guard !bytes.isEmpty, !isPastColumnLimit else { return }
        let cell = Grid.Cell(String(decoding: bytes, as: UTF8.self))
        guard !cell.text.isEmpty else { return }
        cells.append(cell.placed(row: rowNumber, column: column))
        isPastColumnLimit = column >= columnLimit
    }

    private func endRow() {
        rowNumber += 1
        column = 0
        isPastColumnLimit = false
    }
}

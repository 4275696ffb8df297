import CCSV

/// Splits text into rows of cells with libcsv. Empty rows are kept, so that row numbers match a spreadsheet's.
final class CSVParser {
    private(set) var rows: [[String]] = []
    /// False if the row after `rows` has a stray or unclosed quote.
    private(set) var isWellFormed = true
    private var cells: [String] = []

    init(_ text: [UInt8], delimiter: UInt8) {
        var parser = csv_parser()
        csv_init(&parser, UInt8(CSV_REPALL_NL | CSV_STRICT_FINI))
        defer { csv_free(&parser) }
        csv_set_delim(&parser, delimiter)
        csv_set_space_func(&parser) { $0 == UInt8(ascii: " ") ? 1 : 0 }
        let takeCell: @convention(c) (UnsafeMutableRawPointer?, Int, UnsafeMutableRawPointer?) -> Void = {
            CSVParser.from($2)?.cells.append(
                String(decoding: UnsafeRawBufferPointer(start: $0, count: $1), as: UTF8.self))
        }
        let endRow: @convention(c) (Int32, UnsafeMutableRawPointer?) -> Void = { CSVParser.from($1)?.endRow() }
        let context = Unmanaged.passUnretained(self).toOpaque()
        let parsed = csv_parse(&parser, text, text.count, takeCell, endRow, context)
        // libcsv's own test for an open quote only runs in strict mode, which would also refuse 1/2" in a cell.
        csv_set_opts(&parser, UInt8(CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI))
        isWellFormed = parsed == text.count && csv_fini(&parser, takeCell, endRow, context) == 0
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> CSVParser? {
        context.map { Unmanaged<CSVParser>.fromOpaque($0).takeUnretainedValue() }
    }

    private func endRow() {
        rows.append(cells)
        cells = []
    }
}

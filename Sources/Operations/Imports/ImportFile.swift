import Documents
import FoundationEssentials
import Platform
import ReadoutCore

/// A workbook or a text file that is to be imported. It is unpacked before the database is locked.
struct ImportFile {
    private enum Content {
        case text(String)
        case workbook([Grid])
    }

    private let content: Content
    private let options: ImportOptions

    /// A table of one row, as a form gives it.
    init(row: [(heading: String, text: String)]) {
        let rows = [row.map(\.heading), row.map(\.text)].enumerated().map { index, texts in
            Grid.Row(number: index + 1, cells: texts.enumerated().map { Grid.Cell(column: $0, text: $1) })
        }
        (content, options) = (.workbook([Grid(name: "", rows: rows)]), ImportOptions())
    }

    init(_ bytes: Data, options: ImportOptions) throws {
        self.options = options
        guard bytes.count <= Sheet.maximumBytes else { throw Refusal("the file may have at most 20 MB") }
        if let sheets = try Workbook.sheets(in: bytes) {
            content = .workbook(sheets)
        } else if let encoding = options.encoding {
            content = .text(try String(file: bytes, encoding: encoding))
        } else {
            guard let text = try? String(file: bytes) else { throw Refusal(.notUTF8) }
            content = .text(text)
        }
    }

    /// Its table, and a warning if a workbook has more than one. See `Sheet.init(csv:)` for `looksLikeRow`.
    func sheet(with headings: Headings, looksLikeRow: (Sheet.Row) -> Bool = { _ in false }) throws
        -> (sheet: Sheet, warnings: [String])
    {
        var vocabulary = headings.vocabulary
        let found: (sheet: Sheet, warnings: [String])
        // Only UTF-8 text can be a file that a program relies on readout to take as it always has.
        if !isPlainText { vocabulary.isSelfSufficient = { _ in false } }
        switch content {
        case .text(let text): found = (try Sheet(csv: text, vocabulary: vocabulary, looksLikeRow: looksLikeRow), [])
        case .workbook(let grids): found = try choose(among: grids, vocabulary: vocabulary)
        }
        try headings.checkMappedColumnsExist(in: found.sheet)
        return found
    }

    var isPlainText: Bool {
        if case .text = content { options.encoding == nil } else { false }
    }

    private func choose(among grids: [Grid], vocabulary: Vocabulary) throws -> (sheet: Sheet, warnings: [String]) {
        if let name = options.sheetName {
            guard let grid = grids.first(where: { $0.name.lowercased() == name.lowercased() }) else {
                throw Refusal(
                    "it has no sheet \(name.quoted), only \(grids.map(\.name.quoted).joined(separator: ", "))")
            }
            return (try Sheet(grid, vocabulary: vocabulary), [])
        }
        let fitting = grids.filter { $0.hasHeader(in: vocabulary) }
        guard let grid = fitting.first ?? grids.first else { throw Refusal("the workbook has no sheets") }
        let others = fitting.dropFirst().map(\.name.quoted).joined(separator: ", ")
        let warning = "only the sheet \(grid.name.quoted) was imported; --sheet chooses another of \(others)"
        return (try Sheet(grid, vocabulary: vocabulary), others.isEmpty ? [] : [warning])
    }
}

import Documents
import FoundationEssentials
import Platform
import ReadoutCore

/// A workbook or a text file that is to be imported. It is unpacked before the database is locked.
struct ImportFile {
    /// More meters, accounts or prices than this are a wrong file, and would take much memory to refuse.
    static let longestList = 100_000

    private enum Content {
        case text(String)
        case workbook([Grid])
    }

    private let content: Content
    private let options: ImportOptions

    /// A table of one row, as a form gives it.
    init(row: [(heading: String, text: String)]) {
        let headings = row.enumerated().map { Grid.Cell($1.heading).placed(row: 1, column: $0) }
        let texts = row.enumerated().map { Grid.Cell($1.text).placed(row: 2, column: $0) }
        content = .workbook([Grid(name: "", cells: (headings + texts).filter { !$0.text.isEmpty })])
        options = ImportOptions()
    }

    init(_ bytes: Data, options: ImportOptions) throws {
        self.options = options
        guard bytes.count <= Sheet.maximumBytes else { throw Refusal(cause: "list-too-large") }
        if let sheets = try Workbook.sheets(in: bytes) {
            content = .workbook(sheets)
        } else if let encoding = options.encoding {
            content = .text(try String(file: bytes, encoding: encoding))
        } else {
            guard let text = try? String(file: bytes) else { throw Refusal(cause: "not-utf8") }
            content = .text(text)
        }
    }

    /// Its table, and a warning if a workbook has more than one. See `Sheet.init(csv:)` for `looksLikeRow`.
    func sheet(
        with headings: Headings, mostRows: Int = longestList, looksLikeRow: (Sheet.Row) -> Bool = { _ in false }
    ) throws -> (sheet: Sheet, warnings: [Phrase]) {
        let vocabulary = headings.vocabulary
        var found: (sheet: Sheet, warnings: [Phrase])
        switch content {
        case .text(let text): found = (try Sheet(csv: text, vocabulary: vocabulary, looksLikeRow: looksLikeRow), [])
        case .workbook(let grids): found = try choose(among: grids, vocabulary: vocabulary)
        }
        try headings.checkNamedColumnsExist(in: found.sheet)
        found.sheet.limit(toRows: mostRows)
        return found
    }

    /// Nil unless it is a daily log of AI-on-the-edge.
    func edgeDeviceLog() throws -> Sheet? {
        guard case .text(let text) = content, SensorLog.isFromEdgeDevice(text) else { return nil }
        return try Sheet(log: text, keys: SensorLog.edgeColumns)
    }

    private func choose(among grids: [Grid], vocabulary: Vocabulary) throws -> (sheet: Sheet, warnings: [Phrase]) {
        if let name = options.sheetName {
            guard let grid = grids.first(where: { $0.name.lowercased() == name.lowercased() }) else {
                throw Refusal(cause: "unknown-sheet", ["sheet": name, "sheets": grids.map(\.name)])
            }
            return (try Sheet(grid, vocabulary: vocabulary), [])
        }
        let fitting = grids.filter { $0.hasHeader(in: vocabulary) }
        guard let grid = fitting.first ?? grids.first else { throw Refusal(cause: "no-sheets") }
        let others = fitting.dropFirst().map(\.name)
        let warning = Phrase("warning.other-sheets", ["sheet": grid.name, "others": others])
        return (try Sheet(grid, vocabulary: vocabulary), others.isEmpty ? [] : [warning])
    }
}

extension [(row: Int, text: String)] {
    private static var mostNamed: Int { 10 }

    /// For the rows that `Sheet.leaveOutRemarks` has dropped.
    var warningOfRemarks: [Phrase] {
        guard !isEmpty else { return [] }
        var named: [Phrase] = prefix(Self.mostNamed).map { Phrase("remark.row", ["row": $0.row, "text": $0.text]) }
        if count > named.count { named.append(Phrase("remark.more", ["count": count - named.count])) }
        return [Phrase("warning.remarks-left-out", ["rows": named])]
    }
}

import ReadoutCore

/// Turns the XML of an .ods file into cells.
struct OpenDocumentReader {
    static let contentPart = "content.xml"

    /// Comments and drawings lie within cells, and have text of their own.
    private static let asides: Set = ["annotation", "frame", "custom-shape", "shapes", "tracked-changes"]

    private var (row, rowRepeats, column) = (1, 1, 0)
    private var rowCells: [(cell: Grid.Cell, repeats: Int, rowsSpanned: Int)] = []
    private var attributes: [String: String] = [:]
    private var paragraphs: [String] = []
    private var isInParagraph = false
    private var depthInAside = 0

    static func read(_ archive: ZipArchive, into cells: inout CellCollector) throws {
        var reader = OpenDocumentReader()
        try XMLPart.read(contentPart, in: archive) { event in
            if !reader.skips(event) { try reader.take(event, into: &cells) }
        }
    }

    private mutating func skips(_ event: XMLPart.Event) -> Bool {
        switch event {
        case .start(let name, _) where depthInAside > 0 || Self.asides.contains(name): depthInAside += 1
        case .end where depthInAside > 0: depthInAside -= 1
        default: return depthInAside > 0
        }
        return true
    }

    private mutating func take(_ event: XMLPart.Event, into cells: inout CellCollector) throws {
        switch event {
        case .start("table", let facts):
            cells.beginSheet(named: facts["name"] ?? "")
            row = 1
        case .start("table-row", let facts):
            (rowRepeats, column, rowCells) = (Self.count(facts["number-rows-repeated"]), 0, [])
        case .start("table-cell", let facts), .start("covered-table-cell", let facts):
            (attributes, paragraphs) = (facts, [])
        case .start("p", _):
            paragraphs.append("")
            isInParagraph = true
        case .start("s", _), .start("tab", _): write(" ")
        case .start("line-break", _): write("\n")
        case .text(let text): write(text)
        case .end("p"): isInParagraph = false
        case .end("table-cell"): endCell(isCovered: false)
        case .end("covered-table-cell"): endCell(isCovered: true)
        case .end("table-row"): try endRow(into: &cells)
        default: break
        }
    }

    private mutating func write(_ text: String) {
        if isInParagraph, !paragraphs.isEmpty { paragraphs[paragraphs.count - 1] += text }
    }

    private mutating func endCell(isCovered: Bool) {
        let repeats = Self.count(attributes["number-columns-repeated"])
        if case let cell = cell(), !isCovered, !cell.text.isEmpty {
            rowCells.append((cell, repeats, Self.count(attributes["number-rows-spanned"])))
        }
        column += repeats
    }

    private mutating func endRow(into cells: inout CellCollector) throws {
        for (first, repeats, rowsSpanned) in rowCells {
            for offset in 0..<repeats {
                let cell = Grid.Cell(column: first.column + offset, text: first.text, kind: first.kind)
                try cells.add(cell, row: row)
                try cells.merge(column: cell.column, from: row, to: row + max(rowRepeats, rowsSpanned) - 1)
            }
        }
        row += rowRepeats
    }

    private func cell() -> Grid.Cell {
        let (shown, type) = (paragraphs.joined(separator: "\n"), attributes["value-type"])
        let isUncalculated = type == nil && attributes["formula"] != nil && paragraphs.isEmpty
        if type == "error" || isUncalculated { return .withoutResult(column: column) }
        if let date = attributes["date-value"] { return .date(date, column: column) }
        if let answer = attributes["boolean-value"] { return Grid.Cell(column: column, text: answer) }
        if let time = attributes["time-value"]?.prefixMatch(of: /PT(\d{1,7})H(\d\d?)M(\d\d?)/) {
            let seconds = [time.1, time.2, time.3].reduce(0) { $0 * 60 + (Int($1) ?? 0) }
            return Grid.Cell(column: column, text: ShownNumber.clock(seconds))
        }
        guard type != "string", let number = attributes["value"] else { return Grid.Cell(column: column, text: shown) }
        var format = type == "percentage" ? ShownNumber.percentage : .plain
        if shown.hasPrefix("0"), shown.allSatisfy(\.isNumber) { format = .padded(digits: shown.count) }
        return format.cell(number, column: column, dayZero: CivilDate(number: 0))
    }

    private static func count(_ text: String?) -> Int {
        min(max(text.flatMap { Int($0) } ?? 1, 1), CellCollector.mostRows)
    }
}

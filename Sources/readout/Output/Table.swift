import Platform
import ReadoutCore

/// Aligned columns. Rows may come in parts, and a column only ever widens.
struct Table {
    struct Cell: ExpressibleByStringInterpolation {
        fileprivate let text: String
        fileprivate let style: Style?

        init(_ text: String?, _ style: Style? = nil) {
            self.text = text?.printable ?? ""
            self.style = style
        }

        init(stringLiteral text: String) { self.init(text) }
    }

    private let headings: [String]?
    /// The headings of the columns that align to the right.
    private let numeric: Set<String>
    private var widths: [Int] = []

    init(headings: [String]?, numeric: Set<String> = []) {
        self.headings = headings
        self.numeric = numeric
    }

    /// A whole table, without the columns that are empty in every row.
    static func print(_ headings: [String], numeric: Set<String> = [], rows: [[Cell]]) throws {
        let used = headings.indices.filter { column in rows.contains { !$0[column].text.isEmpty } }
        var table = Table(headings: used.map { headings[$0] }, numeric: numeric)
        try table.print(rows.map { row in used.map { row[$0] } })
    }

    mutating func print(_ rows: [[Cell]]) throws {
        guard let first = rows.first else { return }
        var rows = rows
        if widths.isEmpty {
            widths = first.map { _ in 0 }
            if let headings { rows.insert(headings.map { Cell($0, .bold) }, at: 0) }
        }
        for row in rows { widths = zip(widths, row).map { max($0, Terminal.width(of: $1.text)) } }
        try Output.write(rows.map(line).joined())
    }

    private func line(_ row: [Cell]) -> String {
        let last = row.lastIndex { !$0.text.isEmpty } ?? 0
        let cells = row[...last].enumerated().map { column, cell in
            let gap = String(repeating: " ", count: widths[column] - Terminal.width(of: cell.text))
            let text = cell.style?.applied(to: cell.text) ?? cell.text
            return headings.map { numeric.contains($0[column]) } == true
                ? gap + text : column == last ? text : text + gap
        }
        return cells.joined(separator: "  ") + "\n"
    }
}

import Platform
import ReadoutCore

extension Site {
    private static let workbookScript = project / "Tests/CommandTests/Fixtures/workbooks.py"

    /// Writes an .xlsx or .ods file beside the home. The script says how `rows` are written.
    func workbook(_ name: FilePath, _ rows: String, option: FilePath = "none") throws -> FilePath {
        try tool("/usr/bin/python3", Self.workbookScript, "write", folder / name, option, input: rows)
        return folder / name
    }

    /// One text a row, with each cell's type before its value.
    func rows(ofSheet sheet: String, in name: FilePath) throws -> [String] {
        try JSON(parsing: tool("/usr/bin/python3", Self.workbookScript, "read", folder / name)).list(sheet).compactMap {
            $0.text()
        }
    }

    /// `kind` is meter, reading, tariff or account.
    @discardableResult
    func load(_ kind: String, _ lines: String...) throws -> String {
        try run("\(kind) import", file("\(kind)s.csv", lines.joined(separator: "\n") + "\n"))
    }

    func statements(_ from: String, _ to: String, _ options: String = "") throws -> [JSON] {
        try json("statement --from \(from) --to \(to) \(options)")
    }

    /// With single, plain spaces.
    func text(ofPDF name: FilePath) throws -> String {
        try tool("pdftotext", "-layout", folder / name, "-").split(whereSeparator: \.isWhitespace).joined(
            separator: " ")
    }
}

extension JSON {
    /// Each line of a statement as its kind, quantity and amount.
    var amounts: [String] {
        list("lines").map { line in ["kind", "quantity", "amount"].compactMap { line.text($0) }.joined(separator: " ") }
    }
}

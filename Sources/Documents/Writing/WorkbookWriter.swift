import CXlsxWriter
import Platform
import ReadoutCore

/// Writes an .xlsx file of plain tables. Numbers and dates are real ones, and text is never taken for a formula.
public final class WorkbookWriter {
    /// One table. Its rows are added in order.
    public struct Table {
        fileprivate let name: String
        fileprivate let headings: [String]
        fileprivate var sheet: Int32
        fileprivate var nextRow: UInt32 = 1
    }

    /// Excel's limits.
    private static let (mostRows, longestText, longestSheetName) = (UInt32(1 << 20), 32767, 31)
    /// A cell holds a binary fraction, which keeps no more digits than this.
    private static let mostExactDigits = 15
    /// In characters: enough for a date with its time.
    private static let narrowestColumn = 19
    /// Excel counts days from 30 December 1899.
    private static let daysBefore1970 = 25569.0
    /// Nil if libxlsxwriter is there.
    public static let loadingProblem = xlsx_load().map { String(cString: $0) }

    private let file: OpaquePointer
    private let path: FilePath
    private var sheetNames: Set<String> = []

    private init(file: OpaquePointer, path: FilePath) { (self.file, self.path) = (file, path) }

    /// The file appears whole, or not at all.
    public static func write(_ path: FilePath, content: (WorkbookWriter) throws -> Void) throws {
        if let loadingProblem { throw Refusal(cause: "needs-workbook-library", ["problem": loadingProblem]) }
        try PendingFile.create(path) { pending in
            let opened = pending.withCString { name in path.parent.withCString { xlsx_open(name, $0) } }
            guard let file = opened else { throw Refusal(cause: "cannot-write", ["path": path]) }
            let outcome = Result { try content(WorkbookWriter(file: file, path: path)) }
            let problem = xlsx_close(file).map { String(cString: $0) }
            try outcome.get()
            if let problem { throw Refusal(cause: "cannot-write.explained", ["path": path, "problem": problem]) }
        }
    }

    /// Adds a sheet, under a name as near to this one as Excel allows.
    public func addTable(named name: String, headings: [String]) throws -> Table {
        let plain = String(name.map { "[]:*?/\\'".contains($0) ? "-" : $0 })
        var (unique, number) = (String(plain.prefix(Self.longestSheetName)), 1)
        while !sheetNames.insert(unique.lowercased()).inserted {
            number += 1
            unique = "\(plain.prefix(Self.longestSheetName - " \(number)".count)) \(number)"
        }
        let sheet = xlsx_add_sheet(file, unique)
        try check(sheet >= 0)
        for (column, heading) in headings.enumerated() {
            let width = Double(max(Self.narrowestColumn, heading.count))
            try check(xlsx_heading(file, sheet, UInt16(clamping: column), Self.literal(heading), width))
        }
        return Table(name: name, headings: headings, sheet: sheet)
    }

    /// Times are written as their clocks showed them. A table that fills its sheet goes on in a further one.
    public func add(_ cells: [TableCell], to table: inout Table) throws {
        if table.nextRow == Self.mostRows { table = try addTable(named: table.name, headings: table.headings) }
        for (column, cell) in cells.enumerated() { try check(write(cell, column: UInt16(clamping: column), in: table)) }
        table.nextRow += 1
    }

    /// Bars of one column over the texts of the first, to the right of a table whose rows have all been added.
    func addChart(titled title: String, ofColumn column: Int, to table: Table) throws {
        // A title that starts with = would be taken for a formula.
        let plain = String(title.drawable.drop { $0 == "=" })
        let beside = UInt16(clamping: table.headings.count + 1)
        try check(xlsx_chart(file, table.sheet, plain, UInt16(clamping: column), table.nextRow - 1, beside))
    }

    private func write(_ cell: TableCell, column: UInt16, in table: Table) -> Bool {
        func number(_ value: Double, _ format: String) -> Bool {
            xlsx_number(file, table.sheet, table.nextRow, column, value, format)
        }
        switch cell {
        case .text(let text?): return xlsx_text(file, table.sheet, table.nextRow, column, Self.literal(text))
        case .number(let value?) where String(value.trimmed().units.magnitude).count > Self.mostExactDigits:
            return write(.text(value.description), column: column, in: table)
        case .number(let value?):
            return number(value.approximation, value.scale == 0 ? "0" : "0." + "".padded(to: value.scale, with: "0"))
        case .date(let date?): return number(Double(date.number) + Self.daysBefore1970, "yyyy-mm-dd")
        case .time(let time?):
            return number(Double(time.clockSeconds) / Double(Seconds.day) + Self.daysBefore1970, "yyyy-mm-dd hh:mm:ss")
        case .text, .number, .date, .time: return true
        }
    }

    /// Excel takes `_x0041_` for the letter A, and libxlsxwriter takes text that starts with `<r>` for XML.
    private static func literal(_ text: String) -> String {
        var result = text.drawable
        if result.contains("_x") { result = result.replacing(/_(?=x[0-9A-Fa-f]{4}_)/, with: "_x005F_") }
        if result.utf8.starts(with: "<r>".utf8) { result = "_x003C_" + result.dropFirst() }
        return String(result.unicodeScalars.prefix(longestText))
    }

    private func check(_ isDone: Bool) throws {
        guard isDone else { throw Refusal(cause: "cannot-write", ["path": path]) }
    }
}

/// A table as a spreadsheet saved it: any common delimiter, perhaps a title above the header, and empty rows.
public struct Sheet: Sendable {
    public static let maximumBytes = 20_000_000

    public struct Row: Sendable {
        /// As the spreadsheet numbers it.
        public let number: Int
        /// By column key. Empty cells are left out.
        public let cells: [String: String]

        public subscript(key: String) -> String? { cells[key] }
    }

    /// The headings as written, with the keys by which rows know them.
    public let columns: [(key: String, heading: String)]
    public let rows: [Row]
    /// The decimal mark that goes with the delimiter.
    public let likelyMark: WrittenNumber.Mark

    /// The header is the first row with all `required` keys. `aliases` gives the key for other headings.
    public init(_ bytes: some Collection<UInt8>, required: [String], aliases: [String: String] = [:]) throws {
        guard bytes.count <= Self.maximumBytes else { throw Refusal("a CSV file may have at most 20 MB") }
        func key(_ heading: String) -> String { aliases[Self.key(for: heading)] ?? Self.key(for: heading) }
        let text = Self.withLineFeeds(try String(file: bytes).utf8)
        let tables = ",;\t|".utf8.lazy.map { (delimiter: $0, parser: CSVParser(text, delimiter: $0)) }
        func headerIndex(_ parser: CSVParser) -> Int? {
            parser.rows.prefix(50).firstIndex { Set($0.map(key)).isSuperset(of: required.map(key)) }
        }
        guard let table = tables.first(where: { headerIndex($0.parser) != nil }), let start = headerIndex(table.parser)
        else { throw Refusal("no header row with the columns \(required.joined(separator: " and ")) was found") }
        let header = table.parser.rows[start]
        let keys = header.map(key)
        guard table.parser.isWellFormed else {
            throw Refusal("row \(table.parser.rows.count + 1): a quotation mark is opened and never closed")
        }
        if let twice = Dictionary(grouping: keys, by: { $0 }).first(where: { !$0.key.isEmpty && $0.value.count > 1 }) {
            throw Refusal("row \(start + 1): two columns mean \(twice.key.quoted)")
        }
        columns = zip(keys, header.map(Self.content)).filter { !$0.0.isEmpty }
        likelyMark = table.delimiter == UInt8(ascii: ";") ? .comma : .point
        rows = try table.parser.rows.enumerated().dropFirst(start + 1).filter { $1 != header }.compactMap {
            index, row in
            var cells: [String: String] = [:]
            for (column, cell) in row.map(Self.content).enumerated() where !cell.isEmpty {
                guard column < keys.count, !keys[column].isEmpty else {
                    throw Refusal("row \(index + 1): \(cell.quoted) is in column \(column + 1), which has no heading")
                }
                cells[keys[column]] = cell
            }
            return cells.isEmpty ? nil : Row(number: index + 1, cells: cells)
        }
    }

    /// `Account From`, `account-from` and `accountFrom` are one column.
    public static func key(for heading: String) -> String {
        heading.lowercased().filter { !$0.isWhitespace && !"-_.:".contains($0) }
    }

    public func values(in keys: [String]) -> [String] { rows.flatMap { row in keys.compactMap { row[$0] } } }

    /// Undoes the two ways of keeping a cell text: `="007"` and a leading apostrophe.
    private static func content(of cell: String) -> String {
        let text = cell.trimmed
        if text.count >= 3, text.hasPrefix("=\""), text.hasSuffix("\"") { return String(text.dropFirst(2).dropLast()) }
        let rest = text.dropFirst()
        let isGuarded = text.first == "'" && (CSVDialect.startsLikeFormula(rest) || rest.first?.isNumber == true)
        return isGuarded ? String(rest) : text
    }

    private static func withLineFeeds(_ text: String.UTF8View) -> [UInt8] {
        zip(text, [0] + text).compactMap { byte, before in byte == 13 ? 10 : byte == 10 && before == 13 ? nil : byte }
    }
}

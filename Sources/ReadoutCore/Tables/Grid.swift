/// The filled cells of a CSV file or of one sheet of a workbook, before any row is known to be the header.
public struct Grid: Sendable {
    /// Only rows that are not empty are kept.
    public struct Row: Equatable, Sendable {
        /// From 1.
        let number: Int
        /// Only those that are not empty, so that memory follows the content and not the number of delimiters.
        let cells: [Cell]

        public init(number: Int, cells: [Cell]) { (self.number, self.cells) = (number, cells) }
    }

    /// Dates are spelled in ISO 8601.
    public struct Cell: Equatable, Sendable {
        /// From 0.
        public let column: Int
        public let text: String
        public let kind: Kind

        public init(column: Int, text: String, kind: Kind = .text) {
            (self.column, self.text, self.kind) = (column, text, kind)
        }
    }

    /// What a workbook knows of a cell. In a CSV file all are text.
    public enum Kind: Sendable {
        case text
        /// It is spelled with a decimal point, however the workbook shows it.
        case number
        /// An error such as #REF!, or a formula whose result was not saved.
        case withoutResult
    }

    public let name: String
    let rows: [Row]

    public init(name: String, rows: [Row]) { (self.name, self.rows) = (name, rows) }

    /// The rows among which the header is sought.
    var top: [Row] { Array(rows.prefix { $0.number <= Sheet.rowsSearchedForHeader }) }

    public func hasHeader(in vocabulary: Vocabulary) -> Bool { vocabulary.header(among: top) != nil }
}

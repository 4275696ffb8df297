/// How tables are written. Neither dialect depends on the locale.
public enum CSVDialect: String, CaseIterable, Sendable {
    /// Commas, decimal points and ISO 8601 times.
    case rfc4180
    /// A byte order mark, semicolons, decimal commas and local times, for spreadsheets in much of Europe.
    case spreadsheet

    /// If not, times must be given in the configured zone.
    public var showsOffsets: Bool { self == .rfc4180 }

    /// The first line of a file, with the byte order mark that spreadsheets need.
    public func header(_ names: [String]) -> String {
        (self == .spreadsheet ? "\u{feff}" : "") + line(names.map(TableCell.text))
    }

    /// With its line end. No text in it can act as a formula.
    public func line(_ cells: [TableCell]) -> String {
        cells.map(spell).joined(separator: self == .spreadsheet ? ";" : ",") + "\r\n"
    }

    /// Spreadsheets run text that starts like this as a formula.
    static func startsLikeFormula(_ text: some StringProtocol) -> Bool {
        let first = text.unicodeScalars.first { $0 != " " }
        return first.map("=+-@\t\r\n".unicodeScalars.contains) ?? false
    }

    private func spell(_ cell: TableCell) -> String {
        switch cell {
        case .number(let number?): self == .spreadsheet ? number.description.replacing(".", with: ",") : "\(number)"
        case .date(let date?): date.description
        case .time(let time?): showsOffsets ? time.description : time.local
        case .text(let text?): quote(Self.startsLikeFormula(text) ? "'" + text : text)
        default: ""
        }
    }

    /// Both delimiters are quoted in both dialects, since a spreadsheet may split at either.
    private func quote(_ text: String) -> String {
        guard text.utf8.contains(where: "\",;\t\r\n".utf8.contains) else { return text }
        let doubled = text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }
        return "\"" + doubled.joined() + "\""
    }
}

import ReadoutCore

extension Grid.Cell {
    static func withoutResult(column: Int) -> Grid.Cell { Grid.Cell(column: column, text: "#", kind: .withoutResult) }

    /// From ISO 8601. Midnight is how a workbook keeps a date that has no time.
    static func date(_ stored: String, column: Int) -> Grid.Cell {
        Grid.Cell(column: column, text: stored.replacing(/T00:00:00(\.0+)?Z?$/, with: ""))
    }
}

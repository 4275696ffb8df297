import ReadoutCore

/// Parses the cells of one row, and gathers all that is wrong with them. Columns are named as the manual spells them.
struct RowCells {
    private(set) var problems = Problems()
    private let row: Sheet.Row
    private let longestText: Int

    init(_ row: Sheet.Row, longestText: Int) {
        self.row = row
        self.longestText = longestText
    }

    /// Nil if the cell is empty or wrong.
    mutating func optional<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value? {
        guard let text = row[Sheet.key(for: name)] else { return nil }
        let limit = longestText
        return try problems.collect {
            try Refusal.at(name) {
                guard text.count <= limit else { throw Refusal(cause: "text-too-long", ["most": limit]) }
                return try parse(text)
            }
        }
    }

    mutating func required<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value? {
        try value(name, orElse: { throw Refusal(cause: "empty-cell", ["column": name]) }, parse)
    }

    /// `fallback` stands in for an empty cell.
    mutating func value<Value>(_ name: String, orElse fallback: () throws -> Value, _ parse: (String) throws -> Value)
        throws -> Value?
    {
        try row[Sheet.key(for: name)] == nil ? problems.collect(fallback) : optional(name, parse)
    }
}

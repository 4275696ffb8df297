import ReadoutCore

/// Settles what a file's own content leaves ambiguous.
public struct ImportOptions: Sendable {
    public var dateOrder: WrittenTime.DateOrder?
    public var decimalMark: WrittenNumber.Mark?

    public init(dateOrder: WrittenTime.DateOrder? = nil, decimalMark: WrittenNumber.Mark? = nil) {
        self.dateOrder = dateOrder
        self.decimalMark = decimalMark
    }
}

public struct ImportSummary: Sendable {
    public var added = 0
    public var changed = 0
    public var unchanged = 0
    /// Records that are flagged now.
    public var flagged = 0
    public var ignoredColumns: [String] = []
}

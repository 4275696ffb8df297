import ReadoutCore

/// Settles what a file's own content leaves ambiguous.
public struct ImportOptions: Sendable {
    public var dateOrder: WrittenTime.DateOrder?
    public var decimalMark: WrittenNumber.Mark?
    /// The file's headings for columns that readout knows by another name.
    public var columns: [(ours: String, theirs: String)] = []

    public init(dateOrder: WrittenTime.DateOrder? = nil, decimalMark: WrittenNumber.Mark? = nil) {
        self.dateOrder = dateOrder
        self.decimalMark = decimalMark
    }
}

/// What an import did, counted in meters or in readings.
public struct ImportSummary: Sendable {
    public var added = 0
    public var changed = 0
    public var unchanged = 0
    /// Records that are flagged now.
    public var flagged = 0
    /// What was taken one way and could have been meant another, each with the option that settles it.
    public var warnings: [String] = []
}

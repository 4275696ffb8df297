/// A billing period whose figures are frozen.
public struct ClosedPeriod: Sendable {
    public let id: Int
    public let dates: Range<CivilDate>
    public let isInterpolated: Bool
    public let closedBy: Author

    public init(id: Int, dates: Range<CivilDate>, isInterpolated: Bool, closedBy: Author) {
        (self.id, self.dates, self.isInterpolated, self.closedBy) = (id, dates, isInterpolated, closedBy)
    }
}

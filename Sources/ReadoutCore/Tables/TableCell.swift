/// A cell of a table that readout writes. Its kind decides how it is spelled.
public enum TableCell: Sendable {
    case text(String?)
    case number(ExactDecimal?)
    case date(CivilDate?)
    case time(Timestamp?)

    /// As it would be typed. Nil for an empty cell.
    public var text: String? {
        switch self {
        case .text(let text): text
        case .number(let number): number?.description
        case .date(let date): date?.description
        case .time(let time): time?.description
        }
    }

    public var isEmpty: Bool { text == nil }
}

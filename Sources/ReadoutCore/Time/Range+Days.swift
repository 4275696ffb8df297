/// A period runs from its first day to the day after its last.
extension Range<CivilDate> {
    public var dayCount: Int { upperBound.number - lowerBound.number }
    public var lastDay: CivilDate { upperBound.adding(days: -1) }

    /// In English.
    public var spelled: String { Phrase("period", ["from": lowerBound, "to": upperBound]).description }

    /// The period of the same length just before it: as many months, if it is of whole months.
    public var preceding: Range<CivilDate> {
        guard lowerBound.day == 1, upperBound.day == 1 else { return lowerBound.adding(days: -dayCount)..<lowerBound }
        return .first(ofMonth: 2 * lowerBound.monthIndex - upperBound.monthIndex)..<lowerBound
    }

    /// Its parts between those of the dates that lie inside it.
    public func cut(at dates: [CivilDate]) -> [Range<CivilDate>] {
        let starts = [lowerBound] + Set(dates.filter { $0 > lowerBound && $0 < upperBound }).sorted()
        return zip(starts, starts.dropFirst() + [upperBound]).map { $0..<$1 }
    }
}

extension Range: JSONConvertible where Bound == CivilDate {
    public var json: JSON { ["from": lowerBound, "to": upperBound] }
}

extension Phrase {
    /// The day from which something applies. Nil stands for the start.
    public init(firstDay: CivilDate?) {
        self = firstDay.map { Phrase("first-day", ["date": $0]) } ?? Phrase("first-day.none")
    }
}

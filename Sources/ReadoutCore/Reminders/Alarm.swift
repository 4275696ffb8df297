/// A trusted value beyond a field's `alarm_min` or `alarm_max`. Unlike a flag, it casts no doubt on the value.
public struct Alarm: Equatable, Sendable {
    public let value: ExactDecimal
    public let limit: ExactDecimal

    /// Nil for a value within the limits.
    public init?(_ value: ExactDecimal, of field: Field) {
        self.value = value
        if let least = field.alarmMin, value < least {
            limit = least
        } else if let greatest = field.alarmMax, value > greatest {
            limit = greatest
        } else {
            return nil
        }
    }

    public var isTooHigh: Bool { value > limit }

    public func message(for field: Field) -> Phrase {
        let unit = field.unit.map { " " + $0 } ?? ""
        return Phrase(
            isTooHigh ? "reminder.above" : "reminder.below",
            ["field": field.name, "value": value, "limit": limit, "unit": unit])
    }
}

extension Field {
    public var hasAlarm: Bool { alarmMin != nil || alarmMax != nil }
}

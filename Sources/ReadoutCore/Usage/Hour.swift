/// One hour of a usage report.
public struct Hour: Hashable, Sendable, Codable {
    public let start: Timestamp
    public let end: Timestamp

    /// Those of some days, in order. A day on which the clocks change has more or fewer than 24.
    public static func all(in days: Range<CivilDate>, zone: Zone) -> [Hour] {
        let last = zone.instant(on: days.upperBound)
        return stride(from: zone.instant(on: days.lowerBound), to: last, by: Seconds.hour).map {
            Hour(start: zone.timestamp($0), end: zone.timestamp(min(last, $0 + Seconds.hour)))
        }
    }

    /// Such as `2026-01-20 14:00 to 15:00`.
    public var local: String { "\(start.local.dropLast(3)) to \(end.local.dropLast(3).suffix(5))" }
}

/// An instant with the offset from UTC that clocks showed there and then.
public struct Timestamp: Hashable, Sendable, Codable, CustomStringConvertible {
    public var instant: Int
    public var offset: Int

    public init(instant: Int, offset: Int) {
        self.instant = instant
        self.offset = offset
    }

    public var secondOfDay: Int { ((instant + offset) % Seconds.day + Seconds.day) % Seconds.day }
    public var date: CivilDate { CivilDate(number: (instant + offset - secondOfDay) / Seconds.day) }

    /// `2024-03-01 08:30:00`, as people and spreadsheets read it.
    public var local: String { "\(date) \(clock)" }

    /// ISO 8601 with the offset.
    public var description: String {
        let minutes = abs(offset) / 60
        return "\(date)T\(clock)\(offset < 0 ? "-" : "+")\(twoDigits(minutes / 60)):\(twoDigits(minutes % 60))"
    }

    private var clock: String {
        [secondOfDay / 3600, secondOfDay / 60 % 60, secondOfDay % 60].map(twoDigits).joined(separator: ":")
    }
}

extension Timestamp: JSONConvertible { public var json: JSON { description.json } }

/// An instant with the offset from UTC that clocks showed there and then.
public struct Timestamp: Hashable, Sendable, Codable, CustomStringConvertible {
    public var instant: Instant
    public var offset: Int

    public init(instant: Instant, offset: Int) {
        self.instant = instant
        self.offset = offset
    }

    /// What the clocks showed, as seconds since they showed the start of 1970.
    public var clockSeconds: Int { instant.secondsSince1970 + offset }
    public var secondOfDay: Int { (clockSeconds % Seconds.day + Seconds.day) % Seconds.day }
    public var date: CivilDate { CivilDate(number: (clockSeconds - secondOfDay) / Seconds.day) }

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

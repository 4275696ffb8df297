/// A time zone: how far its clocks are from UTC at any instant. `Platform` has the system's zones.
public struct Zone: Equatable, Sendable, CustomStringConvertible {
    public static let utc = Zone(name: "UTC") { _ in 0 }

    /// As `TZ` would give it. Zones with one name are equal.
    public let name: String
    private let lookUp: @Sendable (Instant) -> Int

    /// `offset` gives the seconds east of UTC.
    public init(name: String, offset: @escaping @Sendable (Instant) -> Int) {
        self.name = name
        lookUp = offset
    }

    public static func == (left: Zone, right: Zone) -> Bool { left.name == right.name }

    public var description: String { name }

    /// Seconds east of UTC.
    public func offset(at instant: Instant) -> Int { lookUp(instant) }

    /// The instant with the offset that this zone's clocks had then.
    public func timestamp(_ instant: Instant) -> Timestamp { Timestamp(instant: instant, offset: offset(at: instant)) }

    /// Of an hour that clocks repeat, the first. A time that they skip falls after the gap.
    public func instant(on date: CivilDate, second: Int = 0) -> Instant { instants(on: date, second: second)[0] }

    /// One instant, or in an hour that clocks repeat both, in order.
    func instants(on date: CivilDate, second: Int) -> [Instant] {
        let inUTC = date.startInUTC + second
        let guesses = [inUTC - Seconds.day, inUTC + Seconds.day].map { inUTC - offset(at: $0) }
        if guesses[0] == guesses[1] { return [guesses[0]] }
        let shown = guesses.filter { $0 + offset(at: $0) == inUTC }
        return shown.isEmpty ? [guesses[0]] : shown
    }
}

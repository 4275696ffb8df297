/// When a reading was taken, and how that is known.
public struct CaptureTime: Hashable, Sendable, Codable {
    /// The raw values are stored, and shown in JSON.
    public enum Source: String, Sendable, Codable {
        case exif, person
        case fileName = "file-name"
        case modificationTime = "modification-time"
        /// A tenant's photo counts from then, whatever it says of itself.
        case arrival

        /// It tells when the photo came, and not when it was taken.
        public var isOnlyArrival: Bool { self == .modificationTime || self == .arrival }
    }

    public var timestamp: Timestamp
    public var source: Source
    /// Only the day is known, and `timestamp` is its start.
    public var isBareDate: Bool

    public init(timestamp: Timestamp, source: Source, isBareDate: Bool = false) {
        self.timestamp = timestamp
        self.source = source
        self.isBareDate = isBareDate
    }

    public init(_ written: WrittenTime, source: Source, zone: Zone) {
        self.init(timestamp: written.timestamp(in: zone), source: source, isBareDate: written.second == nil)
    }

    public var instant: Instant { timestamp.instant }

    /// The instants that it may stand for.
    public var span: ClosedRange<Instant> { instant...instant + (isBareDate ? Seconds.day - 1 : 0) }

    /// As precise as it is known, for people.
    public var local: String { isBareDate ? timestamp.date.description : timestamp.local }

    /// As precise as it is known, in ISO 8601.
    public var exact: String { isBareDate ? timestamp.date.description : timestamp.description }

    /// What speaks against this time. Empty if it is believable. `newestReading` gives the time of the newest trusted
    /// one, and is asked only about a time on 1 January.
    public func flags(
        now: Instant, distrustingModificationTime: Bool, newestReading: () throws -> Instant? = { nil }
    ) rethrows -> [Flag] {
        var flags: [Flag] = []
        if instant > now + Seconds.hour { flags.append(.futureTime) }
        // A camera that lost its clock starts again on 1 January of 1970, 2000 or the year it was made.
        // Meters are also read on that day, so it is doubted only if it lies far behind the other readings.
        let date = timestamp.date
        var isOldNewYear = false
        if date.month == 1, date.day == 1, !isBareDate {
            let present = min(now, try newestReading() ?? now)
            isOldNewYear = present - instant > 366 * Seconds.day
        }
        if source != .person, date.year < 2005 || isOldNewYear { flags.append(.resetClock) }
        if source == .modificationTime, distrustingModificationTime { flags.append(.modificationTime) }
        return flags
    }
}

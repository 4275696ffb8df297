/// The start of a day or hour at which a usage row begins or ends, and the readings that may stand for it.
public struct Boundary: Sendable {
    /// How far from a boundary its reading may be.
    public struct Windows: Sendable {
        let days: Int
        /// At a change of account, where every day's use that is misplaced goes on someone else's bill.
        let daysAtChange: Int

        public init(days: Int, daysAtChange: Int) {
            self.days = days
            self.daysAtChange = min(days, daysAtChange)
        }
    }

    public let time: Timestamp
    /// The instants at which a reading can stand for it.
    public let reach: ClosedRange<Instant>
    /// Nil for the start of an hour.
    private let windows: Windows?
    /// The nearest change of account that narrows `reach`.
    private let change: CivilDate?

    /// `changes` are the starts of the days on which the meter's account changes.
    public init(_ time: Timestamp, windows: Windows, changes: [Timestamp] = []) {
        (self.time, self.windows) = (time, windows)
        let usual = time.instant - windows.days * Seconds.day...time.instant + windows.days * Seconds.day
        var (first, last) = (usual.lowerBound, usual.upperBound)
        // A reading from well beyond a change would bill one account for the other's use.
        for change in changes {
            let near = Self.days(around: change, count: windows.daysAtChange)
            if change.instant <= time.instant { first = max(first, near.lowerBound) }
            if change.instant >= time.instant { last = min(last, near.upperBound) }
        }
        reach = first...last
        change =
            reach == usual ? nil : changes.min { abs($0.instant - time.instant) < abs($1.instant - time.instant) }?.date
    }

    /// The start of an hour. A reading that is nearer to the next hour's does not stand for it.
    public init(hour time: Timestamp) {
        (self.time, windows, change) = (time, nil, nil)
        reach = time.instant - Seconds.hour / 2 + 1...time.instant + Seconds.hour / 2
    }

    /// As messages call it.
    var name: String { windows == nil ? String(time.local.dropLast(3)) : time.date.description }

    /// Whether a reading at this instant was taken for the boundary, as one is when a tenant moves.
    func isClose(to instant: Instant) -> Bool {
        (windows.map { Self.days(around: time, count: $0.daysAtChange) } ?? reach).contains(instant)
    }

    /// Whole days from the boundary to this instant, negative if that is earlier.
    func days(to instant: Instant) -> Int {
        let seconds = instant - time.instant
        // The clocks' change takes an hour from one of the days.
        return seconds.signum() * ((abs(seconds) + Seconds.hour) / Seconds.day)
    }

    /// Why these boundaries have no reading, and what to do about it.
    static func reasonForNoReading(at boundaries: [Boundary], in timeline: Timeline) -> String {
        let reasons = boundaries.compactMap { $0.reasonIfChangeIsUnread(in: timeline) }
        let others = boundaries.filter { $0.reasonIfChangeIsUnread(in: timeline) == nil }
        let plain = others.first.map { first in
            "no trusted reading within \(first.windows.map { counted($0.days, "day") } ?? "30 minutes") of "
                + others.map(\.name).joined(separator: " or ")
        }
        return (reasons.distinct + [plain].compactMap { $0 }).joined(separator: "; ")
    }

    private func reasonIfChangeIsUnread(in timeline: Timeline) -> String? {
        guard let change, let windows else { return nil }
        let unnarrowed = Boundary(time, windows: windows).reach
        guard
            change == time.date || timeline.position(at: time.instant, within: unnarrowed, interpolating: false) != nil
        else { return nil }
        return
            "the account changed on \(change), and no trusted reading is within \(counted(windows.daysAtChange, "day")) "
            + "of that; add one with `readout reading add`, or estimate it with --interpolate"
    }

    /// The day itself, and that many on each side.
    private static func days(around day: Timestamp, count: Int) -> ClosedRange<Instant> {
        day.instant - count * Seconds.day...day.instant + (count + 1) * Seconds.day - 1
    }
}

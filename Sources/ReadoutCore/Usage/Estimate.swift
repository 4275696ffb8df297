/// What a counter that was not read is likely to have shown, going by its own past.
public struct Estimate: Sendable {
    /// How far back the past is looked at: far enough to find the same season.
    public static let lookBack = 365 * Seconds.day
    /// Less than a week says little, since weekdays and weekends differ.
    private static let shortestPast = 7 * Seconds.day

    public let value: ExactDecimal
    /// How it was worked out, for the record's note.
    public let method: String
    /// The reading that it goes on from.
    private let last: CounterReading

    /// `timeline` has the real readings round `day`, and round the same day and the last reading a year before.
    public init(on day: Timestamp, from timeline: Timeline, zone: Zone) throws {
        let count = timeline.firstIndex(notBefore: day.instant)
        guard count > 0 else { throw Refusal(cause: "no-earlier-reading") }
        let last = timeline.entries[count - 1]
        guard !last.isZeroed else { throw Refusal(cause: "zeroed-counter") }
        if let gap = last.allocator?.gap(from: last.reading.instant, to: day.instant) { throw Refusal(gap) }
        self.last = last.reading
        if let between = timeline.position(byDaysAt: day, zone: zone) {
            value = last.reading.value(
                after: (between.value - last.reading.value).rounded(toScale: last.reading.value.scale))
            method = "by days between the readings before and after"
            return
        }
        let unread = last.reading.instant...day.instant
        let lastYear = unread.lowerBound - Self.lookBack...unread.upperBound - Self.lookBack
        let use: Double
        if let seasonal = Self.use(in: lastYear, of: timeline) {
            (use, method) = (seasonal, "from its use in the same days of the year before")
        } else {
            let past = Self.unbrokenPast(before: count, in: timeline)
            let seconds = past.upperBound - past.lowerBound
            guard seconds >= Self.shortestPast, let used = Self.use(in: past, of: timeline) else {
                throw Refusal(cause: "too-short-a-past")
            }
            use = used * Double(unread.upperBound - unread.lowerBound) / Double(seconds)
            method = "from its average use in the \(counted(seconds / Seconds.day, "day")) up to its last reading"
        }
        let scale = last.reading.value.scale
        let units = use / last.multiplier.approximation * ExactDecimal.powerOfTen(scale).approximation
        value = last.value(after: ExactDecimal(units: Int128(units.rounded()), scale: scale), at: day.instant)
    }

    /// A stored estimate with this value, in the unit and decimals that the counter has now.
    public func reading(for stored: CounterReading) -> CounterReading {
        var reading = CounterReading(
            recordID: stored.recordID, span: stored.span, value: value, standing: stored.standing, modulus: last.modulus
        )
        reading.scale = last.scale
        return reading
    }

    /// At most a year, up to the last of the first `count` entries, in which the use is known throughout.
    private static func unbrokenPast(before count: Int, in timeline: Timeline) -> ClosedRange<Instant> {
        let earlier = timeline.entries[..<count]
        let (first, last) = (earlier.last { $0.gap != nil } ?? earlier[0], earlier[count - 1])
        return max(first.reading.instant, last.reading.instant - lookBack)...last.reading.instant
    }

    private static func use(in span: ClosedRange<Instant>, of timeline: Timeline) -> Double? {
        func position(_ instant: Instant) -> Timeline.Position? {
            timeline.position(at: instant, within: instant...instant, interpolating: true)
        }
        guard let start = position(span.lowerBound), let end = position(span.upperBound),
            timeline.steps(from: start, to: end).allSatisfy({ $0.gap == nil })
        else { return nil }
        return (end.total - start.total).approximation
    }
}

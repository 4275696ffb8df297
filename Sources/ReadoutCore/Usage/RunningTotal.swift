/// A total for home automation. It starts at what the meter shows, and rises with the use across rollovers, resets and
/// replacements. It waits out a fall within the meter's tolerance, and falls only when a reading proves false.
public struct RunningTotal: Sendable {
    /// What is remembered between runs.
    public struct Start: Equatable, Sendable, Codable {
        /// The time of the first reading that was published.
        public let since: Instant
    }

    public let start: Start
    public let value: ExactDecimal

    /// Nil while there is no reading. `timeline` must reach back to `known.since`.
    /// The total of a reversible counter follows it both ways.
    public init?(following timeline: Timeline, from known: Start?, isReversible: Bool = false) {
        guard let newest = timeline.entries.last else { return nil }
        start = known ?? Start(since: newest.reading.instant)
        // The last reading up to then, because the first one published may have been rejected since.
        let published = max(0, timeline.firstIndex(notBefore: start.since + 1) - 1)
        let first = max(published, timeline.entries.lastIndex(where: \.startsScale) ?? 0)
        let anchor = timeline.entries[first]
        let shown = isReversible ? newest.total : timeline.entries[first...].map(\.total).reduce(newest.total, max)
        value = (anchor.reading.value * anchor.multiplier + shown - anchor.total)
            .trimmed(toScale: newest.reading.value.scale)
    }
}

/// A total for systems that take any dip for a new meter. It starts at what the meter shows, rises with the use
/// across rollovers, resets and replacements, and never falls.
public struct RunningTotal: Equatable, Sendable, Codable {
    /// After waiting this long for the counter to catch up with a value that was too high, carry on from there.
    private static let patience = 7 * Seconds.day

    /// The time of the first reading that was published.
    public let since: Int
    public private(set) var value: ExactDecimal
    private var offset = ExactDecimal.zero
    private var heldSince: Int?

    /// Nil while there is no reading. `timeline` must reach back to `known.since`.
    public init?(following timeline: Timeline, after known: RunningTotal?) {
        guard let newest = timeline.entries.last else { return nil }
        since = known?.since ?? newest.reading.instant
        // The last reading up to then, because the first one published may have been rejected since.
        let anchor = timeline.entries[max(0, timeline.firstIndex(notBefore: since + 1) - 1)]
        let total = anchor.reading.value * anchor.multiplier + newest.total - anchor.total
        (value, offset) = (known?.value ?? total, known?.offset ?? .zero)
        let waitingSince = known?.heldSince ?? newest.reading.instant
        if total + offset >= value {
            value = (total + offset).trimmed(toScale: newest.reading.value.scale)
        } else if newest.reading.instant - waitingSince >= Self.patience {
            offset = value - total
        } else {
            heldSince = waitingSince
        }
    }
}

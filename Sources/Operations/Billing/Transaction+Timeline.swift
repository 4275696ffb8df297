import ReadoutCore
import Storage

extension Transaction {
    /// The use between any two of `instants` comes out as it would from all readings, though few are loaded: those
    /// beside each instant, and beside each place between them where the counter did not simply rise.
    /// `complete` asks for all readings of a span, and `end` leaves out the later ones. Estimates are left out unless
    /// `estimatesBeyond` says how many days from a real reading they must be to count.
    func timeline(
        of series: Series, counter: StoredField, around instants: [Instant], complete: ClosedRange<Instant>? = nil,
        end: Instant = .distantFuture, estimatesBeyond days: Int? = nil
    ) throws -> Timeline {
        var timeline = Timeline()
        guard let first = instants.min(), let last = instants.max() else { return timeline }
        for stretch in series.stretches(of: counter, in: try catalog()) {
            let source = CounterKey(owner: stretch.owner, fieldID: stretch.field.id)
            let wanted =
                (instants + (try turns(of: source, in: first...last))).map { $0...$0 } + [complete].compactMap { $0 }
            var spans: [ClosedRange<Instant>] = []
            for span in wanted.sorted(by: { $0.lowerBound < $1.lowerBound })
            where span.upperBound >= spans.last?.upperBound ?? .distantPast {
                var lower = try billableInstant(of: source, before: span.lowerBound) ?? .distantPast
                if let previous = spans.last, previous.upperBound >= lower { lower = spans.removeLast().lowerBound }
                spans.append(lower...(try billableInstant(of: source, after: span.upperBound) ?? .distantFuture))
            }
            var entries = try spans.flatMap { try billableEntries(of: source, in: $0) }.filter {
                $0.reading.instant <= end
            }
            if let days {
                let real = entries.map(\.reading.instant)
                entries += try estimates(of: source, in: series, within: spans).filter { estimate in
                    !real.contains { abs($0 - estimate.reading.instant) < (days + 1) * Seconds.day }
                }
            }
            timeline.append(entries, multiplier: stretch.multiplier, rules: stretch.rules) {
                stretch.scales.field(onScale: $0).field.unit
            }
        }
        return timeline
    }

    /// Of several for one time, the newest.
    private func estimates(of counter: CounterKey, in series: Series, within spans: [ClosedRange<Instant>]) throws
        -> [Timeline.Entry]
    {
        guard let first = spans.first, let last = spans.last else { return [] }
        let readings = try estimates(meterID: series.meter?.id, in: first.lowerBound...last.upperBound)
            .filter { $0.counterOwner == counter.owner }.compactMap { $0.counterValues[counter.fieldID] }
            .filter { reading in spans.contains { $0.contains(reading.instant) } }
        return Dictionary(readings.map { ($0.instant, $0) }) { $1 }.values.map {
            Timeline.Entry(reading: $0, origin: .estimated)
        }
    }
}

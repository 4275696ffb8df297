/// What a value that is no counter, such as a temperature, did within some time.
public struct ValueSummary: Sendable {
    /// One trusted value.
    public typealias Sample = (instant: Instant, value: ExactDecimal)

    /// A photo that ends a shift may be taken this long after it.
    private static let handover = 30 * Seconds.minute

    public let count: Int
    public let least: ExactDecimal
    public let greatest: ExactDecimal
    /// Of the readings, each counted once, with one more decimal than they have.
    public let mean: ExactDecimal
    public let last: ExactDecimal

    /// Nil for no values. They are in the order of their time.
    public init?(_ values: [ExactDecimal]) {
        guard let last = values.last else { return nil }
        count = values.count
        least = values.reduce(last, min)
        greatest = values.reduce(last, max)
        let sum = values.reduce(ExactDecimal.zero, +)
        mean = sum.share(1, of: values.count, scale: sum.scale + 1).trimmed(toScale: sum.scale)
        self.last = last
    }

    /// One for each span. With `endsWithReading`, the reading that is nearest to the end of a span is its last one,
    /// even if it came a little late. `samples` are in order.
    public static func all(of samples: [Sample], in spans: [TimeSpan], endsWithReading: Bool) -> [ValueSummary?] {
        func firstIndex(after boundary: Instant) -> Int {
            let next = samples.partitionPoint { $0.instant >= boundary }
            guard endsWithReading, next < samples.count else { return next }
            let lateness = samples[next].instant - boundary
            let isNearest = next == 0 || lateness < boundary - samples[next - 1].instant
            return isNearest && lateness <= handover ? next + 1 : next
        }
        return spans.map { span in
            let first = firstIndex(after: span.start.instant)
            return ValueSummary(samples[first..<max(first, firstIndex(after: span.end.instant))].map(\.value))
        }
    }
}

/// One line of a report on values that are no counters.
public struct ValueRow: Sendable, JSONConvertible {
    public static let headings = [
        "meter", "template", "field", "from", "to", "least", "greatest", "mean", "last", "unit", "readings",
    ]

    public let meter: String?
    public let template: String?
    public let field: String
    public let unit: String?
    public let times: TimeSpan
    /// Nil if there is no trusted reading.
    public let summary: ValueSummary?

    public init(series: Series, field: Field, times: TimeSpan, summary: ValueSummary?) {
        meter = series.meter?.code
        template = series.template?.name
        self.field = field.name
        unit = field.unit
        self.times = times
        self.summary = summary
    }

    /// The least, greatest, mean and last.
    public var figures: [ExactDecimal?] { [summary?.least, summary?.greatest, summary?.mean, summary?.last] }

    public var cells: [TableCell] {
        let subject: [TableCell] = [.text(meter), .text(template), .text(field), .time(times.start), .time(times.end)]
        let rest: [TableCell] = [.text(unit), .number(ExactDecimal(summary?.count ?? 0))]
        return subject + figures.map(TableCell.number) + rest
    }

    public var json: JSON {
        [
            "meter": meter, "template": template, "field": field, "from": times.start, "to": times.end,
            "least": summary?.least, "greatest": summary?.greatest, "mean": summary?.mean, "last": summary?.last,
            "unit": unit, "readings": summary?.count ?? 0,
        ]
    }
}

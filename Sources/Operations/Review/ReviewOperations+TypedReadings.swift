import ReadoutCore
import Storage

extension ReviewOperations {
    /// Without a time, now. An estimate is refused where a real reading would be flagged.
    public func addReading(
        of name: String, values: [(field: String, text: String)], time: String?, isEstimate: Bool = false,
        by author: Author
    ) throws -> ReviewOutcome {
        let taken =
            try time.map { try CaptureTime(typed: $0, zone: zone, now: author.instant) }
            ?? CaptureTime(timestamp: zone.timestamp(author.instant), source: .person)
        func add(as origin: RecordFacts.Origin, to ledger: Ledger) throws -> ReviewOutcome {
            var reading = try TypedReading(of: name, at: taken, in: ledger.catalog())
            try reading.set(values)
            let id = try ledger.add(reading.facts(origin: origin, by: author))
            let neighbours = try ledger.settle()
            return ReviewOutcome(records: [try ledger.transaction.record(id: id)], neighbours: neighbours)
        }
        guard isEstimate else { return try change { try add(as: .manual, to: $0) } }
        let flags = try store.change(isDryRun: true) { try add(as: .manual, to: $0) }.records.flatMap(\.flags)
        guard flags.isEmpty else {
            throw Refusal(cause: "unfit-estimate", ["flags": flags.codes])
        }
        return try change { try add(as: .estimated, to: $0) }
    }
}

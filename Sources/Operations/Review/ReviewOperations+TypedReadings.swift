import ReadoutCore
import Storage

extension ReviewOperations {
    /// Without a time, now.
    public func addReading(of name: String, values: [(field: String, text: String)], time: String?, by author: Author)
        throws -> ReviewOutcome
    {
        let taken =
            try time.map { try CaptureTime(typed: $0, zone: zone, now: author.instant) }
            ?? CaptureTime(timestamp: zone.timestamp(author.instant), source: .person)
        return try change { ledger in
            var reading = try TypedReading(of: name, at: taken, in: ledger.catalog())
            try reading.set(values)
            let id = try ledger.add(reading.facts(origin: .manual, by: author))
            let neighbours = try ledger.settle()
            return ReviewOutcome(records: [try ledger.transaction.record(id: id)], neighbours: neighbours)
        }
    }
}

import ReadoutCore
import Storage

extension ReviewOperations {
    /// The record that a typed reading or a replacement's closing reading became, if it was sent before. A phone sends
    /// again when it has not heard the answer.
    public func earlierEntry(
        of name: String, values: [(field: String, text: String)], time: String, origin: RecordFacts.Origin,
        by author: Author
    ) throws -> Record? {
        let instant = try CaptureTime(typed: time, zone: zone, now: author.instant).instant
        return try database.read { transaction in
            guard let meter = try transaction.catalog().register.find(name) else { return nil }
            var query = RecordQuery(meterID: meter.id, period: instant..<instant + 1)
            query.origin = origin
            return try transaction.records(query).first { record in
                let typed = values.map { try? record.fields.map(\.stored).field(named: $0.field).typedValue($0.text) }
                return record.status != .rejected && typed.allSatisfy(record.facts.log.map(\.new).contains)
            }
        }
    }
}

import ReadoutCore
import Storage

extension Home {
    public func record(id: Int) throws -> Record { try database.read { try $0.record(id: id) } }

    public func recordIDs(_ query: RecordQuery, limit: Int = .max) throws -> [Int] {
        try database.read { try $0.find(query, limit: limit).map(\.id) }
    }

    /// The trusted records of the same meter just before and just after this one.
    public func trustedNeighbours(of record: Record) throws -> (before: Record?, after: Record?) {
        guard record.counterOwner != nil else { return (nil, nil) }
        var query = RecordQuery(
            statuses: [.accepted, .reviewed], templateID: record.template?.id, meterID: record.meter?.id)
        return try database.read { transaction in
            query.period = Int.min..<record.time.instant
            let before = try transaction.newest(1, of: query).first
            query.period = record.time.instant..<Int.max
            return (before, try transaction.records(query, limit: 2).first { $0.id != record.id })
        }
    }
}

import Platform
import ReadoutCore
import Storage

/// Looking records up. Lists are in the order of time.
public struct RecordOperations: Area {
    /// Among this many photos of a display that cycles, each of its registers comes round.
    private static let longestCycle = 20

    let store: Store

    /// Refuses an id that no record has.
    public func record(id: RecordID) throws -> Record { try database.read { try $0.record(id: id) } }

    /// The first `limit` of them.
    public func recordIDs(_ query: RecordQuery, limit: Int = .max) throws -> [RecordID] {
        try database.read { try $0.find(query, limit: limit).map(\.id) }
    }

    /// It loads no record.
    public func count(_ query: RecordQuery) throws -> Int { try database.read { try $0.count(query) } }

    /// The last ones, oldest first.
    public func last(_ count: Int, of query: RecordQuery) throws -> [Record] {
        try database.read { try $0.newest(count, of: query) }.reversed()
    }

    /// Some of the records and the number of all, both of one moment.
    public func page(of query: RecordQuery, limit: Int, skipping: Int) throws -> (records: [Record], total: Int) {
        try database.read { transaction in
            let found = try transaction.find(query, limit: limit, skipping: skipping)
            return (try found.map { try transaction.record(id: $0.id) }, try transaction.count(query))
        }
    }

    /// All of them, or with `last` that many of the newest. A slow `body` holds up no writer.
    public func forEachPage(of query: RecordQuery, last: Int? = nil, _ body: ([Record]) throws -> Void) throws {
        try database.forEachPage(of: query, last: last, body)
    }

    /// The other paths in the inbox under which the record's photo has come.
    public func duplicates(of id: RecordID) throws -> [FilePath] {
        try database.read { try $0.duplicates(of: id) }.map { FilePath(bytes: $0) }
    }

    /// The trusted records of the same meter and register just before and just after this one.
    public func trustedNeighbours(of record: Record) throws -> (before: Record?, after: Record?) {
        guard record.counterOwner != nil || record.identity.flag == .otherSerial else { return (nil, nil) }
        var query = RecordQuery(
            statuses: [.accepted, .reviewed], typeID: record.deviceType?.id, meterID: record.meter?.id)
        let isPaged = record.mainField?.stored.field.when.isEmpty == false
        let count = isPaged ? Self.longestCycle : 1
        func isComparable(_ other: Record) -> Bool {
            other.id != record.id
                && (!isPaged || other.fields.contains { $0.id == record.mainField?.id && $0.value != nil })
        }
        return try database.read { transaction in
            query.period = .distantPast..<record.time.instant
            let before = try transaction.newest(count, of: query).first(where: isComparable)
            query.period = record.time.instant..<Instant.distantFuture
            return (before, try transaction.records(query, limit: count + 1).first(where: isComparable))
        }
    }
}

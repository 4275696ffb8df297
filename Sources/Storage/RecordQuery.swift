import ReadoutCore

/// Which records are wanted. They come in the order of their time.
public struct RecordQuery: Sendable {
    /// Where the next page starts.
    public struct Cursor: Sendable {
        public let takenAt: Int
        public let id: Int
    }

    public var statuses: [Record.Status] = []
    public var templateID: Int?
    public var meterID: Int?
    public var period: Range<Int>?
    public var meterFlag: Flag?
    /// Only records whose template or meter is in doubt.
    public var isUnassigned = false
    /// Only records whose photo is still in the archive.
    public var hasPhoto = false
    public var isNewestFirst = false

    public init(statuses: [Record.Status] = [], templateID: Int? = nil, meterID: Int? = nil, period: Range<Int>? = nil)
    {
        self.statuses = statuses
        self.templateID = templateID
        self.meterID = meterID
        self.period = period
    }

    public init(series: Series, statuses: [Record.Status] = []) {
        self.init(
            statuses: statuses, templateID: series.meter == nil ? series.template.id : nil, meterID: series.meter?.id)
    }

    /// The index is named because SQLite has no statistics to tell that flagged records are few.
    fileprivate func source(after cursor: Cursor?) -> (sql: String, values: [(any SQLValue)?]) {
        var conditions: [(String, [any SQLValue])] = [("1", [])]
        if !statuses.isEmpty {
            conditions.append(
                ("status IN (\(statuses.map { _ in "?" }.joined(separator: ", ")))", statuses.map(\.rawValue)))
        }
        if let templateID { conditions.append(("template_id = ?", [templateID])) }
        if let meterID { conditions.append(("meter_id = ?", [meterID])) }
        if let meterFlag { conditions.append(("meter_flag = ?", [meterFlag.rawValue])) }
        if isUnassigned { conditions.append(("(template_id IS NULL OR meter_flag != '')", [])) }
        if hasPhoto { conditions.append(("sha256 IS NOT NULL AND pruned_at IS NULL", [])) }
        var (first, last) = (period?.lowerBound ?? .min, (period?.upperBound ?? .max) - 1)
        if let cursor {
            if isNewestFirst { last = cursor.takenAt } else { first = cursor.takenAt }
            conditions.append(("(taken_at != ? OR id \(isNewestFirst ? "<" : ">") ?)", [cursor.takenAt, cursor.id]))
        }
        conditions.append(("taken_at BETWEEN ? AND ?", [first, last]))
        let isRare = statuses.count == 1 && statuses != [.accepted]
        let index = isRare ? "status" : meterID != nil ? "meter" : templateID != nil ? "template" : "time"
        return (
            "records INDEXED BY records_by_\(index) WHERE " + conditions.map(\.0).joined(separator: " AND "),
            conditions.flatMap(\.1)
        )
    }
}

extension Transaction {
    public func find(
        _ query: RecordQuery, after cursor: RecordQuery.Cursor? = nil, limit: Int = .max, skipping: Int = 0
    ) throws -> [RecordQuery.Cursor] {
        let (source, values) = query.source(after: cursor)
        let order = query.isNewestFirst ? "taken_at DESC, id DESC" : "taken_at, id"
        return try self.query(
            "SELECT taken_at, id FROM \(source) ORDER BY \(order) LIMIT ? OFFSET ?", values + [limit, skipping]
        ) {
            RecordQuery.Cursor(takenAt: $0.integer(0), id: $0.integer(1))
        }
    }

    public func records(_ query: RecordQuery, limit: Int = .max) throws -> [Record] {
        try find(query, limit: limit).map { try record(id: $0.id) }
    }

    /// The records that came with this time, even if a person has moved them since.
    public func records(capturedAt instant: Int, meterID: Int?, templateID: Int) throws -> [Record] {
        try all(
            """
            SELECT id FROM records INDEXED BY records_by_capture
            WHERE captured_at = ? AND meter_id IS ? AND template_id = ?
            """, instant, meterID, templateID
        ) { $0.integer(0) }.map { try record(id: $0) }
    }

    /// The last ones, newest first.
    public func newest(_ count: Int, of query: RecordQuery) throws -> [Record] {
        var reversed = query
        reversed.isNewestFirst = true
        return try records(reversed, limit: count)
    }

    public func count(_ query: RecordQuery) throws -> Int {
        let (source, values) = query.source(after: nil)
        return try self.query("SELECT count(*) FROM \(source)", values) { $0.integer(0) }.first ?? 0
    }
}

extension Database {
    /// Hands over the records a page at a time, outside any transaction, so that a slow reader blocks no writer.
    /// With `last`, only that many of the newest.
    public func forEachPage(of query: RecordQuery, last: Int? = nil, _ body: ([Record]) throws -> Void) throws {
        var reversed = query
        reversed.isNewestFirst = true
        var cursor = try last.flatMap { count in try read { try $0.find(reversed, limit: 1, skipping: count).first } }
        while true {
            let page = try read { transaction in
                let found = try transaction.find(query, after: cursor, limit: 500)
                cursor = found.last
                return try found.map { try transaction.record(id: $0.id) }
            }
            if page.isEmpty { return }
            try body(page)
        }
    }
}

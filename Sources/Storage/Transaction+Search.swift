import ReadoutCore

extension Transaction {
    /// The times and ids alone, which an index holds.
    public func find(
        _ query: RecordQuery, after cursor: RecordQuery.Cursor? = nil, limit: Int = .max, skipping: Int = 0
    ) throws -> [RecordQuery.Cursor] {
        try select("taken_at, id", query, after: cursor, limit: limit, skipping: skipping) {
            RecordQuery.Cursor(takenAt: $0.instant("taken_at"), id: $0.id("id"))
        }
    }

    /// Each is derived from its facts, so ask for few. See `digests`.
    public func records(_ query: RecordQuery, limit: Int = .max) throws -> [Record] {
        try find(query, limit: limit).map { try record(id: $0.id) }
    }

    /// Quick enough for all records of a large home.
    public func digests(_ query: RecordQuery, after cursor: RecordQuery.Cursor? = nil, limit: Int = .max) throws
        -> [RecordDigest]
    {
        try select(RecordDigest.columns, query, after: cursor, limit: limit, read: RecordDigest.init)
    }

    /// No record is ever deleted, so the last id counts them.
    public func recordCount() throws -> Int { try integer("SELECT max(id) FROM records") ?? 0 }

    /// The last ones, newest first.
    public func newest(_ count: Int, of query: RecordQuery) throws -> [Record] {
        var reversed = query
        reversed.isNewestFirst = true
        return try records(reversed, limit: count)
    }

    /// The trusted estimates of a meter, or of the templates that have none, in the order in which they were made.
    public func estimates(meterID: MeterID?, in span: ClosedRange<Instant>) throws -> [Record] {
        try all(
            """
            SELECT id FROM records INDEXED BY estimates WHERE origin = 'estimated' AND meter_id IS ?
                AND taken_at BETWEEN ? AND ? AND status IN ('accepted', 'reviewed') ORDER BY id
            """, meterID, span.lowerBound, span.upperBound
        ) { $0.id("id") }.map { try record(id: $0) }
    }

    /// Whether readout worked this estimate out, rather than a person typing it.
    public func isDerivedEstimate(_ id: RecordID) throws -> Bool {
        try integer("SELECT record_id FROM derived_estimates WHERE record_id = ?", id) != nil
    }

    /// Rejected ones count too.
    public func hasEstimates(typeID: DeviceTypeID) throws -> Bool {
        try integer(
            "SELECT id FROM records INDEXED BY estimates WHERE origin = 'estimated' AND template_id = ? LIMIT 1",
            typeID
        ) != nil
    }

    /// Nil if no photo has come yet.
    public func lastPhotoArrival() throws -> Instant? {
        try instant("SELECT received_at FROM records WHERE origin = 'photo' ORDER BY id DESC LIMIT 1")
    }

    /// It loads no record.
    public func count(_ query: RecordQuery) throws -> Int {
        let (source, values) = query.source(after: nil)
        return try self.query("SELECT count(*) AS total FROM \(source)", values) { $0.integer("total") }.first ?? 0
    }

    private func select<Value>(
        _ columns: String, _ query: RecordQuery, after cursor: RecordQuery.Cursor?, limit: Int, skipping: Int = 0,
        read: (Row) throws -> Value
    ) throws -> [Value] {
        let (source, values) = query.source(after: cursor)
        let order = query.isNewestFirst ? "taken_at DESC, id DESC" : "taken_at, id"
        return try self.query(
            "SELECT \(columns) FROM \(source) ORDER BY \(order) LIMIT ? OFFSET ?", values + [limit, skipping],
            read: read)
    }
}

/// These hand over a page at a time, outside any transaction, so that a slow reader blocks no writer.
extension Database {
    /// With `last`, only that many of the newest.
    public func forEachPage(of query: RecordQuery, last: Int? = nil, _ body: ([Record]) throws -> Void) throws {
        var reversed = query
        reversed.isNewestFirst = true
        var cursor = try last.flatMap { count in try read { try $0.find(reversed, limit: 1, skipping: count).first } }
        while true {
            let page = try read { transaction in
                let found = try transaction.find(query, after: cursor, limit: 200)
                cursor = found.last
                return try found.map { try transaction.record(id: $0.id) }
            }
            if page.isEmpty { return }
            try body(page)
        }
    }

    /// No page is empty.
    public func forEachPageOfDigests(of query: RecordQuery, _ body: ([RecordDigest]) throws -> Void) throws {
        let nextPage = pagesOfDigests(of: query)
        while let page = try nextPage() { try body(page) }
    }

    /// Each call of the result gives the next page, or nil at the end.
    public func pagesOfDigests(of query: RecordQuery) -> () throws -> [RecordDigest]? {
        var cursor: RecordQuery.Cursor?
        return { [self] in
            let page = try read { try $0.digests(query, after: cursor, limit: 2000) }
            guard let last = page.last else { return nil }
            cursor = RecordQuery.Cursor(takenAt: last.takenAt.instant, id: last.id)
            return page
        }
    }
}

extension WritingTransaction {
    public func markAsDerivedEstimate(_ id: RecordID) throws { try run("INSERT INTO derived_estimates VALUES (?)", id) }
}

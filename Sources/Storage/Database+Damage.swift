import ReadoutCore

/// Decoding what is stored. SQLite's own checks do not look inside a value.
extension Database {
    private static let pageSize = 500

    /// The meters, templates and closed periods among `undecodableRows`, which are few and quick to check.
    public func undecodableRowsBesideRecords() throws -> [String] {
        try read { try $0.catalogDamage() + $0.bookkeepingDamage() }
    }

    /// Each names its row. It reads a page at a time, so that writers wait only briefly.
    public func undecodableRows(progress: (_ done: Int, _ total: Int) -> Void) throws -> [String] {
        var problems = try read { try $0.catalogDamage() }
        // Without the catalog no record could be put together, and each would be blamed for it.
        let hasCatalog = problems.isEmpty
        problems += try read { try $0.bookkeepingDamage() }
        let total = try read { try $0.recordCount() }
        var lastID = RecordID.unsaved
        while case let ids = try read({ try $0.recordIDs(after: lastID, limit: Self.pageSize) }), let last = ids.last {
            problems += try read { transaction in
                try ids.compactMap { id in
                    try damage(in: "record \(id)") { try transaction.decodeRecord(id: id, withCatalog: hasCatalog) }
                }
            }
            lastID = last
            progress(last.number, total)
        }
        return problems
    }
}

extension Transaction {
    fileprivate func recordIDs(after id: RecordID, limit: Int) throws -> [RecordID] {
        try all("SELECT id FROM records WHERE id > ? ORDER BY id LIMIT ?", id, limit) { $0.id("id") }
    }

    fileprivate func decodeRecord(id: RecordID, withCatalog: Bool) throws {
        _ = withCatalog ? try record(id: id).facts : try facts(id: id)
        _ = try all("SELECT \(RecordDigest.columns) FROM records WHERE id = ?", id, read: RecordDigest.init)
        // A record is made from its newest reading alone.
        _ = try all("SELECT result, labels FROM readings WHERE record_id = ? ORDER BY id DESC LIMIT -1 OFFSET 1", id) {
            try $0.require(PhotoReading.self, in: "result")
            try $0.require([String].self, in: "labels")
        }
        _ = try all("SELECT value, modulus, choice, position FROM counter_readings WHERE record_id = ?", id) {
            try $0.requireDecimals(in: "value", "modulus", "choice", "position")
        }
    }

    fileprivate func catalogDamage() throws -> [String] {
        var problems = try damagedRows(
            """
            SELECT 'template ' || name || ', version ' || number AS place, definition, field_ids
            FROM template_versions JOIN templates ON templates.id = template_id WHERE \(Self.isTaught)
            """
        ) { row in
            _ = try Template(JSON(parsing: row.text("definition")))
            try row.require([Int].self, in: "field_ids")
        }
        problems += try damagedRows(
            """
            SELECT 'meter ' || code AS place, stated_format, learnt_format
            FROM devices JOIN meters ON meters.id = meter_id
            """
        ) { try $0.require(CounterFormat.self, in: "stated_format", "learnt_format") }
        problems += try damagedRows(
            """
            SELECT 'meter ' || code AS place, former_codes, tenancies, extras, schedule, retired_on, max_per_day
            FROM meters
            """
        ) { row in
            try row.require([String].self, in: "former_codes")
            try row.require([Tenancy].self, in: "tenancies")
            try row.require([Meter.Column].self, in: "extras")
            _ = try row.optionalText("schedule").map(Schedule.init)
            _ = try row.optionalText("retired_on").map { try CivilDate(parsing: $0) }
            try row.requireDecimals(in: "max_per_day")
        }
        problems += try damagedRows(
            "SELECT 'meter ' || code AS place, multiplier FROM devices JOIN meters ON meters.id = meter_id"
        ) { try $0.requireDecimals(in: "multiplier") }
        guard problems.isEmpty else { return problems }
        return try [damage(in: "the list of templates and meters") { _ = try catalog() }].compactMap { $0 }
    }

    fileprivate func bookkeepingDamage() throws -> [String] {
        let periods = try damagedRows(
            """
            SELECT 'the closed period from ' || date(first_day * \(Seconds.day), 'unixepoch') AS place,
                meter_rows, account_rows
            FROM periods
            """
        ) { try $0.require([UsageRow].self, in: "meter_rows", "account_rows") }
        let tokens = try damagedRows("SELECT 'token ' || name AS place, access FROM tokens") { row in
            _ = try row.code("access") as AccessToken.Access
        }
        let states = try damagedRows("SELECT 'the note ' || key AS place, value FROM state") { row in
            _ = try JSON(parsing: "[\(row.text("value"))]")
        }
        return try periods + tokens + states + priceDamage()
    }

    private func priceDamage() throws -> [String] {
        var problems = try damagedRows("SELECT 'tariff item ' || id AS place, item FROM tariff_items") {
            try $0.require(TariffItem.self, in: "item")
        }
        problems += try damagedRows("SELECT 'account ' || key AS place, details FROM accounts") {
            try $0.require(Account.self, in: "details")
        }
        problems += try damagedRows("SELECT 'the prices of closed period ' || id AS place, prices FROM periods") {
            try $0.require(PriceList.self, in: "prices")
        }
        problems += try damagedRows(
            "SELECT 'a closed statement of ' || account_key AS place, statement FROM statements"
        ) { try $0.require(Statement.self, in: "statement") }
        problems += try damagedRows("SELECT 'a correction for ' || account_key AS place, line FROM corrections") {
            try $0.require(StatementLine.self, in: "line")
        }
        problems += try damagedRows(
            "SELECT 'the check of closed period ' || period_id AS place, outstanding FROM period_checks"
        ) { try $0.require([Outstanding].self, in: "outstanding") }
        problems += try damagedRows("SELECT 'flat ' || key AS place, details FROM flats") {
            try $0.require(Flat.self, in: "details")
        }
        problems += try damagedRows("SELECT 'cost ' || id AS place, cost FROM costs") {
            try $0.require(Cost.self, in: "cost")
        }
        problems += try damagedRows(
            """
            SELECT 'a payment of ' || account AS place, amount FROM payments
            UNION ALL SELECT 'a credited payment of ' || account_key, amount FROM credits
            """
        ) { try $0.requireDecimals(in: "amount") }
        return problems
    }

    /// The column `place` names the row.
    private func damagedRows(_ sql: String, decode: (Row) throws -> Void) throws -> [String] {
        try all(sql) { row in try damage(in: row.text("place").printable) { try decode(row) } }.compactMap { $0 }
    }
}

extension Row {
    /// Each of the columns must be null, or hold a value of this type.
    fileprivate func require<Value: Decodable>(_ type: Value.Type, in columns: StaticString...) throws {
        for column in columns where !isNull(column) { _ = try decoded(column) as Value }
    }

    /// Elsewhere, a number that is damaged passes for none.
    fileprivate func requireDecimals(in columns: StaticString...) throws {
        for column in columns where !isNull(column) && decimal(column) == nil {
            throw Refusal(cause: "stored-non-number", ["text": text(column)])
        }
    }
}

/// Nil if `decode` succeeds. A lock or a failing disk is thrown, since it says nothing about the row.
private func damage(in place: @autoclosure () -> String, decode: () throws -> Void) throws -> String? {
    do {
        try decode()
        return nil
    } catch let error as DatabaseError {
        if error.mayPass { throw error }
        return "\(place()) is damaged: \(error.message.printable)"
    } catch is DecodingError {
        return "\(place()) is damaged: what is stored cannot be decoded"
    } catch {
        return "\(place()) is damaged: \(error)"
    }
}

import ReadoutCore

/// A correction that a closed statement carries for a period which has been reopened since.
public struct OrphanedCorrection: Sendable {
    /// An `Account.key`.
    public let accountKey: String
    public let line: StatementLine
    /// That of the statement.
    public let scope: BillingScope
}

extension Transaction {
    /// Those of whole buildings.
    public func closedPeriods() throws -> ClosedPeriods { ClosedPeriods(try periods(ofOneAccount: false)) }

    /// Those that were closed for one account, with its final statement. Oldest first.
    public func finalPeriods() throws -> [ClosedPeriod] { try periods(ofOneAccount: true) }

    /// The statement of one of `finalPeriods`.
    public func finalStatement(of period: ClosedPeriod) throws -> Statement? {
        try period.accountKey.flatMap { try statement(ofAccount: $0, in: period) }
    }

    private func periods(ofOneAccount: Bool) throws -> [ClosedPeriod] {
        try all(
            """
            SELECT id, first_day, end_day, building, interpolated, closed_at, closed_by, priced, keeps_prices, final_for
            FROM periods INDEXED BY periods_by_day WHERE (final_for IS NOT NULL) = ? ORDER BY first_day, building
            """, ofOneAccount
        ) { row in
            var period = ClosedPeriod(
                id: row.integer("id"), dates: row.day("first_day")..<row.day("end_day"),
                scope: row.scope("building"), isInterpolated: row.bool("interpolated"),
                closedBy: Author(name: row.text("closed_by"), instant: row.instant("closed_at")))
            period.isPriced = row.bool("priced")
            period.keepsPrices = row.bool("keeps_prices")
            period.accountKey = row.optionalText("final_for")
            return period
        }
    }

    /// As they were at closing.
    public func rows(of period: ClosedPeriod, perAccount: Bool) throws -> [UsageRow] {
        try all("SELECT iif(?, account_rows, meter_rows) AS usage FROM periods WHERE id = ?", perAccount, period.id) {
            try $0.decoded("usage") as [UsageRow]
        }.flatMap { $0 }
    }

    /// As they were at closing. Nil if there were no tariffs then.
    public func prices(of period: ClosedPeriod) throws -> PriceList? {
        try all("SELECT prices FROM periods WHERE id = ? AND prices IS NOT NULL", period.id) {
            try $0.decoded("prices") as PriceList
        }.first
    }

    /// The names of the accounts that got a statement when it was closed.
    public func accountNames(billedIn period: ClosedPeriod) throws -> [String] {
        try all("SELECT statement ->> '$.account.name' AS name FROM statements WHERE period_id = ?", period.id) {
            $0.text("name")
        }
    }

    /// The names of the accounts that later statements have corrected it for.
    public func accountNames(correctedFor period: ClosedPeriod) throws -> [String] {
        try all(
            """
            SELECT DISTINCT statement ->> '$.account.name' AS name
            FROM corrections JOIN statements USING (account_key, period_id) WHERE corrected_id = ?
            """, period.id
        ) { $0.text("name") }
    }

    /// Those of all closed periods.
    public func statements(ofAccount name: String) throws -> [Statement] {
        try all("SELECT statement FROM statements WHERE account_key = ?", Account.key(name)) {
            try $0.decoded("statement")
        }
    }

    public func hasStatements(ofAccount name: String) throws -> Bool {
        try integer("SELECT period_id FROM statements WHERE account_key = ? LIMIT 1", Account.key(name)) != nil
    }

    public func statement(ofAccount name: String, in period: ClosedPeriod) throws -> Statement? {
        try all(
            "SELECT statement FROM statements WHERE account_key = ? AND period_id = ?", Account.key(name), period.id
        ) { try $0.decoded("statement") as Statement }.first
    }

    public func billed(toAccount name: String, for period: ClosedPeriod) throws -> Billed {
        let corrections = try all(
            "SELECT line FROM corrections WHERE corrected_id = ? AND account_key = ?", period.id, Account.key(name)
        ) { try $0.decoded("line") as StatementLine }
        return Billed(statement: try statement(ofAccount: name, in: period), corrections: corrections)
    }

    /// With the lines that have taken them back.
    public func orphanedCorrections() throws -> [OrphanedCorrection] {
        try all(
            """
            SELECT account_key, line, building FROM corrections JOIN periods ON periods.id = period_id
            WHERE corrected_id IS NULL
            """
        ) { row in
            OrphanedCorrection(
                accountKey: row.text("account_key"), line: try row.decoded("line"),
                scope: row.scope("building"))
        }
    }
}

extension WritingTransaction {
    /// Freezes the rows, and keeps the photos that they rest on from being pruned. Returns the period's id.
    public func close(_ period: ClosedPeriod, meterRows: [UsageRow], accountRows: [UsageRow], prices: PriceList?) throws
        -> Int
    {
        try run(
            """
            INSERT INTO periods
                (first_day, end_day, building, interpolated, closed_at, closed_by, meter_rows, account_rows, prices, priced,
                    final_for)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """, period.dates.lowerBound.number, period.dates.upperBound.number, period.scope.stored,
            period.isInterpolated, period.closedBy.instant, period.closedBy.name, encoded(meterRows),
            encoded(accountRows), prices.map(encoded), prices != nil, period.accountKey)
        let id = lastRowID
        try keepPhotos(of: (meterRows + accountRows).flatMap(\.recordIDs), periodID: id)
        return id
    }

    /// With the photos that it shows. `corrected` are the closed periods that its corrections may be for.
    public func freeze(_ statement: Statement, periodID: Int, corrected: [ClosedPeriod]) throws {
        let key = Account.key(statement.account.name)
        try run("INSERT INTO statements VALUES (?, ?, ?)", key, periodID, encoded(statement))
        for line in statement.lines where line.kind == .correction {
            let target = line.reckoning?.isReversal == true ? nil : corrected.first { $0.dates == line.period }
            try run("INSERT INTO corrections VALUES (?, ?, ?, ?)", key, periodID, target?.id, encoded(line))
        }
        for credit in statement.payments ?? [] {
            try run(
                "INSERT INTO credits VALUES (?, ?, ?, ?, ?)", key, periodID, credit.date.number, credit.amount,
                credit.building)
        }
        try keepPhotos(of: statement.recordIDs, periodID: periodID)
    }

    /// The next of this year's serials for statements. Reopening a period gives none back.
    public func takeStatementSerial(year: Int) throws -> Int {
        let key = "statements-issued-\(year)"
        let serial = (try state(key) ?? 0) + 1
        try setState(key, to: serial)
        return serial
    }

    private func keepPhotos(of recordIDs: [RecordID], periodID: Int) throws {
        for id in recordIDs { try run("INSERT OR IGNORE INTO period_records VALUES (?, ?)", id, periodID) }
    }

    /// Forgets its rows and statements, and frees its photos for pruning.
    public func reopen(_ period: ClosedPeriod) throws {
        // What its statements corrected is open again, and its neighbours may find their boundaries in another way.
        try run(
            """
            DELETE FROM period_checks WHERE period_id IN (SELECT corrected_id FROM corrections WHERE period_id = ?1)
                OR period_id IN (SELECT id FROM periods WHERE end_day = ?2 OR first_day = ?3)
            """, period.id, period.dates.lowerBound.number, period.dates.upperBound.number)
        try run("DELETE FROM periods WHERE id = ?", period.id)
        try voidClosingsUnderWay()
    }

    /// For when the building has been renamed.
    public func move(_ period: ClosedPeriod, to scope: BillingScope) throws {
        try run("UPDATE periods SET building = ? WHERE id = ?", scope.stored, period.id)
        try voidClosingsUnderWay()
    }

    /// In closed periods, whose figures stay as they are.
    public func renameBilledAccount(_ old: String, to new: String) throws {
        let (oldKey, newKey) = (Account.key(old), Account.key(new))
        try run(
            """
            UPDATE statements SET account_key = ?, statement = json_set(statement, '$.account.name', ?)
            WHERE account_key = ?
            """, newKey, new, oldKey)
        for table in ["corrections", "credits", "mailings"] {
            try run("UPDATE OR REPLACE \(table) SET account_key = ? WHERE account_key = ?", newKey, oldKey)
        }
        try run("UPDATE periods SET final_for = ? WHERE final_for = ?", newKey, oldKey)
        func renamed(_ rows: [UsageRow]) throws -> String {
            try encoded(rows.map { $0.renamingAccount(old, to: new) })
        }
        for period in try closedPeriods().all {
            try run(
                "UPDATE periods SET meter_rows = ?, account_rows = ? WHERE id = ?",
                renamed(rows(of: period, perAccount: false)), renamed(rows(of: period, perAccount: true)), period.id)
        }
        try run("DELETE FROM period_checks")
        try voidClosingsUnderWay()
    }
}

extension BillingScope {
    fileprivate var stored: String? { self == .everything ? nil : name ?? "" }
}

extension Row {
    fileprivate func scope(_ column: StaticString) -> BillingScope {
        isNull(column) ? .everything : .building(text(column).nonBlank)
    }
}

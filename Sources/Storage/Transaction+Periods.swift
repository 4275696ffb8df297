import ReadoutCore

extension Transaction {
    /// Oldest first.
    public func closedPeriods() throws -> [ClosedPeriod] {
        try all("SELECT id, first_day, end_day, interpolated, closed_at, closed_by FROM periods ORDER BY first_day") {
            ClosedPeriod(
                id: $0.integer(0), dates: CivilDate(number: $0.integer(1))..<CivilDate(number: $0.integer(2)),
                isInterpolated: $0.integer(3) != 0, closedBy: Author(name: $0.text(5), instant: $0.instant(4)))
        }
    }

    /// As they were at closing.
    public func rows(of period: ClosedPeriod, perAccount: Bool) throws -> [UsageRow] {
        try all("SELECT iif(?, account_rows, meter_rows) FROM periods WHERE id = ?", perAccount, period.id) {
            try $0.decoded(0) as [UsageRow]
        }.flatMap { $0 }
    }

    /// As they were at closing. Nil if there were no tariffs then.
    public func prices(of period: ClosedPeriod) throws -> PriceList? {
        try all("SELECT prices FROM periods WHERE id = ? AND prices IS NOT NULL", period.id) {
            try $0.decoded(0) as PriceList
        }.first
    }

    /// The names of the accounts that got a statement when it was closed.
    public func accountNames(billedIn period: ClosedPeriod) throws -> [String] {
        try all("SELECT statement ->> '$.account.name' FROM statements WHERE period_id = ?", period.id) { $0.text(0) }
    }

    /// Those of all closed periods.
    public func statements(ofAccount name: String) throws -> [Statement] {
        try all("SELECT statement FROM statements WHERE account_key = ?", Account.key(name)) { try $0.decoded(0) }
    }
}

extension WritingTransaction {
    /// Freezes the rows, and keeps the photos of those records from being pruned. Returns the period's id.
    public func close(
        _ dates: Range<CivilDate>, isInterpolated: Bool, meterRows: [UsageRow], accountRows: [UsageRow],
        prices: PriceList?, restingOn recordIDs: [RecordID], by author: Author
    ) throws -> Int {
        try run(
            "INSERT INTO periods VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", dates.lowerBound.number,
            dates.upperBound.number,
            isInterpolated, author.instant, author.name, encoded(meterRows), encoded(accountRows), prices.map(encoded))
        let id = lastRowID
        try keepPhotos(of: recordIDs, periodID: id)
        return id
    }

    /// With the photos that it shows.
    public func freeze(_ statement: Statement, periodID: Int) throws {
        try run(
            "INSERT INTO statements VALUES (?, ?, ?)", Account.key(statement.account.name), periodID, encoded(statement)
        )
        try keepPhotos(of: statement.recordIDs, periodID: periodID)
    }

    private func keepPhotos(of recordIDs: [RecordID], periodID: Int) throws {
        for id in recordIDs { try run("INSERT OR IGNORE INTO period_records VALUES (?, ?)", id, periodID) }
    }

    /// Forgets its rows and statements, and frees its photos for pruning.
    public func reopen(_ period: ClosedPeriod) throws { try run("DELETE FROM periods WHERE id = ?", period.id) }
}

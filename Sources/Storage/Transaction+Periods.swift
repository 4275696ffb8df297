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
}

extension WritingTransaction {
    /// Freezes the rows, and keeps the photos of those records from being pruned.
    public func close(
        _ dates: Range<CivilDate>, isInterpolated: Bool, meterRows: [UsageRow], accountRows: [UsageRow],
        restingOn recordIDs: [RecordID], by author: Author
    ) throws {
        try run(
            "INSERT INTO periods VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", dates.lowerBound.number, dates.upperBound.number,
            isInterpolated, author.instant, author.name, encoded(meterRows), encoded(accountRows))
        let id = lastRowID
        for recordID in recordIDs { try run("INSERT OR IGNORE INTO period_records VALUES (?, ?)", recordID, id) }
    }

    /// Forgets its rows, and frees its photos for pruning.
    public func reopen(_ period: ClosedPeriod) throws { try run("DELETE FROM periods WHERE id = ?", period.id) }
}

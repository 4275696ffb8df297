import Platform
import ReadoutCore
import Storage

extension BillingOperations {
    /// Oldest first.
    public func closedPeriods() throws -> [ClosedPeriod] { try database.read { try $0.closedPeriods() } }

    /// Stores nothing. The rows that closing would freeze without a figure or with open flags.
    public func unfinishedRows(beforeClosing dates: Range<CivilDate>, interpolating: Bool) throws -> [UsageRow] {
        try database.read { transaction in
            try checkCanClose(dates, in: transaction)
            return try rows(in: dates, perAccount: true, interpolating: interpolating, transaction)
                .filter { $0.isInService && ($0.usage == nil || !$0.flags.isEmpty) }
        }
    }

    /// Freezes each meter's and each account's figures, and returns the meters'.
    public func closePeriod(_ dates: Range<CivilDate>, interpolating: Bool, by author: Author) throws -> [UsageRow] {
        try database.write { transaction in
            try checkCanClose(dates, in: transaction)
            let meterRows = try rows(in: dates, perAccount: false, interpolating: interpolating, transaction)
            let accountRows = try rows(in: dates, perAccount: true, interpolating: interpolating, transaction)
            try transaction.close(
                dates, isInterpolated: interpolating, meterRows: meterRows, accountRows: accountRows,
                restingOn: (meterRows + accountRows).flatMap(\.recordIDs), by: author)
            return meterRows
        }
    }

    /// Forgets the frozen figures of exactly these dates.
    public func reopenPeriod(_ dates: Range<CivilDate>) throws {
        try database.write { transaction in
            guard let period = try transaction.closedPeriods().first(where: { $0.dates == dates }) else {
                throw Refusal(.unknownPeriod)
            }
            try transaction.reopen(period)
        }
    }

    /// The rows of a closed period for which today's readings and accounts give another figure.
    public func adjustments(of period: ClosedPeriod) throws -> [UsageRow] {
        var request = UsageRequest(period: period.dates)
        request.isPerAccount = true
        return try usage(request).all().filter(\.hasChangedSinceClosing)
    }

    private func checkCanClose(_ dates: Range<CivilDate>, in transaction: Transaction) throws {
        guard dates.upperBound.adding(days: -1) <= zone.timestamp(ThisProcess.now).date else {
            throw Refusal("the period runs until \(dates.upperBound), and cannot be closed before its last day")
        }
        if let other = try transaction.closedPeriods().first(where: { $0.dates.overlaps(dates) }) {
            throw Refusal("the period from \(other.dates.lowerBound) to \(other.dates.upperBound) is already closed")
        }
    }

    private func rows(in dates: Range<CivilDate>, perAccount: Bool, interpolating: Bool, _ transaction: Transaction)
        throws -> [UsageRow]
    {
        try transaction.catalog().allSeries.flatMap {
            try UsageReport(transaction: transaction, series: $0, settings: settings)
                .rows(for: [dates], perAccount: perAccount, interpolating: interpolating)
        }
    }
}

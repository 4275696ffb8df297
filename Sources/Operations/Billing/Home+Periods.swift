import ReadoutCore
import Storage

extension Home {
    public func closedPeriods() throws -> [ClosedPeriod] { try database.read { try $0.closedPeriods() } }

    /// Freezes each meter's and each account's figures, and returns the meters'.
    public func closePeriod(_ dates: Range<CivilDate>, interpolating: Bool, by author: Author) throws -> [UsageRow] {
        guard zone.instant(on: dates.upperBound.adding(days: -1)) <= author.instant else {
            throw Refusal("the period runs until \(dates.upperBound), and cannot be closed before its last day")
        }
        return try database.write { transaction in
            if let other = try transaction.closedPeriods().first(where: { $0.dates.overlaps(dates) }) {
                throw Refusal(
                    "the period from \(other.dates.lowerBound) to \(other.dates.upperBound) is already closed")
            }
            func rows(perAccount: Bool) throws -> [UsageRow] {
                var request = UsageRequest(period: dates)
                (request.isPerAccount, request.interpolates) = (perAccount, interpolating)
                return try transaction.catalog().allSeries.flatMap {
                    try UsageReport(transaction: transaction, series: $0, settings: settings).rows(for: request)
                }
            }
            let (meterRows, accountRows) = (try rows(perAccount: false), try rows(perAccount: true))
            try transaction.close(
                dates, isInterpolated: interpolating, meterRows: meterRows, accountRows: accountRows,
                restingOn: (meterRows + accountRows).flatMap(\.recordIDs), by: author)
            return meterRows
        }
    }

    public func reopenPeriod(_ dates: Range<CivilDate>) throws {
        try database.write { transaction in
            guard let period = try transaction.closedPeriods().first(where: { $0.dates == dates }) else {
                throw Refusal("no closed period has these dates; `readout period list` shows them")
            }
            try transaction.reopen(period)
        }
    }

    /// The rows of a closed period for which today's readings and accounts give another figure.
    public func adjustments(of period: ClosedPeriod) throws -> [UsageRow] {
        var request = UsageRequest(period: period.dates)
        request.isPerAccount = true
        return try usage(request).filter(\.hasChangedSinceClosing)
    }
}

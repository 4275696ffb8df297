import Platform
import ReadoutCore
import Storage

extension BillingOperations {
    /// Oldest first.
    public func closedPeriods() throws -> [ClosedPeriod] { try database.read { try $0.closedPeriods() } }

    /// Stores nothing. What closing would freeze unfinished: the rows without a figure or with open flags, and the
    /// accounts that would get no statement.
    public func unfinished(beforeClosing dates: Range<CivilDate>, interpolating: Bool) throws
        -> (rows: [UsageRow], accounts: [StatementOutcome])
    {
        try database.read { transaction in
            try checkCanClose(dates, interpolating: interpolating, in: transaction)
            var lacking: [StatementOutcome] = []
            var billed: Set<String?> = []
            if try !transaction.tariffItems().isEmpty {
                let run = try StatementRun(dates, interpolating: interpolating, settings: settings, in: transaction)
                for name in run.accountNames {
                    guard let outcome = try run.outcome(for: name, in: transaction) else { continue }
                    if outcome.missing == nil {
                        billed.insert(Account.key(outcome.account))
                    } else {
                        lacking.append(outcome)
                    }
                }
            }
            // A statement splits a move by days, where a usage row has no figure.
            let rows = try rows(in: dates, perAccount: true, interpolating: interpolating, transaction).filter { row in
                let lacksFigure = row.usage == nil && !billed.contains(row.account.map(Account.key))
                return row.isInService && (lacksFigure || !row.flags.isEmpty)
            }
            return (rows, lacking)
        }
    }

    /// Freezes each meter's and each account's figures, the prices and the statements. Returns the meters' figures.
    public func closePeriod(_ dates: Range<CivilDate>, interpolating: Bool, by author: Author) throws
        -> (rows: [UsageRow], statementCount: Int)
    {
        try database.write { transaction in
            try checkCanClose(dates, interpolating: interpolating, in: transaction)
            let meterRows = try rows(in: dates, perAccount: false, interpolating: interpolating, transaction)
            let accountRows = try rows(in: dates, perAccount: true, interpolating: interpolating, transaction)
            let prices = try transaction.priceList()
            // It is set up first, so that it takes the period as open.
            let run = try StatementRun(dates, interpolating: interpolating, settings: settings, in: transaction)
            let id = try transaction.close(
                dates, isInterpolated: interpolating, meterRows: meterRows, accountRows: accountRows,
                prices: prices.isEmpty ? nil : prices, restingOn: (meterRows + accountRows).flatMap(\.recordIDs),
                by: author)
            var count = 0
            for name in prices.isEmpty ? [] : run.accountNames {
                guard var statement = try run.outcome(for: name, in: transaction)?.statement else { continue }
                statement.isClosed = true
                try transaction.freeze(statement, periodID: id)
                count += 1
            }
            return (meterRows, count)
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

    private func checkCanClose(_ dates: Range<CivilDate>, interpolating: Bool, in transaction: Transaction) throws {
        if dates.lastDay > zone.timestamp(ThisProcess.now).date {
            let rows = try rows(in: dates, perAccount: false, interpolating: interpolating, transaction).filter(
                \.isInService)
            // A reading from the first half of the period was not taken for its end.
            let unread = rows.filter { $0.usage == nil || -2 * ($0.endDaysOff ?? 0) > dates.dayCount }
            guard !rows.isEmpty, unread.isEmpty else {
                let example = (unread.first?.meter ?? unread.first?.template).map { " (\($0) has not)" } ?? ""
                throw Refusal(
                    "the period runs until \(dates.upperBound), and cannot be closed before its last day unless every "
                        + "meter has been read for its end\(example)")
            }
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

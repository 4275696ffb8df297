import Platform
import ReadoutCore
import Storage

/// Which period is to be closed, and how.
public struct ClosingRequest: Sendable {
    public let dates: Range<CivilDate>
    /// Nil closes every building for which these dates are still open.
    public var building: String?
    /// Closes only this account, with a final statement up to the day on which it moves out.
    public var account: String?
    public var interpolates = false
    /// Closes it even if it is unfinished.
    public var isForced = false

    public init(dates: Range<CivilDate>) { self.dates = dates }
}

/// What a closing froze, or would freeze.
public struct ClosingReport: Sendable {
    /// Each meter's figures.
    public var rows: [UsageRow] = []
    public var statementCount = 0
    /// The rows without a figure or with open flags.
    public var unfinishedRows: [UsageRow] = []
    /// The accounts that get no statement.
    public var unfinishedAccounts: [StatementOutcome] = []
    /// Those of the statements.
    public var warnings: [Phrase] = []
    public var notices = PeriodNotices()
    /// The days of a final statement.
    public var finalDates: Range<CivilDate>?

    /// Nil if nothing is unfinished.
    public var shortfall: Refusal? {
        var lacks: [Phrase] = []
        if !unfinishedRows.isEmpty { lacks.append(Phrase("lack.rows", ["count": unfinishedRows.count])) }
        if !unfinishedAccounts.isEmpty { lacks.append(Phrase("lack.accounts", ["count": unfinishedAccounts.count])) }
        guard !lacks.isEmpty else { return nil }
        return Refusal(
            cause: "unfinished-period",
            ["rows": unfinishedRows.count, "accounts": unfinishedAccounts.count, "lacks": lacks])
    }
}

/// A period was not closed, since it lacks figures or has open flags.
public struct UnfinishedPeriod: Error {
    public let refusal: Refusal
    public let report: ClosingReport
}

extension BillingOperations {
    /// All that is to be frozen for one building, or for one account.
    struct Closing {
        let period: ClosedPeriod
        let corrected: [ClosedPeriod]
        var meterRows: [UsageRow] = []
        var accountRows: [UsageRow] = []
        var statements: [Statement] = []
    }

    /// Oldest first.
    public func closedPeriods() throws -> [ClosedPeriod] { try database.read { try $0.closedPeriods().all } }

    /// Freezes each meter's and each account's figures, and the statements. Throws `UnfinishedPeriod` unless forced.
    ///
    /// It is worked out outside of any long transaction. A fact that changes meanwhile is noted like any later change,
    /// and becomes a correction.
    public func closePeriod(_ request: ClosingRequest, by author: Author) throws -> ClosingReport {
        let (reconciliation, ticket) = try database.write { transaction in
            let reconciliation = try Reconciliation(in: transaction, of: database, settings: settings)
            try transaction.keepPeriodChecks(of: reconciliation.checkedPeriodIDs)
            return (reconciliation, try transaction.closingTicket())
        }
        let facts = reconciliation.facts
        var report = ClosingReport()
        let closings: [Closing]
        if let account = request.account {
            closings = [try prepareFinalStatement(for: account, request, reconciliation, by: author, report: &report)]
        } else {
            closings = try openScopes(for: request, facts).map { scope in
                let period = ClosedPeriod(
                    id: 0, dates: request.dates, scope: scope, isInterpolated: request.interpolates, closedBy: author)
                return try prepare(period, reconciliation, report: &report)
            }
        }
        if let refusal = report.shortfall, !request.isForced {
            throw UnfinishedPeriod(refusal: refusal, report: report)
        }
        try database.write { transaction in
            guard try transaction.closingTicket() == ticket else { throw Refusal(cause: "closing-was-disturbed") }
            for closing in closings { try store(closing, facts, in: transaction) }
            try reconciliation.saveChecks(in: transaction)
            try transaction.voidClosingsUnderWay()
        }
        return report
    }

    /// Forgets the frozen figures of exactly these dates, in this building or in all.
    public func reopenPeriod(_ dates: Range<CivilDate>, building: String?) throws {
        try database.write { transaction in
            let scope = try building.map(transaction.building(named:)) ?? .everything
            let periods = try transaction.closedPeriods().overlapping(dates, in: scope).filter { $0.dates == dates }
            guard !periods.isEmpty else { throw Refusal(cause: "unknown-period") }
            guard building == nil || periods[0].scope == scope else {
                throw Refusal(cause: "closed-with-all-buildings")
            }
            for period in periods { try transaction.reopen(period) }
        }
    }

    /// The rows of a closed period for which today's readings and accounts give another figure.
    public func adjustments(of period: ClosedPeriod) throws -> [UsageRow] {
        var request = UsageRequest(period: period.dates)
        request.isPerAccount = true
        request.scope = period.scope
        return try usage(request).all().filter(\.hasChangedSinceClosing)
    }

    /// The names of those that are billed and closed on their own.
    public func buildings() throws -> [String] {
        let (names, language) = try database.read { (try $0.buildingNames(), try $0.language(settings)) }
        return try language.sorted(names) { [$0] }
    }

    private func openScopes(for request: ClosingRequest, _ facts: BillingFacts) throws -> [BillingScope] {
        let dates = request.dates
        let open = try facts.scopes(building: request.building).filter { facts.closed.period(dates, in: $0) == nil }
        guard !open.isEmpty else { throw Refusal(cause: "already-closed", ["period": dates]) }
        for scope in open {
            try facts.checkFit(of: dates, in: scope, isClosing: true)
            let finals = try facts.finalStatements(overlapping: dates, in: scope)
            if let cut = finals.first(where: { $0.period.clamped(to: dates) != $0.period }) {
                throw Refusal(
                    cause: "cuts-final-statement", ["account": cut.account.name, "period": cut.period])
            }
        }
        return open
    }

    private func prepare(_ period: ClosedPeriod, _ reconciliation: Reconciliation, report: inout ClosingReport) throws
        -> Closing
    {
        let facts = reconciliation.facts
        let run = try StatementRun(
            period.dates, scope: period.scope, interpolating: period.isInterpolated, reconciliation: reconciliation)
        var closing = Closing(period: period, corrected: run.correctable)
        for series in facts.series(in: period.scope) {
            try facts.report(on: series, interpolating: period.isInterpolated) { usage in
                closing.meterRows += try usage.rows(for: [period.dates], perAccount: false)
                let rows = try usage.rows(for: [period.dates], perAccount: true)
                closing.accountRows += rows
                // It may be read only for its costs' dates. If it is needed now, its accounts get no statement.
                let mayLackFigure = series.meter.map(run.current.isOnlyForCosts) == true
                report.unfinishedRows += rows.filter { $0.isUnfinished && !(mayLackFigure && $0.flags.isEmpty) }
            }
        }
        try Refusal.at(period.scope) { try checkIsOver(period.dates, rows: closing.meterRows) }
        if facts.isPriced {
            for earlier in run.correctable { try reconciliation.check(earlier) }
            for name in try run.accountNames() {
                guard let outcome = try run.outcome(for: name) else { continue }
                guard var statement = outcome.statement else {
                    report.unfinishedAccounts.append(outcome)
                    continue
                }
                report.warnings += outcome.warnings
                statement.isClosed = true
                reconciliation.noteBilled(statement, in: period.scope)
                closing.statements.append(statement)
            }
        }
        report.rows += closing.meterRows
        report.statementCount += closing.statements.count
        report.notices.add(try run.notices())
        return closing
    }

    private func store(_ closing: Closing, _ facts: BillingFacts, in transaction: WritingTransaction) throws {
        let id = try transaction.close(
            closing.period, meterRows: closing.meterRows, accountRows: closing.accountRows,
            prices: facts.isPriced ? facts.prices : nil)
        let today = zone.timestamp(closing.period.closedBy.instant).date
        for var statement in closing.statements {
            let serial = try transaction.takeStatementSerial(year: today.year)
            statement.issue = Statement.Issue(serial: serial, date: today, daysToPay: facts.letterhead.daysToPay)
            try transaction.freeze(statement, periodID: id, corrected: closing.corrected)
        }
    }

    func checkIsOver(_ dates: Range<CivilDate>, rows all: [UsageRow]) throws {
        guard dates.lastDay > zone.timestamp(ThisProcess.now).date else { return }
        let rows = all.filter(\.isInService)
        // A reading from the first half of the period was not taken for its end.
        let unread = rows.first { $0.usage == nil || -2 * ($0.endDaysOff ?? 0) > dates.dayCount }
        guard !rows.isEmpty, unread == nil else {
            let name = unread?.meter ?? unread?.template
            throw Refusal(
                cause: name == nil ? "period-not-over" : "period-not-over.unread",
                ["date": dates.upperBound, "meter": name])
        }
    }
}

extension UsageRow {
    var isUnfinished: Bool {
        // A meter that counts nothing never has a figure, and nor has a template that is not in use.
        let isExpected = fieldID != nil && (meter != nil || !start.isEmpty || !end.isEmpty)
        return isInService && (!flags.isEmpty || (isExpected && usage == nil))
    }
}

import ReadoutCore
import Storage

/// Closing one account when it moves out. Later statements for the same days take off what it was billed then.
extension BillingOperations {
    /// Oldest first.
    public func finalStatements() throws -> [(period: ClosedPeriod, statement: Statement)] {
        try database.read { transaction in
            try transaction.finalPeriods().compactMap { period in
                try transaction.finalStatement(of: period).map { (period, $0) }
            }
        }
    }

    /// Discards the account's final statements that overlap these dates.
    public func reopenAccount(_ name: String, in dates: Range<CivilDate>, building: String?) throws {
        try database.write { transaction in
            let scope = try building.map(transaction.building(named:)) ?? .everything
            let periods = try transaction.finalPeriods().filter { period in
                period.accountKey == Account.key(name) && period.dates.overlaps(dates) && period.scope.overlaps(scope)
            }
            guard !periods.isEmpty else { throw Refusal(cause: "no-final-statement", ["account": name]) }
            for period in periods {
                if let round = try transaction.closedPeriods().overlapping(period.dates, in: period.scope).first {
                    throw Refusal(cause: "final-statement-is-enclosed", ["period": round.dates])
                }
                try transaction.reopen(period)
            }
        }
    }

    /// From the request's first day to the account's last.
    func prepareFinalStatement(
        for name: String, _ request: ClosingRequest, _ reconciliation: Reconciliation, by author: Author,
        report: inout ClosingReport
    ) throws -> Closing {
        let facts = reconciliation.facts
        guard facts.isPriced else { throw Refusal(cause: "no-tariffs") }
        let (scope, dates) = try lastDays(of: name, request, reconciliation)
        let key = Account.key(name)
        if let known = facts.finalPeriods(overlapping: dates, in: scope).first(where: { $0.accountKey == key }) {
            throw Refusal(cause: "already-closed", ["period": known.dates])
        }
        try facts.checkFit(of: dates, in: scope, isClosing: true)
        let run = try StatementRun(
            dates, scope: scope, interpolating: request.interpolates, reconciliation: reconciliation)
        var period = ClosedPeriod(
            id: 0, dates: dates, scope: scope, isInterpolated: request.interpolates, closedBy: author)
        period.accountKey = key
        for series in facts.series(in: scope) where series.meter?.periods(ofAccount: key, in: dates).isEmpty == false {
            let rows = try facts.report(on: series, interpolating: request.interpolates) {
                try $0.rows(for: [dates], perAccount: true)
            }
            report.rows += rows.filter { $0.account.map(Account.key) == key }
        }
        try checkIsOver(dates, rows: report.rows)
        for earlier in run.correctable { try reconciliation.check(earlier) }
        let spelling = try run.accountNames().first { Account.key($0) == key }
        let outcome = try spelling.flatMap { try run.outcome(for: $0, isFinal: true) }
        guard var statement = outcome?.statement else {
            throw outcome?.missing ?? Refusal(cause: "nothing-to-bill", ["account": name])
        }
        statement.isClosed = true
        statement.isFinal = true
        reconciliation.noteBilled(statement, in: scope)
        report.statementCount = 1
        report.warnings = outcome?.warnings ?? []
        report.unfinishedRows = report.rows.filter(\.isUnfinished)
        report.finalDates = dates
        return Closing(period: period, corrected: run.correctable, statements: [statement])
    }

    private func lastDays(of name: String, _ request: ClosingRequest, _ reconciliation: Reconciliation) throws
        -> (scope: BillingScope, dates: Range<CivilDate>)
    {
        let occupancy = reconciliation.occupancy
        guard !occupancy.stays(of: name, in: .everything).isEmpty else {
            throw Refusal(cause: "unknown-account", ["account": name])
        }
        var found: [(scope: BillingScope, dates: Range<CivilDate>)] = []
        for scope in try reconciliation.facts.scopes(building: request.building) {
            guard let end = occupancy.leavingDay(of: name, in: scope), request.dates.contains(end.adding(days: -1))
            else { continue }
            found.append((scope, request.dates.lowerBound..<end))
        }
        guard let only = found.first else { throw Refusal(cause: "has-not-left", ["account": name]) }
        guard found.count == 1 else { throw Refusal(needingOneOf: found.compactMap(\.scope.name)) }
        return only
    }
}

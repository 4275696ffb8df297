import ReadoutCore
import Storage

/// The statements of days that are closed. They are never worked out again.
extension StatementRun {
    func frozenOutcome(for name: String, in period: ClosedPeriod) throws -> StatementOutcome? {
        var outcome = StatementOutcome(account: name, building: scope.name)
        outcome.statement = try facts.read { try $0.statement(ofAccount: name, in: period) }
        guard isOwn(outcome.statement, of: name, in: period) else { return nil }
        if outcome.statement != nil { return outcome }
        // It was left out at closing, or a move has been entered since. A later statement may have made up for that.
        guard current.hasAccount(name), try reconciliation.outstanding(of: name, for: period) != nil else { return nil }
        outcome.missing = Refusal(cause: "not-billed-at-closing")
        return outcome
    }

    /// What several closed periods, and the final statements within them, have billed.
    func summedOutcome(for name: String) throws -> StatementOutcome? {
        var outcome = StatementOutcome(account: name, building: scope.name)
        var parts = current.finalStatements(of: name)
        for period in closedParts {
            let statement = try facts.read { try $0.statement(ofAccount: name, in: period) }
            guard isOwn(statement, of: name, in: period) else { continue }
            if let statement { parts.append(statement) }
            if try reconciliation.outstanding(of: name, for: period)?.correction != nil {
                outcome.warnings.append(
                    Phrase("warning.open-correction", ["account": name, "date": period.dates.lowerBound]))
            }
        }
        parts.sort { $0.period.upperBound < $1.period.upperBound }
        guard var sum = Statement(addingUp: parts, over: dates) else { return nil }
        try proposeAdvance(on: &sum)
        outcome.statement = sum
        return outcome
    }

    private func isOwn(_ statement: Statement?, of name: String, in period: ClosedPeriod) -> Bool {
        let meterID = statement?.counters.first?.meterID ?? current.meters(ofAccount: Account.key(name)).first?.id
        return period.scope == scope || carries(meterID)
    }
}

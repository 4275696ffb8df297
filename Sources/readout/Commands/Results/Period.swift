import Operations
import Platform
import ReadoutCore

extension Command {
    static let periodClose = Command(
        name: "period close", summary: "Freeze a period's figures and statements once they are billed",
        details: """
            It first lists the rows that have no figure or still have flags. In a terminal it then asks whether to go \
            on. Afterwards `readout usage` shows the saved figures, and any later change as an adjustment for the \
            next bill. Statements keep their prices, and a change goes on the next one as a correction. The photos behind the figures are never deleted.
            """,
        options: [.periodStart, .periodEnd, .interpolate, .force, .json],
        examples: ["period close --from 2026-01-01 --to 2026-02-01"]
    ) { invocation in
        let (period, home, interpolates) = (
            try invocation.period(), try invocation.home(), invocation.has(.interpolate)
        )
        let (unfinished, unbilled) = try home.billing.unfinished(beforeClosing: period, interpolating: interpolates)
        for row in unfinished {
            let subject = [row.meter ?? row.template, row.field, row.account].compactMap { $0 }.joined(separator: ", ")
            Log.warning("\(subject): \(row.notes.joined(separator: "; "))")
        }
        var missing = MissingFigures()
        for outcome in unbilled { missing.explain(outcome, with: Log.warning) }
        let shortfall = [
            unfinished.isEmpty ? nil : "\(counted(unfinished.count, "row")) without a figure or with open flags",
            unbilled.isEmpty ? nil : "\(counted(unbilled.count, "account")) without a statement",
        ].compactMap { $0 }.joined(separator: ", and ")
        if !shortfall.isEmpty, !invocation.has(.force), Question.canBeAsked {
            try Question.confirm("\(shortfall). Close the period anyway?")
        }
        let (rows, statementCount) = try home.billing.closePeriod(
            period, interpolating: interpolates, by: invocation.author)
        try UsageView(format: invocation.has(.json) ? .json : .table, zone: home.zone).print(rows)
        Log.info("Closed the period from \(period.lowerBound) to \(period.upperBound).")
        if statementCount > 0 { Log.info("Froze \(counted(statementCount, "statement")), with their prices.") }
        if !shortfall.isEmpty { Log.warning("\(shortfall); to undo the closing, run `readout period reopen`") }
    }

    static let periodList = Command(
        name: "period list", summary: "List the closed periods and their adjustments", options: [.json],
        examples: ["period list"]
    ) { invocation in
        let home = try invocation.home()
        let periods = try home.billing.closedPeriods()
        if periods.isEmpty { Log.info("No period is closed; `readout period close --help` tells how.") }
        for period in periods {
            let (adjustments, closedAt) = (
                try home.billing.adjustments(of: period), home.zone.timestamp(period.closedBy.instant)
            )
            if invocation.has(.json) {
                let json: JSON = [
                    "from": period.dates.lowerBound, "to": period.dates.upperBound, "closed_at": closedAt,
                    "closed_by": period.closedBy.name,
                    "interpolated": period.isInterpolated, "adjustments": adjustments,
                ]
                try Output.json([json])
            } else {
                try Output.line(
                    "\(period.dates.lowerBound) to \(period.dates.upperBound): closed on \(closedAt.date) by \(period.closedBy.name), "
                        + counted(adjustments.count, "adjustment"))
                try UsageView(zone: home.zone).print(adjustments)
            }
        }
    }

    static let periodReopen = Command(
        name: "period reopen", summary: "Discard a closed period's saved figures and statements",
        options: [.periodStart, .periodEnd],
        examples: ["period reopen --from 2026-01-01 --to 2026-02-01"]
    ) { invocation in
        let period = try invocation.period()
        try invocation.home().billing.reopenPeriod(period)
        try Output.line("Reopened the period from \(period.lowerBound) to \(period.upperBound).")
    }
}

extension Option {
    fileprivate static let force = Option("force", nil, "Do not ask, even if figures are missing")
}

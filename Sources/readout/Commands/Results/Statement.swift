import Operations
import Platform
import ReadoutCore

extension Command {
    static let statement = Command(
        name: "statement", summary: "Price each account's use, and write its statement",
        details: """
            A move or a change of price splits the period at a reading if there is one, and otherwise by days. An \
            account that lacks a figure or a price gets no statement; the others still get theirs. The sender, the \
            currency and the language are in the settings, under [billing]. Over several closed periods, it adds up \
            what they billed.
            """,
        options: [
            .periodStart, .periodEnd, .onlyAccount, .onlyBuilding, .onlyFinal, .output, .workbook, .interpolate, .json,
        ],
        examples: [
            "statement --from 2026-01-01 --to 2026-04-01 --account 'Flat 12'",
            "statement --from 2026-01-01 --to 2026-04-01 --output statements --xlsx quarter.xlsx",
        ]
    ) { invocation in
        var request = StatementRequest(period: try invocation.period())
        (request.account, request.interpolates) = (invocation.text(.onlyAccount), invocation.has(.interpolate))
        (request.folder, request.workbook) = (invocation.path(.output), invocation.path(.workbook))
        request.building = invocation.text(.onlyBuilding)
        request.isFinal = invocation.has(.onlyFinal)
        let home = try invocation.home()
        var (made, missing, lacksSender) = (0, MissingFigures(), false)
        var shownWarnings: Set<Phrase> = []
        let notices = try home.statements.make(request) { outcome, pdf in
            for warning in outcome.warnings where shownWarnings.insert(warning).inserted { Log.warning("\(warning)") }
            guard let statement = outcome.statement else { return missing.explain(outcome, with: Log.error) }
            if invocation.has(.json) {
                try Output.json([statement.json.merging(["file": pdf?.text])])
            } else if pdf != nil || request.workbook != nil {
                try StatementView(statement).printTotal(file: pdf)
            } else {
                if made > 0 { try Output.line("") }
                try StatementView(statement).print()
            }
            made += 1
            lacksSender = lacksSender || (pdf != nil && statement.issuer.sender == nil)
        }
        notices.texts.forEach(Log.warning)
        if case let strays = try home.billing.unassignedCount(near: request.period), strays > 0 {
            Log.warning(
                "\(counted(strays, "flagged record")) near this period without a known meter; run `readout review`")
        }
        if lacksSender { Log.info("The statements name no sender; set `sender` under [billing] in the settings.") }
        if let workbook = request.workbook { Log.info("Wrote \(workbook.text).") }
        if made + missing.accountCount == 0 { Log.info("No meter is billed to an account in this period.") }
        guard missing.accountCount > 0 else { return }
        throw Refusal(
            cause: "statements-left-out",
            ["made": Phrase("count.statements", ["count": made]), "count": missing.accountCount])
    }
}

extension Option {
    fileprivate static let onlyFinal = Option("final", nil, "Only the final statements of those who have moved out")
    fileprivate static let output = Option("output", "DIR", "Write one PDF for each account into this folder")
}

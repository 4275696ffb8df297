import Operations
import Platform
import ReadoutCore

extension Command {
    private static let howMailIsSent = """
        It first shows who would get what, and asks. In a script it sends nothing without --yes. What was sent is \
        noted, and not sent again without --again. The mail server is in the settings, under [mail].
        """

    static let sendStatements = Command(
        name: "send statements", summary: "Mail each account its closed statement", details: howMailIsSent,
        options: [.periodStart, .periodEnd] + Option.sending,
        examples: ["send statements --from 2026-01-01 --to 2027-01-01"]
    ) { try $0.send(.statements($0.period())) }

    static let sendLinks = Command(
        name: "send links", summary: "Mail each account a link to the page, and ask it to read its meters",
        details: howMailIsSent + " After two weeks, a link counts as that of an earlier round.",
        options: Option.sending, examples: ["send links --building 'Mill Lane 4'"]
    ) { try $0.send(.links) }
}

extension Invocation {
    fileprivate func send(_ content: MailRequest.Content) throws {
        var request = MailRequest(content)
        request.account = text(.onlyAccount)
        request.building = text(.onlyBuilding)
        request.repeats = has(.again)
        let mail = try home().mail
        let plan = try mail.plan(request)
        let readyCount = plan.count { $0.state == .ready }
        let canAsk = Question.canBeAsked && !has(.json)
        let isOnlyShown = readyCount == 0 || has(.dryRun) || !has(.yes) && !canAsk
        if !has(.json) {
            try Table.print(
                ["ACCOUNT", "E-MAIL", "WHAT", "BALANCE", "STATE"], numeric: ["BALANCE"], rows: plan.map(\.cells))
        } else if isOnlyShown {
            try Output.json(plan)
        }
        if plan.contains(where: { $0.state == .unsure }) {
            Log.warning("some mail may or may not have arrived; ask, and send it again with --account NAME --again")
        }
        guard !isOnlyShown else {
            return Log.info(
                readyCount == 0 ? "There is nothing to send." : "Nothing was sent. To send these, add --yes.")
        }
        if !has(.yes) { try Question.confirm("Send \(counted(readyCount, "mail"))?") }
        var sentCount = 0
        for planned in plan {
            let dispatch = try mail.send(planned, by: author)
            if has(.json) { try Output.json([dispatch]) }
            if dispatch.state == .sent { sentCount += 1 }
            if let problem = dispatch.problem {
                Log.error("\(dispatch.account.name): \(dispatch.stateText): \(problem)")
            }
            if dispatch.stopsSending { break }
        }
        guard sentCount == readyCount else {
            throw Refusal(cause: "unsent-mail", ["sent": sentCount, "count": readyCount])
        }
        Log.info("Sent \(counted(sentCount, "mail")).")
    }
}

extension Dispatch {
    fileprivate var cells: [Table.Cell] {
        let what = statement.map {
            "\($0.issue?.number ?? "statement"), \($0.period.lowerBound) to \($0.period.lastDay)"
        }
        return [
            .init(account.name), .init(account.email), .init(what ?? "a link"), .init(statement?.balance.description),
            .init(stateText, state == .ready ? nil : .yellow),
        ]
    }

    fileprivate var stateText: String {
        let day = lastSent.map { " on \($0.date)" } ?? ""
        switch state {
        case .ready: return lastSent == nil ? "to send" : "to send, as once before\(day)"
        case .sent, .sentBefore: return "sent\(day)"
        case .unsure: return "may have been sent\(day)"
        case .noAddress: return "has no e-mail address"
        case .badAddress: return "its e-mail address is not valid"
        case .failed: return "not sent"
        }
    }
}

extension Option {
    fileprivate static let yes = Option("yes", nil, "Send without asking")
    fileprivate static let again = Option("again", nil, "Also send what was sent before, or may have been")
    fileprivate static let sending = [onlyAccount, onlyBuilding, yes, again, dryRun, json]
}

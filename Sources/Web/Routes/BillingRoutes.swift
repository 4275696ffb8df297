import Operations
import ReadoutCore

extension Route {
    /// When a main meter's whole round is missing, every account lacks the same hundreds of readings.
    private static let mostReasonsListed = 5

    static let billing = [
        Route("GET", "/api/statements", openTo: [.account]) { request in
            if let account = request.token.account {
                return Response(json: ["statements": try request.home.statements.issued(to: account).map(\.summary)])
            }
            var rows: [JSON] = []
            let notices = try request.home.statements.make(request.statementRequest()) { outcome, _ in
                let missing = outcome.missing?.reasons ?? []
                let doubts: JSON = [
                    "missing": Array(missing.prefix(mostReasonsListed)),
                    "warnings": outcome.warnings.distinct.map(\.warning),
                    "leaves_on": outcome.leavingDay,
                ]
                let lacking: JSON = ["account": outcome.account, "building": outcome.building, "total": nil]
                rows.append((outcome.statement?.summary ?? lacking).merging(doubts))
            }
            return Response(json: [
                "statements": rows, "warnings": notices.warnings, "unbilled": notices.unbilled,
                "unbilled_costs": notices.unbilledCosts, "flat_warnings": notices.flatWarnings.map(\.warning),
            ])
        },
        Route("GET", "/api/statements.pdf", openTo: [.account]) { request in
            let statement = try request.statement()
            return try Response(download: request.services.inTurn { try request.home.statements.pdf(of: statement) })
        },
        Route("GET", "/api/statements.xlsx") {
            try Response(download: $0.home.statements.workbook($0.statementRequest()))
        },
        Route("GET", "/api/statements.zip") { request in
            try Response(
                download: request.services.inTurn { try request.home.statements.archive(request.statementRequest()) })
        },
        Route("GET", "/api/balances") { request in
            let balances = try request.home.statements.balances(
                in: request.period(), building: request.text("building"), interpolating: request.isTrue("interpolate"))
            let limit = request.home.settings.billing.differencePercent
            return Response(json: ["balances": balances.map { $0.json(warningBeyond: limit) }])
        },
        Route("POST", "/api/estimates") { request in
            let body = try request.json(keys: "on", "meters", "building", "note")
            let day = try body.required("on").parsed { try CivilDate(parsing: $0) }
            let meters = try body["meters"]?.list(count: 1...10000).map { try $0.string() } ?? []
            let (records, failures) = try request.home.billing.estimate(
                on: day, meters: meters, building: body["building"]?.string(), by: request.author(of: body))
            return Response(json: ["records": records, "failures": failures?.reasons ?? []])
        },
        Route("GET", "/api/periods") { request in
            let periods = try request.home.billing.closedPeriods().map { period -> JSON in
                [
                    "from": period.dates.lowerBound, "to": period.dates.upperBound, "closed_by": period.closedBy.name,
                    "closed_at": request.home.zone.timestamp(period.closedBy.instant), "building": period.scope.name,
                    "all_buildings": period.scope == .everything,
                ]
            }
            return Response(json: [
                "periods": periods, "buildings": try request.home.billing.buildings(),
                "finals": try request.home.billing.finalStatements().map(\.statement.summary),
            ])
        },
        Route("POST", "/api/periods") { request in
            var closing = ClosingRequest(dates: try request.period())
            closing.building = request.text("building")
            closing.account = request.text("account")
            closing.interpolates = request.isTrue("interpolate")
            closing.isForced = request.isTrue("force")
            do {
                let report = try request.home.billing.closePeriod(closing, by: request.author)
                let answer: JSON = [
                    "statements": report.statementCount, "warnings": report.notices.allWarnings,
                    "unbilled": report.notices.unbilled, "unbilled_costs": report.notices.unbilledCosts,
                ]
                return Response(json: answer, status: 201)
            } catch let unfinished as UnfinishedPeriod {
                let meters = unfinished.report.unfinishedRows.compactMap { $0.meter ?? $0.template }.distinct
                throw Failure(
                    .objections, Phrase("failure.unfinished", ["problem": unfinished.refusal.phrase]),
                    details: ["meters": meters, "accounts": unfinished.report.unfinishedAccounts.map(\.account)])
            }
        },
        Route("DELETE", "/api/periods") { request in
            if let account = request.text("account") {
                try request.home.billing.reopenAccount(
                    account, in: request.period(), building: request.text("building"))
            } else {
                try request.home.billing.reopenPeriod(request.period(), building: request.text("building"))
            }
            return Response(json: [:])
        },
    ]
}

extension Statement {
    fileprivate var summary: JSON {
        let uses = counters.map {
            ["medium": $0.medium?.rawValue, "field": $0.field, "usage": $0.legs.use, "unit": $0.unit] as JSON
        }
        let bill: JSON = [
            "uses": uses, "account": account.name, "from": period.lowerBound, "to": period.upperBound, "total": total,
            "currency": issuer.currency, "estimated": isEstimated, "closed": isClosed,
            "corrected": lines.contains { $0.kind == .correction }, "building": building, "flats": flats ?? [],
        ]
        let hasPayments: Bool = payments?.isEmpty == false
        let isSum: Bool = parts != nil
        let settlement: JSON = [
            "paid": paid, "balance": balance, "has_payments": hasPayments, "number": issue?.number,
            "due_on": issue?.due, "final": isFinal ?? false, "next_advance": nextAdvance, "is_sum": isSum,
        ]
        return bill.merging(settlement)
    }
}

extension Request {
    fileprivate func statementRequest() throws -> StatementRequest {
        var request = StatementRequest(period: try period())
        (request.account, request.interpolates) = (text("account"), isTrue("interpolate"))
        request.building = text("building")
        request.isFinal = isTrue("final")
        return request
    }

    /// A tenant gets only their own, and only once its period is closed, since until then it may still change.
    fileprivate func statement() throws -> Statement {
        let request = try statementRequest()
        let found: Statement?
        if let own = token.account {
            let isOwn = Account.key(request.account ?? own) == Account.key(own)
            let issued = try home.statements.issued(to: own).filter { statement in
                isOwn && statement.period == request.period && (statement.isFinal == true) == request.isFinal
            }
            found = issued.first { $0.building == request.building } ?? issued.first
        } else {
            guard request.account != nil else { throw Refusal(cause: "needs-account") }
            let outcomes = try home.statements.outcomes(request)
            let outcome = outcomes.first { $0.building == request.building } ?? outcomes.first
            if let missing = outcome?.missing { throw missing }
            found = outcome?.statement
        }
        guard let found else { throw Failure(.notFound, Phrase("failure.unknown-statement")) }
        return found
    }
}

extension Phrase {
    /// As programs get a warning about a bill.
    fileprivate var warning: JSON { (coded ?? [:]).merging(["message": description, "phrase": self]) }
}

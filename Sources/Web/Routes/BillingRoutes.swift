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
            let warnings = try request.home.statements.make(request.statementRequest()) { outcome, _ in
                let missing = outcome.missing?.reasons ?? []
                let doubts: JSON = [
                    "missing": Array(missing.prefix(mostReasonsListed)), "warnings": outcome.warnings.distinct,
                ]
                rows.append((outcome.statement?.summary ?? ["account": outcome.account, "total": nil]).merging(doubts))
            }
            return Response(json: ["statements": rows, "warnings": warnings])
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
                in: request.period(), interpolating: request.isTrue("interpolate"))
            let limit = request.home.settings.billing.differencePercent
            return Response(json: ["balances": balances.map { $0.json(warningBeyond: limit) }])
        },
        Route("POST", "/api/estimates") { request in
            let body = try request.json(keys: "on", "meters", "note")
            let day = try body.required("on").parsed { try CivilDate(parsing: $0) }
            let meters = try body["meters"]?.list(count: 1...10000).map { try $0.string() } ?? []
            let (records, failures) = try request.home.billing.estimate(
                on: day, meters: meters, by: request.author(of: body))
            return Response(json: ["records": records, "failures": failures?.reasons ?? []])
        },
        Route("GET", "/api/periods") { request in
            let periods = try request.home.billing.closedPeriods().map { period -> JSON in
                [
                    "from": period.dates.lowerBound, "to": period.dates.upperBound, "closed_by": period.closedBy.name,
                    "closed_at": request.home.zone.timestamp(period.closedBy.instant),
                ]
            }
            return Response(json: ["periods": periods])
        },
        Route("POST", "/api/periods") { request in
            let (period, interpolates, billing) = (
                try request.period(), request.isTrue("interpolate"), request.home.billing
            )
            if !request.isTrue("force") {
                let (rows, accounts) = try billing.unfinished(beforeClosing: period, interpolating: interpolates)
                guard rows.isEmpty, accounts.isEmpty else {
                    let meters = rows.compactMap { $0.meter ?? $0.template }.distinct
                    throw Failure(
                        .objections, "some figures are missing or still flagged; force=true closes the period anyway",
                        details: ["meters": meters, "accounts": accounts.map(\.account)])
                }
            }
            let closed = try billing.closePeriod(period, interpolating: interpolates, by: request.author)
            return Response(json: ["statements": closed.statementCount], status: 201)
        },
        Route("DELETE", "/api/periods") { request in
            try request.home.billing.reopenPeriod(request.period())
            return Response(json: [:])
        },
    ]
}

extension Statement {
    fileprivate var summary: JSON {
        let uses = counters.map {
            ["medium": $0.medium?.rawValue, "field": $0.field, "usage": $0.legs.use, "unit": $0.unit] as JSON
        }
        return [
            "uses": uses, "account": account.name, "from": period.lowerBound, "to": period.upperBound, "total": total,
            "currency": issuer.currency, "estimated": isEstimated, "closed": isClosed,
            "corrected": lines.contains { $0.kind == .correction },
        ]
    }
}

extension Request {
    fileprivate func statementRequest() throws -> StatementRequest {
        var request = StatementRequest(period: try period())
        (request.account, request.interpolates) = (text("account"), isTrue("interpolate"))
        return request
    }

    /// A tenant gets only their own, and only once its period is closed, since until then it may still change.
    fileprivate func statement() throws -> Statement {
        let request = try statementRequest()
        var found: Statement?
        if let own = token.account {
            let isOwn = Account.key(request.account ?? own) == Account.key(own)
            found = try home.statements.issued(to: own).first { isOwn && $0.period == request.period }
        } else {
            guard request.account != nil else { throw Refusal("account is needed") }
            _ = try home.statements.make(request) { outcome, _ in
                if let missing = outcome.missing { throw missing }
                found = outcome.statement
            }
        }
        guard let found else { throw Failure(.notFound, "there is no such statement") }
        return found
    }
}

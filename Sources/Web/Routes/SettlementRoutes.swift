import Operations
import ReadoutCore

extension Route {
    static let settlement = [
        Route("GET", "/api/costs") { Response(json: ["costs": try $0.home.costs.all(in: $0.text("building"))]) },
        Route("POST", "/api/costs") { request in
            let body = try request.json(keys: "cost", "replaces")
            let old = try body["replaces"].map(CostChoice.init)
            if let cells = try body["cost"]?.texts() {
                let summary = try request.home.imports.setCost(cells, replacing: old)
                return Response(json: ["warnings": summary.warnings.map(\.description), "billed": summary.billed])
            }
            guard let old else { throw Refusal(cause: "needs-cost-or-replaced") }
            return Response(json: ["removed": try request.home.costs.remove(old)])
        },
        Route("GET", "/api/payments") { request in
            Response(json: ["payments": try request.home.payments.all(of: request.text("account"))])
        },
        Route("POST", "/api/payments") { request in
            let body = try request.json(keys: "payment", "replaces")
            let old = try body["replaces"].map(PaymentChoice.init)
            if let cells = try body["payment"]?.texts() {
                return Response(json: [
                    "warnings": try request.home.imports.setPayment(cells, replacing: old).warnings.map(\.description)
                ])
            }
            guard let old else { throw Refusal(cause: "needs-payment-or-replaced") }
            return Response(json: ["removed": try request.home.payments.remove(old)])
        },
        Route("GET", "/api/mail") { Response(json: ["mails": try $0.home.mail.plan($0.mailRequest())]) },
        Route("POST", "/api/mail") { request in
            let wanted = try request.mailRequest()
            // One account at a time, so that no request outlasts a proxy's patience.
            guard wanted.account != nil else { throw Refusal(cause: "needs-account") }
            let mail = request.home.mail
            return Response(json: ["mails": try mail.plan(wanted).map { try mail.send($0, by: request.author) }])
        },
        Route("GET", "/api/months", openTo: [.account]) { request in
            guard let account = request.token.account ?? request.text("account") else {
                throw Refusal(cause: "needs-account")
            }
            let rows = try request.home.billing.monthlyUse(of: account).map { row -> JSON in
                [
                    "meter": row.meter, "field": row.field, "from": row.period.lowerBound, "to": row.period.upperBound,
                    "usage": row.usage, "unit": row.unit,
                ]
            }
            return Response(json: ["months": rows])
        },
    ]
}

extension CostChoice {
    fileprivate init(_ keys: KeyReader) throws {
        self.init(item: try keys.required("item").string())
        building = try keys["building"]?.string()
        firstDay = try keys["from"]?.parsed { try CivilDate(parsing: $0) }
        amount = try keys["amount"]?.decimal()
        invoice = try keys["invoice"]?.string() ?? ""
    }
}

extension PaymentChoice {
    fileprivate init(_ keys: KeyReader) throws {
        let date = try keys.required("date").parsed { try CivilDate(parsing: $0) }
        self.init(account: try keys.required("account").string(), date: date)
        amount = try keys["amount"]?.decimal()
        isMonthly = try keys["monthly"]?.bool()
    }
}

extension Request {
    fileprivate func mailRequest() throws -> MailRequest {
        var request = MailRequest(isTrue("links") ? .links : .statements(try period()))
        request.account = text("account")
        request.building = text("building")
        request.repeats = isTrue("again")
        return request
    }
}

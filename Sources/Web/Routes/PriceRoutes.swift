import Operations
import ReadoutCore

extension Route {
    static let prices = [
        Route("GET", "/api/accounts") { request in
            let all = try request.home.accounts.all(on: request.home.today)
            return Response(json: ["accounts": all.map { $0.json.merging(["meters": $1]) }])
        },
        Route("POST", "/api/accounts") { request in
            let body = try request.json(keys: "account", "details")
            var change = AccountChange(name: try body.required("account").string())
            change.columns = try body.required("details").texts().map(Meter.Column.init)
            try request.home.accounts.edit(change)
            return Response(json: [:])
        },
        Route("POST", "/api/accounts/name") { request in
            let body = try request.json(keys: "account", "name")
            try request.home.accounts.rename(body.required("account").string(), to: body.required("name").string())
            return Response(json: [:])
        },
        Route("GET", "/api/tariffs") { Response(json: ["prices": try $0.home.tariffs.all()]) },
        Route("POST", "/api/tariffs") { request in
            let body = try request.json(keys: "price", "replaces")
            let (cells, old) = (try body["price"]?.texts(), try body["replaces"].map(TariffItem.Key.init))
            if let cells {
                return Response(json: ["warnings": try request.home.imports.setPrice(cells, replacing: old)])
            }
            guard let old else { throw Refusal(cause: "needs-price-or-replaced") }
            try request.home.tariffs.remove(old)
            return Response(json: ["warnings": [String]()])
        },
        Route("GET", "/api/letterhead") { Response(json: try $0.letterhead()) },
        Route("POST", "/api/letterhead") { request in
            let keys = try request.json(
                keys: "sender", "note", "currency", "decimals", "language", "iban", "bic", "payee", "payment_days")
            try request.home.statements.enter(Letterhead(keys))
            return Response(json: try request.letterhead())
        },
    ]
}

extension TariffItem.Key {
    fileprivate init(_ keys: KeyReader) throws {
        self.init(
            tariff: try keys.required("tariff").string(), item: try keys.required("item").string(),
            field: try keys["field"]?.string(), from: try keys["from"]?.parsed { try CivilDate(parsing: $0) })
    }
}

extension Request {
    /// `fixed` names the keys that the settings file gives, and that the page therefore cannot change.
    fileprivate func letterhead() throws -> JSON {
        let stated = home.settings.billing.letterhead.json.withoutNulls
        return try home.statements.letterhead().json.merging(["fixed": Letterhead.keys.filter { stated[$0] != nil }])
    }
}

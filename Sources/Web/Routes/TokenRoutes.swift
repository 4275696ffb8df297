import Imaging
import Operations
import ReadoutCore

extension Route {
    static let tokens = [
        Route("GET", "/api/tokens") { request in
            Response(json: ["tokens": try request.home.tokens.all().map { $0.json(zone: request.home.zone) }])
        },
        Route("POST", "/api/tokens") { request in
            let body = try request.json(keys: "name", "access", "account", "until")
            let (token, secret) = try request.home.tokens.add(
                named: body.required("name").string(), access: body.required("access").choice(),
                account: body["account"]?.string(),
                until: body["until"]?.parsed { try CivilDate(parsing: $0) }, by: request.author)
            let link = request.linkForOthers + "#token=" + secret
            let modules = QRCode.modules(for: link).map { row in String(row.map { $0 ? "1" : "0" }) }
            return Response(
                json: token.json(zone: request.home.zone).merging(["token": secret, "link": link, "qr": modules]),
                status: 201)
        },
        Route("DELETE", "/api/tokens") { request in
            try request.home.tokens.revoke(named: request.text("name") ?? "")
            return Response(json: [:])
        },
    ]
}

extension Request {
    /// The address that the caller uses, unless only this machine can open that.
    fileprivate var linkForOthers: String {
        let own = head.headers["referer"].map { String($0.prefix { $0 != "?" }) }
        let isLocal = own?.contains(/:\/\/(localhost|127\.0\.0\.1|\[::1\])[:\/]/) ?? true
        guard isLocal, let web = home.settings.web, web.port != 0 else {
            return own ?? "http://\(head.headers["host"] ?? "")/"
        }
        return web.link
    }
}

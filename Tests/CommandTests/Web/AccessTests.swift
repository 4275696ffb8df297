import FoundationEssentials
import Platform
import ReadoutCore
import Testing

@testable import Web

@Suite struct AccessTests {
    @Test func everyRouteRefusesAMissingWrongRevokedOrTooWeakToken() throws {
        let server = try ServedSite()
        let weak = try server.site.run("token add camera --upload-only").trimmed
        let revoked = try server.site.run("token add former").trimmed
        try server.site.run("token revoke former")
        var openToUploaders: [String] = []
        for route in Route.all {
            let request = "\(route.method) \(route.path.replacing(/[A-Z]+/, with: "1"))"
            for headers in [[], ["Authorization: Bearer \(revoked)"], ["Cookie: readout=wrong", "X-Readout: page"]] {
                #expect(try server.send(request, headers: headers).status == 401, "\(request) with \(headers)")
            }
            let status = try server.send(request, headers: ["Authorization: Bearer \(weak)"]).status
            if status != 403 { openToUploaders.append(request) }
            let signed = try server.ask(request)
            #expect(![401, 403, 500].contains(signed.status), "\(request): \(signed.text)")
        }
        #expect(
            openToUploaders == [
                "GET /api/session", "POST /api/session", "DELETE /api/session", "GET /api/round", "POST /api/photos",
            ])
    }

    @Test func aTokenIsListedByNameAndStoredOnlyAsAHash() throws {
        let site = try Site()
        let secret = try site.run("token add Jana").trimmed
        try site.run("token add camera --upload-only")
        #expect(try site.refusal("token add jana").contains("already"))
        #expect(try site.refusal("token revoke nobody").contains("token list"))
        #expect(
            try Set(site.json("token list").map { [$0.text("name"), $0.text("access")] }) == [
                ["Jana", "full"], ["camera", "upload"],
            ])
        let stored = try tool("sqlite3", site.home / "readout.db", ".dump")
        #expect(!stored.contains(secret) && stored.contains(Data(secret.utf8).sha256))
    }

    @Test func foreignHostsAndSitesAreRefused() throws {
        let server = try ServedSite(settings: "web.hosts = ['meters.example.org']")
        for header in ["Host: other.example", "Origin: http://other.example", "Sec-Fetch-Site: cross-site"] {
            #expect(try server.ask("GET /api/records", headers: [header]).json.text("code") == "foreign-site")
        }
        #expect(try server.send("GET /", headers: ["Host: other.example"]).status == 403)
        let proxied = ["Host: meters.example.org", "Origin: https://meters.example.org"]
        let cookie = try server.ask("POST /api/session", headers: proxied).header("set-cookie") ?? ""
        #expect(cookie.hasSuffix("HttpOnly; SameSite=Strict; Secure"))
    }

    @Test func theCookieAloneReadsButChangesNothing() throws {
        let server = try ServedSite()
        let cookie = "Cookie: readout=\(server.token)"
        #expect(try server.send("GET /api/records", headers: [cookie]).status == 200)
        #expect(try server.send("POST /api/photos", headers: [cookie], body: Sample.scrap(1)).status == 403)
        #expect(try server.site.records().isEmpty)
    }

    @Test func thePageHasAStrictPolicyAndNoFileIsServedByPath() throws {
        let server = try ServedSite()
        let page = try server.send("GET /")
        #expect(page.text.hasPrefix("<!doctype html>"))
        #expect(page.header("content-security-policy")?.hasPrefix("default-src 'none'; script-src 'self';") == true)
        for path in ["/readout.db", "/../readout.toml", "/archive/", "/api/records/..%2freadout.db/original"] {
            #expect(try server.ask("GET " + path).status == 404, "\(path)")
        }
    }
}

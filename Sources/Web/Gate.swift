import Operations
import ReadoutCore

/// Decides who may ask.
struct Gate {
    static let cookieName = "readout"

    let home: Home
    let settings: Settings.Web

    /// A site that has pointed its own name at this server sends that name.
    func checkHost(_ head: RequestHead) throws {
        let name = Self.hostName(in: head.headers["host"] ?? "")
        guard
            ["localhost", "127.0.0.1", "::1", settings.address].contains(name) || settings.hosts.contains(name)
                || !settings.isLoopback && Settings.Web.isAddress(name)
        else { throw Failure(.foreign, Phrase("failure.unknown-host", ["host": name])) }
    }

    func checkSite(_ head: RequestHead) throws {
        let origin = head.headers["origin"].map { $0.split(separator: "://").last.map(String.init) ?? "" }
        let isOwn = origin.map { $0 == head.headers["host"] || settings.hosts.contains(Self.hostName(in: $0)) } ?? true
        guard isOwn, !["cross-site", "same-site"].contains(head.headers["sec-fetch-site"]) else {
            throw Failure(.foreign, Phrase("failure.other-site"))
        }
    }

    func token(of head: RequestHead, for route: Route) throws -> AccessToken {
        guard let secret = Self.secret(in: head), let token = try home.tokens.token(secret: secret) else {
            throw Failure(.unauthorized, Phrase("failure.needs-token"))
        }
        // A browser adds the cookie by itself, but only this page's script can add a header.
        guard head.isReadOnly || head.headers["authorization"] != nil || head.headers["x-readout"] != nil else {
            throw Failure(.foreign, Phrase("failure.needs-header"))
        }
        guard token.access == .full || route.guests.contains(token.access) else {
            throw Failure(
                .forbidden,
                Phrase(token.access == .upload ? "failure.upload-only" : "failure.tenant-only", ["name": token.name]))
        }
        return token
    }

    static func secret(in head: RequestHead) -> String? {
        guard let words = head.headers["authorization"]?.split(separator: " ") else { return head.cookies[cookieName] }
        return words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : nil
    }

    private static func hostName(in authority: String) -> String {
        let name =
            authority.hasPrefix("[") ? authority.dropFirst().prefix { $0 != "]" } : authority.prefix { $0 != ":" }
        return name.lowercased()
    }
}

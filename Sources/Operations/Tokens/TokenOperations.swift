import FoundationEssentials
import Platform
import ReadoutCore
import Storage

/// The keys to the page and its routes.
public struct TokenOperations: Area {
    let store: Store

    /// A tenant's link that is given no end lasts this long, so that none outlives its tenant for ever.
    private static let daysOfTenantLink = 365

    /// The secret cannot be had again. `account` goes with `Access.account`.
    public func add(
        named name: String, access: AccessToken.Access, account: String? = nil, until lastDay: CivilDate? = nil,
        by author: Author
    ) throws -> (token: AccessToken, secret: String) {
        let today = zone.timestamp(author.instant).date
        guard (access == .account) == (account != nil) else {
            throw Refusal(cause: "token-needs-account")
        }
        guard lastDay ?? today >= today else { throw Refusal(cause: "last-day-has-passed") }
        var token = AccessToken(name: name, access: access, createdAt: author.instant, createdBy: author.name)
        token.lastDay = lastDay ?? account.map { _ in today.adding(days: Self.daysOfTenantLink) }
        guard (1...64).contains(name.count), name == name.printable, name == name.trimmed else {
            throw Refusal(cause: "wrong-token-name", ["name": name])
        }
        // 160 random bits cannot be guessed, so a fast hash protects them well enough.
        let secret = (0..<20).map { _ in String(UInt8.random(in: 0...255), radix: 16).padded(to: 2, with: "0") }
            .joined()
        try database.write { transaction in
            if let known = try transaction.token(named: name) {
                throw Refusal(cause: "token-exists", ["name": known.name])
            }
            token.account = try account.map { wanted in
                let names = try transaction.tenantNames()
                guard let known = names.first(where: { Account.key($0) == Account.key(wanted) }) else {
                    throw Refusal(cause: "unknown-account", ["account": wanted])
                }
                return known
            }
            try transaction.add(token, sha256: Data(secret.utf8).sha256)
        }
        return (token, secret)
    }

    /// It opens nothing from now on. Refuses a name that no token has, in any case.
    public func revoke(named name: String) throws {
        try database.write { transaction in
            guard let known = try transaction.token(named: name) else {
                throw Refusal(cause: "unknown-token", ["name": name])
            }
            try transaction.removeToken(named: known.name)
        }
    }

    /// In the order of their names.
    public func all() throws -> [AccessToken] { try database.read { try $0.tokens() } }

    /// Nil for a secret that is unknown, revoked or past its last day.
    public func token(secret: String) throws -> AccessToken? {
        let today = zone.timestamp(ThisProcess.now).date
        let token = try database.read { try $0.token(sha256: Data(secret.utf8).sha256) }
        return token?.lastDay ?? today >= today ? token : nil
    }
}

extension Transaction {
    fileprivate func token(named name: String) throws -> AccessToken? {
        try tokens().first { $0.name.lowercased() == name.lowercased() }
    }
}

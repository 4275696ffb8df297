import FoundationEssentials
import Platform
import ReadoutCore
import Storage

/// The keys to the page and its routes.
public struct TokenOperations: Area {
    let store: Store

    /// Returns the secret, which cannot be had again.
    public func add(named name: String, access: AccessToken.Access, by author: Author) throws -> String {
        guard (1...64).contains(name.count), name == name.printable, name == name.trimmed else {
            throw Refusal("the name \(name.quoted) must have 1 to 64 plain characters")
        }
        // 160 random bits cannot be guessed, so a fast hash protects them well enough.
        let secret = (0..<20).map { _ in String(UInt8.random(in: 0...255), radix: 16).padded(to: 2, with: "0") }
            .joined()
        try database.write { transaction in
            if let known = try transaction.token(named: name) {
                throw Refusal("there is a token \(known.name.quoted) already; revoke it first, or choose another name")
            }
            let token = AccessToken(name: name, access: access, createdAt: author.instant, createdBy: author.name)
            try transaction.add(token, sha256: Data(secret.utf8).sha256)
        }
        return secret
    }

    /// It opens nothing from now on. Refuses a name that no token has, in any case.
    public func revoke(named name: String) throws {
        try database.write { transaction in
            guard let known = try transaction.token(named: name) else {
                throw Refusal(.unknownToken(name))
            }
            try transaction.removeToken(named: known.name)
        }
    }

    /// In the order of their names.
    public func all() throws -> [AccessToken] { try database.read { try $0.tokens() } }

    /// Nil for a secret that is unknown or revoked.
    public func token(secret: String) throws -> AccessToken? {
        try database.read { try $0.token(sha256: Data(secret.utf8).sha256) }
    }
}

extension Transaction {
    fileprivate func token(named name: String) throws -> AccessToken? {
        try tokens().first { $0.name.lowercased() == name.lowercased() }
    }
}

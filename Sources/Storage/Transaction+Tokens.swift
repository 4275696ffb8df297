import ReadoutCore

extension AccessToken {
    fileprivate static let columns = "name, access, created_at, created_by, account, last_day"

    fileprivate init(_ row: Row) throws {
        self.init(
            name: row.text("name"), access: try row.code("access"), createdAt: row.instant("created_at"),
            createdBy: row.text("created_by"))
        account = row.optionalText("account")
        lastDay = row.optionalDay("last_day")
    }
}

extension Transaction {
    /// In the order of their names.
    public func tokens() throws -> [AccessToken] {
        try all("SELECT \(AccessToken.columns) FROM tokens ORDER BY name", read: AccessToken.init)
    }

    /// By the hash of its secret.
    public func token(sha256: String) throws -> AccessToken? {
        try all("SELECT \(AccessToken.columns) FROM tokens WHERE sha256 = ?", sha256, read: AccessToken.init).first
    }
}

extension WritingTransaction {
    /// `sha256` is the hash of its secret.
    public func add(_ token: AccessToken, sha256: String) throws {
        try run(
            "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?)", token.name, token.access.rawValue, token.createdAt,
            token.createdBy, sha256, token.account, token.lastDay?.number)
    }

    /// For when an account is renamed.
    public func setAccount(_ account: String, ofTokenNamed name: String) throws {
        try run("UPDATE tokens SET account = ? WHERE name = ?", account, name)
    }

    /// Returns the names of those that it has removed.
    public func removeTokens(except hashes: Set<String>) throws -> [String] {
        let names = try all("SELECT name, sha256 FROM tokens ORDER BY name") { row in
            hashes.contains(row.text("sha256")) ? nil : row.text("name")
        }.compactMap { $0 }
        try names.forEach(removeToken)
        return names
    }

    public func removeToken(named name: String) throws { try run("DELETE FROM tokens WHERE name = ?", name) }
}

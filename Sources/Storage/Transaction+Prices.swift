import ReadoutCore

/// Tariffs, and the details of accounts.
extension Transaction {
    /// In the order in which they were first imported.
    public func tariffItems() throws -> [TariffItem] {
        try all("SELECT item FROM tariff_items ORDER BY id") { try $0.decoded("item") }
    }

    /// Only those that have been given details.
    public func accounts() throws -> [Account] { try all("SELECT details FROM accounts") { try $0.decoded("details") } }

    /// Nil unless it has been given details.
    public func account(named name: String) throws -> Account? {
        try all("SELECT details FROM accounts WHERE key = ?", Account.key(name)) {
            try $0.decoded("details") as Account
        }.first
    }
}

extension WritingTransaction {
    /// Replaces all of them.
    public func setTariffItems(_ items: [TariffItem]) throws {
        let old = Dictionary(grouping: try tariffItems(), by: \.key)
        let new = Dictionary(grouping: items, by: \.key)
        for key in Set(old.keys).union(new.keys) where old[key] != new[key] {
            try noteChangedTerms(from: (old[key] ?? new[key])?.first?.from ?? .earliest)
        }
        try run("DELETE FROM tariff_items")
        for item in items { try run("INSERT INTO tariff_items VALUES (NULL, ?)", encoded(item)) }
    }

    /// Adds it, or replaces its details.
    public func save(_ account: Account) throws {
        try run("INSERT OR REPLACE INTO accounts VALUES (?, ?)", Account.key(account.name), encoded(account))
    }

    /// Forgets its details. Meters and closed statements keep its name.
    public func removeAccount(named name: String) throws {
        try run("DELETE FROM accounts WHERE key = ?", Account.key(name))
    }
}

import ReadoutCore

/// Shared costs and advances.
extension Transaction {
    /// In the order in which they were first entered.
    public func costs() throws -> [Cost] {
        try all("SELECT cost FROM costs ORDER BY id") { try $0.decoded("cost") }
    }

    public func hasCosts() throws -> Bool { try integer("SELECT id FROM costs LIMIT 1") != nil }

    /// Oldest first.
    public func payments() throws -> [Payment] {
        try all("SELECT account, day, amount, building, monthly FROM payments ORDER BY day, id") { row in
            var payment = Payment(
                account: row.text("account"), date: row.day("day"), amount: try row.amount("amount"))
            payment.building = row.optionalText("building")
            payment.isMonthly = row.bool("monthly")
            return payment
        }
    }

    /// The payments on closed statements, by `Account.key`.
    public func credits() throws -> [String: [Credit]] {
        let rows: [(String, [Credit])] = try all("SELECT account_key, day, amount, building FROM credits") { row in
            let credit = Credit(
                date: row.day("day"), amount: try row.amount("amount"),
                building: row.optionalText("building"))
            return (row.text("account_key"), [credit])
        }
        return Dictionary(rows, uniquingKeysWith: +)
    }
}

extension WritingTransaction {
    /// Replaces all of them.
    public func setCosts(_ costs: [Cost]) throws {
        let changed = Set(try self.costs()).symmetricDifference(costs)
        if let day = changed.map(\.period.lowerBound).min() { try noteChangedTerms(from: day) }
        try run("DELETE FROM costs")
        for cost in costs { try run("INSERT INTO costs VALUES (NULL, ?)", encoded(cost)) }
    }

    /// Replaces all of them. They change no period's cost, so nothing needs to be priced again.
    public func setPayments(_ payments: [Payment]) throws {
        try run("DELETE FROM payments")
        for payment in payments {
            try run(
                "INSERT INTO payments VALUES (NULL, ?, ?, ?, ?, ?)", payment.account, payment.date.number,
                payment.amount, payment.building, payment.isMonthly)
        }
    }

    /// Takes a building's closed periods, costs and payments along to its new name.
    public func moveBooks(of old: BillingScope, to new: BillingScope) throws {
        for period in try closedPeriods().all + finalPeriods() where period.scope == old { try move(period, to: new) }
        var costs = try costs()
        for index in costs.indices where costs[index].scope == old { costs[index].building = new.name }
        try setCosts(costs)
        for table in ["payments", "credits"] {
            let names = try all("SELECT DISTINCT building FROM \(table) WHERE building IS NOT NULL") {
                $0.text("building")
            }
            for name in names where old == .building(name) {
                try run("UPDATE \(table) SET building = ? WHERE building = ?", new.name, name)
            }
        }
    }
}

extension Row {
    fileprivate func amount(_ column: StaticString) throws -> ExactDecimal {
        guard let amount = decimal(column) else { throw DatabaseError(message: "it holds a payment that is no number") }
        return amount
    }
}

import ReadoutCore

/// A closed period is priced again only when a fact that bears on it has changed. These keep track of that.
extension Transaction {
    fileprivate static let closingKey = "closing"

    /// By the period's id. Only those that were checked under these conditions.
    public func periodChecks(under conditions: String) throws -> [Int: [Outstanding]] {
        let checks = try all("SELECT period_id, outstanding FROM period_checks WHERE conditions = ?", conditions) {
            row in (row.integer("period_id"), try row.decoded("outstanding") as [Outstanding])
        }
        return Dictionary(uniqueKeysWithValues: checks)
    }

    /// Since the last closing: each meter whose records have changed, with the time of the earliest of them.
    public func changedReadings() throws -> [(meterID: MeterID, earliest: Instant)] {
        try all("SELECT meter_id, earliest FROM changed_readings") {
            ($0.id("meter_id"), $0.instant("earliest"))
        }
    }

    /// Since the last closing: the first day for which a meter's terms or a price have changed.
    public func firstDayOfChangedTerms() throws -> CivilDate? {
        try integer("SELECT min(first_day) FROM changed_terms").map(CivilDate.init(number:))
    }

    /// A closing is worked out in many short transactions. It is stored only if this is still what it was at the first.
    public func closingTicket() throws -> Int { try state(Self.closingKey) ?? 0 }
}

extension WritingTransaction {
    public func noteChangedTerms(from day: CivilDate) throws {
        try run("INSERT OR IGNORE INTO changed_terms VALUES (?)", day.number)
    }

    /// Forgets all checks but these, which the changes since the last closing have left as they were, and the changes.
    public func keepPeriodChecks(of periodIDs: [Int]) throws {
        try run("DELETE FROM period_checks WHERE period_id NOT IN (SELECT value FROM json_each(?))", encoded(periodIDs))
        try run("DELETE FROM changed_readings")
        try run("DELETE FROM changed_terms")
        try voidClosingsUnderWay()
    }

    public func setPeriodCheck(_ outstanding: [Outstanding], periodID: Int, under conditions: String) throws {
        try run("INSERT OR REPLACE INTO period_checks VALUES (?, ?, ?)", periodID, conditions, encoded(outstanding))
    }

    /// See `closingTicket`.
    public func voidClosingsUnderWay() throws { try setState(Self.closingKey, to: closingTicket() + 1) }
}

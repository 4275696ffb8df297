/// The moves of a flat or a meter, oldest first. Each lasts until the next.
extension [Tenancy] {
    /// Nil while nobody is billed.
    public func account(on date: CivilDate) -> String? { last { $0.since ?? date <= date }?.account }

    /// In place of any on its day.
    public mutating func set(_ tenancy: Tenancy) {
        removeAll { $0.since == tenancy.since }
        append(tenancy)
        sort { $0.since ?? .earliest < $1.since ?? .earliest }
    }

    /// Nobody moves in twice in a row, so naming the tenant of the move before or after this day corrects that move's
    /// date. Returns the date that it had.
    @discardableResult
    public mutating func move(to account: String?, on day: CivilDate) throws -> CivilDate? {
        let move = Tenancy(account: account, since: day)
        var corrected: CivilDate?
        if !contains(where: { $0.since == day }) {
            let before = last { $0.since ?? .earliest < day }
            let after = first { $0.since ?? .earliest > day }
            let same = [before, after].compactMap { $0 }.filter { $0.isOfAccount(account) }
            corrected = same.compactMap(\.since).first
            if corrected == nil, let account, !same.isEmpty {
                throw Refusal(cause: "already-tenant", ["account": account, "date": day])
            }
        }
        if let corrected { removeAll { $0.since == corrected } }
        set(move)
        return corrected
    }

    var namesAnAccount: Bool { contains { $0.account != nil } }

    /// All that these say of tenants, the others say too. A tenant with no date may be any of theirs.
    func agree(with others: [Tenancy]) -> Bool {
        allSatisfy { tenancy in
            guard let day = tenancy.since else {
                return tenancy.account == nil || others.contains { $0.isOfAccount(tenancy.account) }
            }
            return tenancy.isOfAccount(others.account(on: day))
        }
    }

    /// Each of these moves is among the others, on its own day.
    func arePart(of others: [Tenancy]) -> Bool {
        allSatisfy { tenancy in others.contains { $0.since == tenancy.since && $0.isOfAccount(tenancy.account) } }
    }
}

extension Tenancy {
    public func isOfAccount(_ name: String?) -> Bool { account.map(Account.key) == name.map(Account.key) }
}

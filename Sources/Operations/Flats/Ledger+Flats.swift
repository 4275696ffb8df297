import ReadoutCore
import Storage

extension Ledger {
    /// For meters that are about to be stored. Stores what they say of their flats, and returns them with their flats'
    /// tenants, followed by the other meters that must be stored with them.
    func keepFlatsInStep(_ meters: [Meter]) throws -> [Meter] {
        let register = try catalog().register
        let concernsFlats = meters.contains { meter in
            meter.terms.building != nil || meter.flatKey != nil || register.meter(id: meter.id)?.flatKey != nil
        }
        guard concernsFlats else { return meters }
        let before = try transaction.flats()
        var flats = before
        let all = try flats.take(meters, register: register)
        try store(flats, replacing: before)
        return all
    }

    /// Stores these flats in place of all others, and gives their meters their tenants.
    func save(_ flats: Flats) throws {
        try store(flats, replacing: transaction.flats())
        let meters = try catalog().register.meters
        _ = try save(meters.filter { flats.following($0) != $0 }.map(flats.following))
    }

    /// Two people of one name would get one statement, one address and one link, so a person must say that it is one.
    private func store(_ flats: Flats, replacing before: Flats) throws {
        var problems = Problems()
        for (name, titles) in flats.accountsOfSeveralFlats(since: before)
        where try transaction.account(named: name)?.hasSeveralFlats != true {
            problems.add(Refusal(cause: "tenant-of-other-flat", ["account": name, "flats": titles]))
        }
        try problems.refuseIfAny()
        try transaction.save(flats, replacing: before)
    }
}

extension Transaction {
    /// All that a meter or a flat names, in any spelling.
    func tenantNames() throws -> [String] {
        let tenancies = try catalog().register.meters.flatMap(\.tenancies) + flats().all.flatMap(\.tenancies)
        return tenancies.compactMap(\.account)
    }
}

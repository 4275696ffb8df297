import ReadoutCore
import Storage

/// Keeps a change that was meant for the future, or only for a spelling, from billing closed periods again.
extension Ledger {
    func wasRead(_ meter: Meter, inOneOf periods: [ClosedPeriod]) throws -> Bool {
        guard let end = periods.filter({ $0.scope.covers(meter) }).map(\.dates.upperBound).max(),
            let first = try transaction.timeOfFirstRecord(of: meter.id)
        else { return false }
        return try first < catalog().zone.instant(on: end)
    }

    /// A new price typed over one that has no day would change what every closed period cost.
    func checkClosedPast(ofUndated prices: [TariffItem], stored: [TariffItem]) throws {
        let periods = try repricedPeriods()
        guard !prices.isEmpty, !periods.isEmpty else { return }
        let billed = try catalog().register.meters.filter { try wasRead($0, inOneOf: periods) }
        let inUse = Set(billed.flatMap(\.terms.tariffs).map { $0.name.lowercased() })
        let used = inUse.intersection(stored.map { $0.tariff.lowercased() })
        let storedByKey = Dictionary(stored.map { ($0.key, $0) }) { first, _ in first }
        var problems = Problems()
        for price in prices where used.contains(price.tariff.lowercased()) {
            if let old = storedByKey[price.key],
                (old.price, old.basis, old.tax) == (price.price, price.basis, price.tax)
            {
                continue
            }
            problems.add(Refusal(cause: "needs-date-of-price", ["tariff": price.tariff, "item": price.name]))
        }
        try problems.refuseIfAny()
    }

    func checkClosedPast(from old: Meter, to new: Meter, by details: MeterChange) throws {
        if old.terms.tariffs != new.terms.tariffs, details.texts[.tariffFrom]?.nonBlank == nil {
            let tariffs = Set(try transaction.tariffItems().map { $0.tariff.lowercased() })
            let wasPriced = old.terms.tariffs.contains { tariffs.contains($0.name.lowercased()) }
            if wasPriced, try wasRead(old, inOneOf: repricedPeriods()) {
                throw Refusal(cause: "needs-date-of-tariff", ["meter": old.code])
            }
        }
        for tenancy in new.tenancies {
            try transaction.checkIsNoRenaming(
                from: old.tenancies.first { $0.since == tenancy.since }, to: tenancy.account)
        }
        let getsFirstTenant = old.tenancies.isEmpty && new.tenancies.contains { $0.account != nil }
        guard getsFirstTenant, details.texts[.accountFrom]?.nonBlank == nil else { return }
        if try wasRead(old, inOneOf: transaction.closedPeriods().all) {
            throw Refusal(cause: "needs-date-of-move", ["meter": old.code])
        }
    }

    /// The closed periods that follow today's prices.
    private func repricedPeriods() throws -> [ClosedPeriod] {
        try transaction.closedPeriods().all.filter { $0.isPriced && !$0.keepsPrices }
    }
}

extension Transaction {
    /// A name that nobody has, put in place of one that was billed, is more likely a mended spelling than another tenant.
    func checkIsNoRenaming(from old: Tenancy?, to name: String?) throws {
        guard let old, let oldName = old.account, let name, !old.isOfAccount(name) else { return }
        let isKnown = try tenantNames().contains { Account.key($0) == Account.key(name) }
        guard !isKnown, try hasStatements(ofAccount: oldName) else { return }
        throw Refusal(cause: "billed-under-old-name", ["old": oldName, "new": name])
    }
}

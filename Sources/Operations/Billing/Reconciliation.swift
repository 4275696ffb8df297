import ReadoutCore
import Storage

/// What each closed period costs by today's facts, less what was billed for it.
///
/// Pricing every closed period again would take longer each year. So each closing stores what it found, and a period
/// is priced again only once a reading, a meter, a price or a cost that bears on it has changed.
final class Reconciliation {
    /// Raise it with any change to how periods are priced. All closed ones are then priced again.
    private static let rulesVersion = 2

    let facts: BillingFacts
    /// Besides the facts, a stored check holds only while these stay the same.
    let conditions: String
    /// By the period's id, and then by `Account.key`. Only for periods of which all accounts are known.
    private var checks: [Int: [String: Outstanding]] = [:]
    /// The ids of the periods whose check is not stored as it is here.
    private var unsaved: Set<Int> = []
    private var pricedPeriods: [Int: PricedPeriod] = [:]
    /// By `Account.key`.
    private var orphans: [String: [OrphanedCorrection]]
    private var knownAdvances: Advances?

    private(set) lazy var occupancy = Occupancy(flats: facts.flats, meters: facts.catalog.register.meters)

    /// See `BillingFacts.init` for the first two.
    init(in transaction: Transaction, of database: Database?, settings: Settings) throws {
        facts = try BillingFacts(in: transaction, of: database, settings: settings)
        let terms: [Int] = [
            Self.rulesVersion, settings.usageWindowDays, settings.changeWindowDays, facts.letterhead.issuer.decimals,
        ]
        conditions = "\(terms) \(settings.zone)"
        orphans = Dictionary(grouping: try transaction.orphanedCorrections(), by: \.accountKey)
        let stored = try transaction.periodChecks(under: conditions)
        guard !stored.isEmpty else { return }
        let changedFrom = try firstChangedInstant(in: transaction)
        for period in facts.closed.all where settings.zone.instant(on: period.dates.upperBound) < changedFrom {
            checks[period.id] = stored[period.id].map(Self.byAccount)
        }
    }

    var checkedPeriodIDs: [Int] { checks.keys.sorted() }

    func advances() throws -> Advances {
        if let knownAdvances { return knownAdvances }
        let (payments, credits) = try facts.read { (try $0.payments(), try $0.credits()) }
        let advances = Advances(payments, credited: credits, occupancy: occupancy)
        knownAdvances = advances
        return advances
    }

    /// Those with which something may be open.
    func accountNames(for period: ClosedPeriod) throws -> [String] {
        if let known = checks[period.id] { return known.values.map(\.account) }
        let billed = try facts.read { try $0.accountNames(billedIn: period) + $0.accountNames(correctedFor: period) }
        return try (priced(period).accountNames + billed).distinctAccounts
    }

    func outstanding(of name: String, for period: ClosedPeriod) throws -> Outstanding? {
        if let known = checks[period.id] { return known[Account.key(name)] }
        let pricing = try facts.pricing(of: Account(name: name), in: priced(period), interpolating: false)
        return Outstanding(pricing, less: try facts.read { try $0.billed(toAccount: name, for: period) })
    }

    /// Of all accounts.
    @discardableResult
    func check(_ period: ClosedPeriod) throws -> [Outstanding] {
        if checks[period.id] == nil {
            let found = try accountNames(for: period).compactMap { try outstanding(of: $0, for: period) }
            checks[period.id] = Self.byAccount(found)
            pricedPeriods[period.id] = nil
            unsaved.insert(period.id)
        }
        return (checks[period.id] ?? [:]).sorted { $0.key < $1.key }.map(\.value)
    }

    /// The lines that take back this account's corrections for reopened periods, which a statement of `dates` bills
    /// again, or which another closed period has billed again.
    func reversals(ofAccountKey key: String, on dates: Range<CivilDate>, in scope: BillingScope) -> [StatementLine] {
        let all = orphans[key] ?? []
        let periods = all.filter { $0.scope.overlaps(scope) }.map(\.line.period).distinct
        return periods.compactMap { reopened in
            guard reopened.overlaps(dates) || !facts.closed.overlapping(reopened, in: scope).isEmpty else { return nil }
            let billed = Billed(statement: nil, corrections: all.map(\.line).filter { $0.period == reopened })
            return billed.reversal(of: reopened, issuer: facts.letterhead.issuer)
        }
    }

    var keysOfAccountsWithOrphans: [String] { orphans.keys.sorted() }

    /// For a statement that is about to be frozen: its corrections are no longer open.
    func noteBilled(_ statement: Statement, in scope: BillingScope) {
        let key = Account.key(statement.account.name)
        for line in statement.lines where line.kind == .correction {
            if line.reckoning?.isReversal == true {
                orphans[key]?.removeAll { $0.line.period == line.period }
            } else if let period = facts.closed.period(line.period, in: scope) {
                checks[period.id]?[key] = nil
                unsaved.insert(period.id)
            }
        }
    }

    func saveChecks(in transaction: WritingTransaction) throws {
        for id in unsaved {
            guard let check = checks[id] else { continue }
            try transaction.setPeriodCheck(Array(check.values), periodID: id, under: conditions)
        }
    }

    private func priced(_ period: ClosedPeriod) throws -> PricedPeriod {
        let priced = try pricedPeriods[period.id] ?? facts.priced(period.dates, in: period.scope)
        pricedPeriods[period.id] = priced
        return priced
    }

    /// No boundary before this has moved, and no earlier day costs anything else, since the last closing.
    private func firstChangedInstant(in transaction: Transaction) throws -> Instant {
        let settings = facts.settings
        // A move or a first reading also bears on the boundaries from which it can be reached.
        let reach = (settings.usageWindowDays + settings.changeWindowDays + StoredEstimate.daysOfRound) * Seconds.day
        var starts: [Instant] = []
        if let day = try transaction.firstDayOfChangedTerms() { starts.append(settings.zone.instant(on: day) - reach) }
        for (meterID, earliest) in try transaction.changedReadings() {
            guard let meter = facts.catalog.register.meter(id: meterID) else { continue }
            let series = facts.catalog.series(of: meter)
            if let previous = try previousReading(of: series, before: earliest, in: transaction) {
                // A reading bears on nothing before the one that it follows, but for an estimate that gives way to it.
                starts.append(previous - (StoredEstimate.daysOfRound + 1) * Seconds.day)
            } else if meter.wasAddedLater, let day = meter.addedOn {
                starts.append(min(settings.zone.instant(on: day), earliest) - reach)
            } else {
                // A meter of the first list is missed in every period until it is first read.
                starts.append(.distantPast)
            }
        }
        guard let start = starts.min() else { return .distantFuture }
        // A change on one of a cost's days moves the shares of all its days.
        let costs = facts.costs.all.map(\.period).filter { settings.zone.instant(on: $0.upperBound) >= start }
        return costs.reduce(start) { min($0, settings.zone.instant(on: $1.lowerBound)) }
    }

    /// The earliest among the counters that were ever read. Nil if one of those was not read before this instant.
    private func previousReading(of series: Series, before instant: Instant, in transaction: Transaction) throws
        -> Instant?
    {
        var previous: [Instant] = []
        for counter in series.counters {
            let keys = series.stretches(of: counter, in: facts.catalog).map {
                CounterKey(owner: $0.owner, fieldID: $0.field.id)
            }
            if let last = try keys.compactMap({ try transaction.billableInstant(of: $0, before: instant) }).max() {
                previous.append(last)
            } else if try keys.contains(where: { try transaction.billableInstant(of: $0, after: .distantPast) != nil })
            {
                return nil
            }
        }
        // A meter without counters, such as a thermometer, bears on no bill.
        return series.counters.isEmpty ? .distantFuture : previous.min()
    }

    private static func byAccount(_ all: [Outstanding]) -> [String: Outstanding] {
        Dictionary(all.map { (Account.key($0.account), $0) }) { first, _ in first }
    }
}

extension [String] {
    /// The first spelling of each account, in the order of their names.
    var distinctAccounts: [String] {
        let byKey = Dictionary(map { (Account.key($0), $0) }) { first, _ in first }
        return byKey.sorted { $0.key < $1.key }.map(\.value)
    }
}

/// A closed period that costs an account something else than it was billed.
struct ClosedCost: Hashable {
    let account: String
    let period: Range<CivilDate>
    let building: String?
    /// Both are nil if the period cannot be priced today.
    let billed: ExactDecimal?
    let now: ExactDecimal?
}

extension Transaction {
    /// By the facts as this transaction has them, so it shows what a change that is being rehearsed would do.
    func closedCosts(settings: Settings) throws -> [ClosedCost] {
        let reconciliation = try Reconciliation(in: self, of: nil, settings: settings)
        return try reconciliation.facts.closed.all.filter(\.isPriced).flatMap { period in
            try reconciliation.check(period).map { open in
                ClosedCost(
                    account: open.account, period: period.dates, building: period.scope.name,
                    billed: open.correction?.reckoning?.billed, now: open.correction?.reckoning?.now)
            }
        }
    }
}

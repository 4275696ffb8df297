import Platform
import ReadoutCore
import Storage

/// One account's statement, or why it gets none.
public struct StatementOutcome: Sendable {
    public let account: String
    public var building: String?
    public var statement: Statement?
    /// What it lacks.
    public var missing: Refusal?
    /// What a person should look at before sending it.
    public var warnings: [Phrase] = []
    /// The day after its last, if it moves out within an open period and could have a final statement.
    public var leavingDay: CivilDate?
}

extension StatementOutcome {
    init(_ closed: Statement) { self.init(account: closed.account.name, building: closed.building, statement: closed) }
}

/// What concerns a whole period, and is shown wherever its statements are made or closed.
public struct PeriodNotices: Sendable {
    public var warnings: [String] = []
    public var flatWarnings: [Phrase] = []
    public var unbilled: [UnbilledUse] = []
    public var unbilledCosts: [UnbilledCost] = []

    public var allWarnings: [String] { warnings + flatWarnings.map(\.description) }
    public var texts: [String] {
        let use: [String] = unbilled.map(\.description)
        let costs: [String] = unbilledCosts.map(\.description)
        return allWarnings + use + costs
    }

    /// Two buildings may lie below one main meter.
    mutating func add(_ other: PeriodNotices) {
        let known = Set(unbilled.map(\.description))
        warnings = (warnings + other.warnings).distinct
        unbilled += other.unbilled.filter { !known.contains($0.description) }
        flatWarnings += other.flatWarnings
        unbilledCosts += other.unbilledCosts
    }
}

/// Makes the statements of one building and period, an account at a time, so that memory does not grow with their
/// number.
final class StatementRun {
    let dates: Range<CivilDate>
    let scope: BillingScope
    /// The periods that its days were closed as. Empty unless all were, with prices.
    let closedParts: [ClosedPeriod]
    /// The closed periods that lead up to this one without a break. Their corrections go on its statements alone.
    let correctable: [ClosedPeriod]
    let reconciliation: Reconciliation
    let current: PricedPeriod

    private let interpolates: Bool
    private let previousDates: Range<CivilDate>
    private var previous: PricedPeriod?
    /// With prices or without.
    private let isAllClosed: Bool

    var facts: BillingFacts { reconciliation.facts }

    /// Refuses dates that do not fit the closed periods.
    init(_ dates: Range<CivilDate>, scope: BillingScope, interpolating: Bool, reconciliation: Reconciliation) throws {
        let facts = reconciliation.facts
        self.dates = dates
        self.scope = scope
        self.reconciliation = reconciliation
        interpolates = interpolating
        let within = facts.closed.leading(upTo: dates.upperBound, in: scope)
            .drop { $0.dates.lowerBound != dates.lowerBound }
        let isAllClosed = !within.isEmpty
        if !isAllClosed { try facts.checkFit(of: dates, in: scope, isClosing: false) }
        let chain = facts.closed.leading(upTo: dates.lowerBound, in: scope)
        self.isAllClosed = isAllClosed
        closedParts = within.allSatisfy(\.isPriced) ? Array(within) : []
        correctable = isAllClosed ? [] : chain.filter(\.isPriced)
        current = try facts.priced(dates, in: scope)
        previousDates = chain.last?.dates ?? dates.preceding
    }

    /// In the order of the statements' language.
    func accountNames() throws -> [String] {
        var names = current.accountNames.sorted()
        for period in closedParts { names += try facts.read { try $0.accountNames(billedIn: period) } }
        for period in correctable { names += try reconciliation.accountNames(for: period) }
        var keys = reconciliation.keysOfAccountsWithOrphans.filter { !reversals(ofAccountKey: $0).isEmpty }
        let advances = try reconciliation.advances()
        for key in advances.accountKeys where !isAllClosed && !current.hasAccount(key) {
            guard try !payments(of: key, isFinal: false).isEmpty else { continue }
            if let name = advances.name(ofAccountKey: key) { names.append(name) } else { keys.append(key) }
        }
        for key in keys { names += try facts.read { try $0.statements(ofAccount: key) }.suffix(1).map(\.account.name) }
        return try facts.language.sorted(names.distinctAccounts) { [$0] }
    }

    /// Nil for an account that has nothing to be billed for. A final statement also takes its later payments.
    func outcome(for name: String, isFinal: Bool = false) throws -> StatementOutcome? {
        let account = try facts.read { try $0.account(named: name) } ?? Account(name: name)
        if closedParts.count == 1 { return try frozenOutcome(for: account.name, in: closedParts[0]) }
        if closedParts.count > 1 { return try summedOutcome(for: account.name) }
        var outcome = StatementOutcome(account: account.name, building: scope.name)
        if !isAllClosed, current.finalStatements(of: name).isEmpty,
            let end = reconciliation.occupancy.leavingDay(of: name, in: scope), dates.contains(end.adding(days: -1))
        {
            outcome.leavingDay = end
        }
        let pricing = try facts.pricing(of: account, in: current, interpolating: interpolates)
        var statement = pricing.statement
        outcome.missing = pricing.problems.refusal
        outcome.warnings = pricing.warnings
        guard outcome.missing == nil else { return outcome }
        statement.lines += try corrections(of: name, warnings: &outcome.warnings)
        if case let payments = try payments(of: name, isFinal: isFinal), !payments.isEmpty {
            statement.payments = payments
            let double = try reconciliation.advances().possibleDouble(of: name, in: dates)
            if let double {
                outcome.warnings.append(Phrase("warning.paid-twice", ["account": account.name, "date": double]))
            }
        }
        if correctable.isEmpty,
            let early = try reconciliation.advances().firstPayment(of: name, justBefore: dates.lowerBound)
        {
            outcome.warnings.append(Phrase("warning.paid-early", ["account": account.name, "date": early]))
        }
        guard !statement.isEmpty, !statement.isSettled else { return nil }
        try compareWithPrevious(&statement)
        try proposeAdvance(on: &statement)
        if accountsOfOtherBuildings.contains(Account.key(name)) { statement.isOneOfSeveral = true }
        outcome.statement = statement
        return outcome
    }

    /// Only where advances are paid at all, and only to those who stay.
    func proposeAdvance(on statement: inout Statement) throws {
        guard try reconciliation.advances().isInUse else { return }
        let stays = reconciliation.occupancy.stays(of: statement.account.name, in: scope).map(\.days)
        guard stays.contains(where: { $0.contains(dates.upperBound) }), let first = stays.first(where: dates.overlaps)
        else { return }
        statement.proposeAdvance(forTenancy: max(first.lowerBound, dates.lowerBound)..<dates.upperBound)
    }

    func notices() throws -> PeriodNotices {
        let source = facts.useSource(interpolating: interpolates)
        var notices = PeriodNotices()
        if isAllClosed, closedParts.isEmpty {
            notices.warnings.append(
                "these days are closed, but not all with prices, so these statements follow today's readings "
                    + "and prices, and are not what was billed")
        }
        for balance in try current.balances(in: scope, source: source) {
            guard let warning = balance.warning(beyond: facts.settings.billing.differencePercent) else { continue }
            notices.warnings.append("\(balance.main.code): \(warning)")
        }
        if facts.isPriced { notices.unbilled = try current.unbilledUse(in: scope, source: source) }
        for final in try facts.finalStatements(overlapping: dates, in: scope) where closedParts.count <= 1 {
            notices.warnings.append(
                "\(final.account.name): its final statement, of \(final.total), is not among this period's statements")
        }
        var problems = Problems()
        notices.unbilledCosts = try current.unbilledCosts(in: scope, source: source, problems: &problems)
        // Where there are tenants, their missing statements say this.
        if current.accountNames.isEmpty { notices.warnings += problems.refusal?.reasons.map(\.description) ?? [] }
        notices.flatWarnings = current.unmeteredFlats(in: scope).map {
            Phrase("warning.unmetered-flat", ["flat": $0.title, "medium": $1.rawValue])
        }
        return notices
    }

    /// By `Account.key`.
    private lazy var accountsOfOtherBuildings: Set<String> = {
        let others = facts.catalog.register.meters.filter { !scope.covers($0) }
        let flats = facts.flats.byKey.values.filter { !scope.overlaps(.building($0.building)) }
        let tenancies: [Tenancy] = others.flatMap(\.tenancies) + flats.flatMap(\.tenancies)
        return Set(tenancies.compactMap(\.account).map(Account.key))
    }()

    /// Those of its days, and those of the closed periods before it that no statement has yet. What is paid before
    /// moving in waits for the account's first statement.
    private func payments(of name: String, isFinal: Bool) throws -> [Credit] {
        let advances = try reconciliation.advances()
        guard current.hasAccount(name) || reconciliation.occupancy.hasLeft(name, scope, by: dates.upperBound) else {
            return []
        }
        let first = correctable.first?.dates.lowerBound ?? dates.lowerBound
        // The last monthly advance may fall after the move, but within its month.
        let endOfMonth = CivilDate.first(ofMonth: dates.lastDay.monthIndex + 1)
        let tomorrow = facts.settings.zone.timestamp(ThisProcess.now).date.adding(days: 1)
        return advances.open(
            for: name, in: first..<(isFinal ? max(endOfMonth, tomorrow) : dates.upperBound), scope: scope)
    }

    /// What was closed for all buildings together goes with the building that this meter is in now.
    func carries(_ meterID: MeterID?) -> Bool {
        facts.catalog.register.meter(id: meterID).map(scope.covers) ?? true
    }

    private func corrections(of name: String, warnings: inout [Phrase]) throws -> [StatementLine] {
        var lines: [StatementLine] = []
        for period in correctable {
            guard let open = try reconciliation.outstanding(of: name, for: period),
                period.scope == scope || carries(open.meterID)
            else { continue }
            if let line = open.correction { lines.append(line) }
            if let problem = open.problem {
                warnings.append(
                    Phrase("warning.unchecked-period", ["date": period.dates.lowerBound, "reason": problem]))
            }
        }
        let sum: ExactDecimal = lines.reduce(.zero) { $0 + $1.amount }
        // One who has left gets no later statement that a small correction could wait for.
        let isWorthBilling =
            sum.magnitude >= facts.settings.billing.leastCorrection
            || sum != .zero && reconciliation.occupancy.hasLeft(name, scope, by: dates.upperBound)
        return (isWorthBilling ? lines : []) + reversals(ofAccountKey: Account.key(name))
    }

    private func reversals(ofAccountKey key: String) -> [StatementLine] {
        isAllClosed ? [] : reconciliation.reversals(ofAccountKey: key, on: dates, in: scope)
    }

    private func compareWithPrevious(_ statement: inout Statement) throws {
        let account = statement.account
        if let period = facts.closed.period(previousDates, in: scope),
            let earlier = try facts.read({ try $0.statement(ofAccount: account.name, in: period) })
        {
            return statement.compare(with: earlier, isPriced: true)
        }
        let priced = try previous ?? facts.priced(previousDates, in: scope)
        previous = priced
        let earlier = try facts.pricing(of: account, in: priced, interpolating: interpolates)
        statement.compare(with: earlier.statement, isPriced: earlier.problems.isEmpty)
    }
}

import ReadoutCore
import Storage

/// One account's statement, or why it gets none.
public struct StatementOutcome: Sendable {
    public let account: String
    public var statement: Statement?
    /// What it lacks.
    public var missing: Refusal?
    /// What a person should look at before sending it.
    public var warnings: [BillWarning] = []
}

/// Makes the statements of one period, an account at a time, so that memory does not grow with their number.
final class StatementRun {
    /// A period with the prices that apply to it.
    private struct PricedPeriod {
        let building: Building
        let interpolates: Bool
        /// Nil unless it was closed with prices.
        let closed: ClosedPeriod?
    }

    /// By name.
    private(set) var accountNames: [String] = []
    /// Those that concern the whole period.
    private(set) var warnings: [String] = []

    let letterhead: Letterhead

    private let settings: Settings
    private let current: PricedPeriod
    private let previous: PricedPeriod
    /// The closed periods that lead up to this one without a break. Their corrections go on its statements alone.
    private var correctable: [PricedPeriod] = []

    init(_ period: Range<CivilDate>, interpolating: Bool, settings: Settings, in transaction: Transaction) throws {
        (self.settings, letterhead) = (settings, try transaction.letterhead(settings))
        let (register, today) = (try transaction.catalog().register, try transaction.priceList())
        let closedPeriods = try transaction.closedPeriods()
        func priced(_ dates: Range<CivilDate>) throws -> PricedPeriod {
            let closed = closedPeriods.first { $0.dates == dates }
            let frozen = try closed.flatMap(transaction.prices)
            return PricedPeriod(
                building: Building(period: dates, register: register, prices: frozen?.completed(by: today) ?? today),
                interpolates: closed?.isInterpolated ?? interpolating, closed: frozen == nil ? nil : closed)
        }
        func closedPeriod(before dates: Range<CivilDate>) -> Range<CivilDate>? {
            closedPeriods.first { $0.dates.upperBound == dates.lowerBound }?.dates
        }
        current = try priced(period)
        let overlapping = closedPeriods.first { $0.dates.overlaps(period) }
        let chain = overlapping == nil ? try sequence(first: period, next: closedPeriod).dropFirst().map(priced) : []
        previous = try chain.first ?? priced(closedPeriod(before: period) ?? period.preceding)
        correctable = chain.filter { $0.closed != nil }.reversed()
        if let overlapping, current.closed == nil { warnings.append(Self.warning(about: overlapping, beside: period)) }
        let names = try ([current] + correctable).flatMap {
            try $0.building.accountNames.sorted() + ($0.closed.map(transaction.accountNames) ?? [])
        }
        accountNames = Dictionary(names.map { (Account.key($0), $0) }) { first, _ in first }
            .sorted { $0.key < $1.key }.map(\.value)
    }

    var isClosed: Bool { current.closed != nil }

    /// Nil for an account that has nothing to be billed for.
    func outcome(for name: String, in transaction: Transaction) throws -> StatementOutcome? {
        let account = try transaction.account(named: name) ?? Account(name: name)
        let frozen = try transaction.statements(ofAccount: name)
        var outcome = StatementOutcome(account: account.name)
        if let closed = frozen.first(where: { $0.period == current.building.period }) {
            outcome.statement = closed
            return outcome
        }
        let pricing = try price(account, in: current, transaction)
        var statement = pricing.statement
        (outcome.missing, outcome.warnings) = (pricing.problems.refusal, pricing.warnings)
        if current.closed != nil, outcome.missing != nil || !statement.isEmpty {
            outcome.missing = Refusal(
                "it had no statement when the period was closed; its amount goes on the next one, unless the period is reopened"
            )
        }
        guard outcome.missing == nil else { return outcome }
        for period in correctable {
            let now = try price(account, in: period, transaction)
            if let refusal = now.problems.refusal {
                outcome.warnings.append(
                    .uncheckedPeriod(from: period.building.period.lowerBound, reason: refusal.description)
                )
            } else {
                statement.correct(now.statement, against: frozen)
            }
        }
        guard !statement.isEmpty else { return nil }
        if let earlier = frozen.first(where: { $0.period == previous.building.period }) {
            statement.compare(with: earlier, isPriced: true)
        } else {
            let earlier = try price(account, in: previous, transaction)
            statement.compare(with: earlier.statement, isPriced: earlier.problems.isEmpty)
        }
        outcome.statement = statement
        return outcome
    }

    /// Of each main meter that was in service.
    func balances(in transaction: Transaction) throws -> [Balance] {
        let source = transaction.useSource(settings: settings, interpolating: current.interpolates)
        return try current.building.mainMeters.map { try current.building.balance(of: $0, source: source) }
            .filter { !$0.period.isEmpty }
    }

    private func price(_ account: Account, in period: PricedPeriod, _ transaction: Transaction) throws -> Pricing {
        try Pricing(
            account, in: period.building, issuer: letterhead.issuer,
            source: transaction.useSource(settings: settings, interpolating: period.interpolates))
    }

    private static func warning(about closed: ClosedPeriod, beside period: Range<CivilDate>) -> String {
        let lead =
            closed.dates == period
            ? "the period was closed before there were tariffs"
            : "these dates overlap the closed period from \(closed.dates.lowerBound) to \(closed.dates.upperBound)"
        return lead + ", so the statements follow today's readings and prices"
    }
}

import Platform
import ReadoutCore
import Storage

/// All that statements are worked out from. The meters, prices and closed periods are taken once. The readings are
/// fetched a meter at a time, so that no transaction holds up the page or the intake.
struct BillingFacts {
    private enum Source {
        case database(Database)
        case transaction(Transaction)
    }

    let settings: Settings
    let catalog: Catalog
    let prices: PriceList
    let costs: CostList
    let flats: Flats
    let closed: ClosedPeriods
    let letterhead: Letterhead
    private let finalPeriods: [ClosedPeriod]
    private let buildings: [String]
    private let source: Source

    /// `transaction` is used only now if `database` is given, and otherwise for all that is fetched later too.
    init(in transaction: Transaction, of database: Database?, settings: Settings) throws {
        self.settings = settings
        source = database.map(Source.database) ?? .transaction(transaction)
        catalog = try transaction.catalog()
        prices = PriceList(try transaction.tariffItems(), meters: catalog.register.meters)
        closed = try transaction.closedPeriods()
        letterhead = try transaction.letterhead(settings)
        flats = try transaction.flats()
        costs = CostList(try transaction.costs(), flats: flats, decimals: letterhead.issuer.decimals)
        finalPeriods = try transaction.finalPeriods()
        buildings = try transaction.buildingNames()
    }

    /// There is something to make statements of.
    var isPriced: Bool { !prices.isEmpty || !costs.all.isEmpty }
    var language: Language { letterhead.language ?? .english }

    func read<Result>(_ body: (Transaction) throws -> Result) throws -> Result {
        switch source {
        case .database(let database): try database.read(body)
        case .transaction(let transaction): try body(transaction)
        }
    }

    /// The building with this name, or else all that are billed separately.
    func scopes(building name: String?) throws -> [BillingScope] {
        if let name { return [try read { try $0.building(named: name) }] }
        let named = try language.sorted(buildings) { [$0] }.map(BillingScope.building)
        guard !named.isEmpty || closed.all.contains(where: { $0.scope != .everything }) else { return [.everything] }
        let hasOthers =
            catalog.allSeries.contains { $0.meter?.terms.building == nil } || costs.all.contains { $0.building == nil }
        return named + (hasOthers ? [.building(nil)] : [])
    }

    func series(in scope: BillingScope) -> [Series] { catalog.allSeries.filter { scope.covers($0.meter) } }

    /// A period that is closed has the scope and the main meters that it was closed with.
    func priced(_ dates: Range<CivilDate>, in scope: BillingScope) throws -> PricedPeriod {
        var list = prices
        let period = closed.period(dates, in: scope)
        if let period, let frozen = try read({ try $0.prices(of: period) }) {
            list = period.keepsPrices ? frozen.completed(by: prices) : prices.applied(toClosed: frozen)
        }
        let closedScope = period?.isPriced == true ? period?.scope : nil
        return PricedPeriod(
            dates, scope: closedScope ?? scope, register: catalog.register, prices: list, costs: costs,
            finalStatements: try finalStatements(overlapping: dates, in: closedScope ?? scope))
    }

    func finalPeriods(overlapping dates: Range<CivilDate>, in scope: BillingScope) -> [ClosedPeriod] {
        finalPeriods.filter { $0.dates.overlaps(dates) && $0.scope.overlaps(scope) }
    }

    func finalStatements(overlapping dates: Range<CivilDate>, in scope: BillingScope) throws -> [Statement] {
        try finalPeriods(overlapping: dates, in: scope).compactMap { period in
            try read { try $0.finalStatement(of: period) }
        }
    }

    func useSource(interpolating: Bool) -> UseSource {
        { meter, period, cuts in
            try report(on: catalog.series(of: meter), interpolating: interpolating) {
                try $0.use(of: meter, in: period, cuts: cuts)
            }
        }
    }

    func pricing(of account: Account, in priced: PricedPeriod, interpolating: Bool) throws -> Pricing {
        try Pricing(account, in: priced, issuer: letterhead.issuer, source: useSource(interpolating: interpolating))
    }

    func report<Result>(on series: Series, interpolating: Bool, _ body: (UsageReport) throws -> Result) throws -> Result
    {
        try read { transaction in
            try body(
                UsageReport(
                    transaction: transaction, series: series, settings: settings, interpolating: interpolating,
                    closed: closed))
        }
    }

    /// See `ClosedPeriods.checkFit`.
    func checkFit(of dates: Range<CivilDate>, in scope: BillingScope, isClosing: Bool) throws {
        try Refusal.at(scope) {
            try closed.checkFit(of: dates, in: scope, isClosing: isClosing) { gap in
                try series(in: scope).allSatisfy { series in
                    try report(on: series, interpolating: false) { $0.service.absence(in: gap) != nil }
                }
            }
        }
    }
}

extension Refusal {
    /// Asks which of these buildings is meant.
    init(needingOneOf buildings: [String]) {
        let mostNamed = 10
        self.init(cause: "needs-building", ["buildings": buildings, "examples": Array(buildings.prefix(mostNamed))])
    }

    /// Names the building, if there is one, in front of any refusal from `body`.
    static func at<Result>(_ scope: BillingScope, _ body: () throws -> Result) throws -> Result {
        guard let name = scope.name else { return try body() }
        return try at(name.printable, body)
    }
}

import Platform
import ReadoutCore
import Storage

/// What a person says to pick out one stored cost. What is nil may be anything.
public struct CostChoice: Sendable {
    public let item: String
    public var building: String?
    public var firstDay: CivilDate?
    public var amount: ExactDecimal?
    public var invoice: String?

    public init(item: String) { self.item = item }

    /// Refuses unless exactly one fits.
    func place(among costs: [Cost]) throws -> Int {
        let places = costs.indices.filter { fits(costs[$0]) }
        guard let place = places.first else { throw Refusal(cause: "unknown-cost") }
        guard places.count == 1 else {
            throw Refusal(cause: "several-costs-fit", ["count": places.count])
        }
        return place
    }

    private func fits(_ cost: Cost) -> Bool {
        guard cost.item.lowercased() == item.trimmed.lowercased() else { return false }
        if let building, cost.scope != .building(building.trimmed) { return false }
        if let firstDay, cost.period.lowerBound != firstDay { return false }
        if let amount, cost.amount != amount { return false }
        return invoice == nil || cost.invoice == invoice?.nonBlank
    }
}

/// The invoices that the flats of a building share.
public struct CostOperations: Area {
    let store: Store

    /// By building, and then the newest first.
    public func all(in building: String?) throws -> [Cost] {
        let (costs, language) = try database.read { (try $0.costs(), try $0.language(settings)) }
        let scope = building.map { BillingScope.building($0.trimmed) } ?? .everything
        let wanted = costs.filter { $0.scope.overlaps(scope) }.sorted { $0.period.lowerBound > $1.period.lowerBound }
        return try language.sorted(wanted) { [$0.building ?? ""] }
    }

    /// If a closed statement has billed it, the next one pays it back.
    public func remove(_ choice: CostChoice) throws -> Cost {
        try remove(at: choice.place, from: { try $0.costs() }, saving: { try $0.setCosts($1) })
    }

    /// Those of the meters that can do without a tariff.
    public func needingNoTariff(_ meters: [Meter]) throws -> Set<MeterID> {
        let list = try database.read { try $0.costList(settings) }
        return Set(meters.filter(list.standsInForTariff).map(\.id))
    }

    /// In the columns that an import reads.
    public static func csv(of costs: [Cost], dialect: CSVDialect) -> String {
        let lines = costs.map { cost in
            dialect.line([
                .text(cost.building), .text(cost.item), .date(cost.period.lowerBound), .date(cost.period.lastDay),
                .number(cost.amount), .text(cost.key.description), .text(cost.tax.map { "\($0)%" }),
                .text(cost.invoice),
            ])
        }
        let headings = ["building", "item", "first_day", "last_day", "amount", "key", "tax", "invoice"]
        return dialect.header(headings) + lines.joined()
    }
}

/// All tariffs, and each meter's terms. A closed period stores its own, so new keys must be optional.
public struct PriceList: Sendable, Codable {
    /// Days in which one item has one price.
    struct Run {
        let item: TariffItem
        var period: Range<CivilDate>
    }

    /// By the tariff's name in lower case, oldest first.
    private var tariffs: [String: [TariffItem]]
    /// By the meter's id.
    private var meterTerms: [Int: MeterTerms]

    public init(_ items: [TariffItem], meters: [Meter]) {
        let ordered = items.sorted { $0.from?.number ?? .min < $1.from?.number ?? .min }
        tariffs = Dictionary(grouping: ordered) { $0.tariff.lowercased() }
        meterTerms = Dictionary(uniqueKeysWithValues: meters.map { ($0.id.number, $0.terms) })
    }

    public var isEmpty: Bool { tariffs.isEmpty }

    /// With the tariffs, and the first days of tariffs, that it lacks taken from another list.
    public func completed(by other: PriceList) -> PriceList {
        var list = self
        list.tariffs.merge(other.tariffs) { own, other in
            // Only the days before the tariff began lack a price, and only for the items that it began with.
            let first = own.filter { $0.from == own.first?.from }
            let earlier = other.filter { item in
                first.contains { $0.identity == item.identity && item.from?.number ?? .min < $0.from?.number ?? .min }
            }
            return earlier + own
        }
        list.meterTerms.merge(other.meterTerms) { own, other in
            var terms = own
            let isPriced = !own.tariffs.isEmpty && own.tariffs.allSatisfy { tariffs[$0.name.lowercased()] != nil }
            if !isPriced { terms.tariffs = other.tariffs }
            return terms
        }
        return list
    }

    /// What a period that was closed with `frozen` costs by this list. Main meters and their sharing have no date, so
    /// they stay as they were, and so do prices that have been removed since.
    public func applied(toClosed frozen: PriceList) -> PriceList {
        var list = completed(by: frozen)
        for (id, terms) in frozen.meterTerms {
            list.meterTerms[id]?.parent = terms.parent
            list.meterTerms[id]?.sharing = terms.sharing
        }
        return list
    }

    func terms(of meter: Meter) -> MeterTerms { meterTerms[meter.id.number] ?? MeterTerms() }

    /// Every item that may apply to the meter in this period.
    func items(of meter: Meter, in period: Range<CivilDate>) -> [TariffItem] {
        terms(of: meter).tariffs(in: period).flatMap { tariffs[$0.name?.lowercased() ?? ""] ?? [] }
    }

    /// The days on which one of the meter's prices may change.
    func changes(for meter: Meter, in period: Range<CivilDate>) -> [CivilDate] {
        terms(of: meter).tariffs.compactMap(\.since) + items(of: meter, in: period).compactMap(\.from)
    }

    /// In the order of the tariff's items. Refuses if some day has no price, since its use would go unbilled.
    func runs(for meter: Meter, in period: Range<CivilDate>) throws -> [Run] {
        var runs: [Run] = []
        for (name, days) in terms(of: meter).tariffs(in: period) {
            guard let name else { throw Refusal(cause: "needs-tariff") }
            guard let items = tariffs[name.lowercased()] else {
                throw Refusal(cause: "unknown-tariff", ["tariff": name])
            }
            let byUnit = items.filter { $0.basis == .unit }
            guard (byUnit.first ?? items[0]).from ?? days.lowerBound <= days.lowerBound else {
                throw Refusal(cause: "needs-price", ["tariff": name, "date": days.lowerBound])
            }
            for identity in items.map(\.identity).distinct {
                for run in Self.runs(of: items.filter { $0.identity == identity }, in: days) { runs.extend(by: run) }
            }
        }
        return runs
    }

    /// `prices` are those of one item.
    private static func runs(of prices: [TariffItem], in period: Range<CivilDate>) -> [Run] {
        period.cut(at: prices.compactMap(\.from)).compactMap { days in
            prices.last { $0.from ?? days.lowerBound <= days.lowerBound }.map { Run(item: $0, period: days) }
        }
    }
}

extension [PriceList.Run] {
    /// A price that is only repeated does not split a line.
    fileprivate mutating func extend(by run: PriceList.Run) {
        let continued = lastIndex {
            $0.period.upperBound == run.period.lowerBound && $0.item.costsTheSame(as: run.item)
        }
        guard let continued else { return append(run) }
        self[continued].period = self[continued].period.lowerBound..<run.period.upperBound
    }
}

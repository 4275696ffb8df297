/// The meters as they were priced, linked and let in one period. It remembers the main meters' balances, which the
/// statements of all accounts below them share.
public final class Building {
    public let period: Range<CivilDate>
    let prices: PriceList
    private let register: Register
    private var subMeterIDs: [MeterID: [MeterID]] = [:]
    /// By `Account.key`.
    private var tenants: [String: (name: String, meterIDs: [MeterID])] = [:]
    private var balances: [MeterID: Balance] = [:]

    public init(period: Range<CivilDate>, register: Register, prices: PriceList) {
        (self.period, self.register, self.prices) = (period, register, prices)
        for meter in register.meters {
            if let main = parent(of: meter) { subMeterIDs[main.id, default: []].append(meter.id) }
            for name in meter.accounts(in: period).compactMap(\.account) {
                tenants[Account.key(name), default: (name, [])].meterIDs.append(meter.id)
            }
        }
    }

    /// Those that have a meter on some day of the period.
    public var accountNames: [String] { tenants.values.map(\.name) }
    public var mainMeters: [Meter] { register.meters.filter { subMeterIDs[$0.id] != nil } }

    /// For all of the period.
    public func balance(of main: Meter, source: UseSource) throws -> Balance {
        if let known = balances[main.id] { return known }
        let balance = try Balance(of: main, in: period, building: self, source: source)
        balances[main.id] = balance
        return balance
    }

    func meters(ofAccount key: String) -> [Meter] {
        (tenants[key]?.meterIDs ?? []).distinct.compactMap(register.meter(id:))
    }
    func subMeters(of meter: Meter) -> [Meter] { (subMeterIDs[meter.id] ?? []).compactMap(register.meter(id:)) }
    func sharing(of meter: Meter) -> Sharing { prices.terms(of: meter).sharing ?? .notShared }

    /// Its main meter, that one's, and so on. Saving refuses circles, but a closed period's terms may meet newer ones.
    func mainMeters(above meter: Meter) -> [Meter] {
        var seen = Set([meter.id])
        return Array(sequence(first: meter, next: parent).dropFirst().prefix { seen.insert($0.id).inserted })
    }

    /// Split at its moves and price changes, and at the ends of `days`.
    func use(of meter: Meter, for days: Range<CivilDate>, source: UseSource) throws -> MeterUse {
        let cuts = meter.accountChanges + prices.changes(for: meter, in: period) + [days.lowerBound, days.upperBound]
        return try source(meter, period, cuts)
    }

    /// Those that its tariff prices, or all if it prices none. A register of the total beside T1 and T2 is left out.
    func billedCounters(of meter: Meter, in use: MeterUse) -> [CounterSplit] {
        let items = prices.items(of: meter, in: period)
        let priced = use.counters.filter { counter in items.contains { $0.prices(register: counter.name) } }
        return priced.isEmpty ? use.counters : priced
    }

    private func parent(of meter: Meter) -> Meter? { prices.terms(of: meter).parent.flatMap(register.find) }
}

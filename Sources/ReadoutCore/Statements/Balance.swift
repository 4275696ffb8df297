/// A main meter's use against that of the meters below it, and each account's share of the difference.
public struct Balance {
    /// One account's part of the difference.
    public struct Share: Sendable, Codable {
        public let account: String
        /// The account's use, or for equal shares its days.
        public let weight: ExactDecimal
        public let quantity: ExactDecimal
    }

    /// What is known once every meter has its figure. Statements store it, so new keys must be optional.
    public struct Figures: Sendable, Codable {
        public let mainUse: ExactDecimal
        public let subUse: ExactDecimal
        public let isEstimated: Bool
        /// How the shares were weighed. Where nobody used anything, they are equal.
        public fileprivate(set) var sharing: Sharing
        public fileprivate(set) var wholeWeight = ExactDecimal.zero

        public var difference: ExactDecimal { mainUse - subUse }
    }

    /// Meters may be this many percent off, so the sub-meters can count a little more than the main one.
    private static let toleratedExcessPercent = ExactDecimal(2)

    public let main: Meter
    /// The days on which the main meter was in service.
    public let period: Range<CivilDate>
    public let subMeterCount: Int
    public private(set) var unit: String?
    /// Nil if some meter's figure is missing.
    public private(set) var figures: Figures?
    /// Why there are no figures.
    public private(set) var problems = Problems()
    /// By `Account.key`.
    public private(set) var shares: [String: Share] = [:]
    let use: MeterUse
    /// By `Account.key`.
    private var claims: [String: (name: String, use: ExactDecimal, periods: [Range<CivilDate>])] = [:]
    private var isEstimated = false

    init(of main: Meter, in days: Range<CivilDate>, building: Building, source: UseSource) throws {
        let subMeters = building.subMeters(of: main)
        use = try building.use(of: main, for: days, source: source)
        (self.main, subMeterCount) = (main, subMeters.count)
        period = use.lacksFirstReading ? days : days.clamped(to: use.service)
        unit = building.billedCounters(of: main, in: use).first?.unit
        guard !period.isEmpty else { return }
        let mainUse = try total(of: main, use, in: period, building: building)
        var subUse = ExactDecimal.zero
        for meter in subMeters { subUse = try subUse + add(meter, building: building, source: source) }
        guard problems.isEmpty else { return }
        var figures = Figures(
            mainUse: mainUse, subUse: subUse, isEstimated: isEstimated, sharing: building.sharing(of: main))
        if figures.sharing != .notShared { share(&figures) }
        (self.figures, claims) = (figures, [:])
    }

    /// Says what is unusual about the difference, if it is more than `percent` of the main meter's use, or negative.
    public func warning(beyond percent: Int) -> String? {
        guard let figures else { return nil }
        let (scaled, whole) = (figures.difference * ExactDecimal(100), figures.mainUse.magnitude)
        let amount = [figures.difference.magnitude.description, unit].compactMap { $0 }.joined(separator: " ")
        if scaled < -(whole * Self.toleratedExcessPercent) {
            return "its sub-meters counted \(amount) more than it did; check the readings"
        }
        // A flat with a sub-meter for one room keeps most of the use for itself.
        let paysForItself = figures.sharing == .notShared && main.accounts(in: period).contains { $0.account != nil }
        guard !paysForItself, scaled > whole * ExactDecimal(percent) else { return nil }
        return "it counted \(amount) more than its sub-meters, over \(percent)% of its use; look for a leak, a wrong "
            + "reading or a meter that is not listed"
    }

    /// Notes who is billed for the meter and for those below it, and returns its use.
    private mutating func add(_ meter: Meter, building: Building, source: UseSource) throws -> ExactDecimal {
        let use = try building.use(of: meter, for: period, source: source)
        let whole = try total(of: meter, use, in: period, building: building)
        guard building.sharing(of: main) != .notShared else { return whole }
        var own = whole
        let subMeters = building.subMeters(of: meter).filter { $0.id != main.id }
        for below in subMeters { own = try own - add(below, building: building, source: source) }
        guard problems.isEmpty else { return whole }
        for case (let name?, let days) in meter.accounts(in: period.clamped(to: use.service)) where !days.isEmpty {
            let used =
                try subMeters.isEmpty
                ? total(of: meter, use, in: days, building: building)
                : own.trimmed(toScale: Timeline.decimalsOfSplit).share(days.dayCount, of: period.dayCount)
            let claim = claims[Account.key(name)] ?? (name, .zero, [])
            claims[Account.key(name)] = (claim.name, claim.use + max(used, .zero), claim.periods + [days])
        }
        return whole
    }

    /// Zero, with a problem noted, if it is unknown.
    private mutating func total(of meter: Meter, _ use: MeterUse, in days: Range<CivilDate>, building: Building) throws
        -> ExactDecimal
    {
        let (served, mainUnit) = (days.clamped(to: use.service), unit)
        let legs = try problems.collect {
            try Refusal.at(meter.code) { () -> [[Leg]] in
                if use.lacksFirstReading { throw Refusal(.needsReading(on: building.period.lowerBound.description)) }
                guard !served.isEmpty else { return [] }
                guard !use.counters.isEmpty else { throw Refusal("it has no counter") }
                return try building.billedCounters(of: meter, in: use).map { counter in
                    guard UnitSymbol.agree(counter.unit, mainUnit) else {
                        throw Refusal("it counts \(counter.unit ?? ""), but its main meter counts \(mainUnit ?? "")")
                    }
                    return try counter.legs(in: served)
                }
            }
        }
        isEstimated = isEstimated || legs?.contains(where: \.isEstimated) == true
        return (legs ?? []).reduce(.zero) { $0 + $1.use }
    }

    private mutating func share(_ figures: inout Figures) {
        let ordered = claims.sorted { $0.key < $1.key }
        guard !ordered.isEmpty else { return }
        if ordered.allSatisfy({ $0.value.use == .zero }) { figures.sharing = .equal }
        let weights = ordered.map { _, claim in
            figures.sharing == .use ? claim.use : ExactDecimal(dayCount(coveredBy: claim.periods))
        }
        figures.wholeWeight = weights.reduce(.zero, +)
        let quantities = figures.difference.trimmed(toScale: Timeline.decimalsOfSplit).apportioned(by: weights)
        for (index, (key, claim)) in ordered.enumerated() {
            shares[key] = Share(account: claim.name, weight: weights[index], quantity: quantities[index])
        }
    }

    /// An account with two meters counts once.
    private func dayCount(coveredBy periods: [Range<CivilDate>]) -> Int {
        period.cut(at: periods.flatMap { [$0.lowerBound, $0.upperBound] })
            .filter { part in periods.contains { $0.overlaps(part) } }.reduce(0) { $0 + $1.dayCount }
    }
}

extension Balance {
    /// By the accounts' names.
    public var orderedShares: [Share] { shares.sorted { $0.key < $1.key }.map(\.value) }

    public func json(warningBeyond percent: Int) -> JSON {
        [
            "meter": main.code, "from": period.lowerBound, "to": period.upperBound, "usage": figures?.mainUse,
            "below": figures?.subUse, "difference": figures?.difference, "unit": unit, "sub_meters": subMeterCount,
            "estimated": figures?.isEstimated ?? false, "warning": warning(beyond: percent),
            "reason": problems.refusal?.description, "share": figures?.sharing.rawValue,
            "shares": orderedShares.map {
                ["account": $0.account, "weight": $0.weight, "quantity": $0.quantity] as JSON
            },
        ]
    }
}

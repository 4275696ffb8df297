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
        /// The part of the difference that falls on days when nobody below the main meter was billed.
        public fileprivate(set) var unclaimed: ExactDecimal?
        /// It rests on an estimate that no real reading has followed yet.
        fileprivate(set) var awaitsReading: Bool?

        public var difference: ExactDecimal { mainUse - subUse }
    }

    /// One account in one building.
    struct Claimant: Hashable, Comparable {
        let account: String
        let building: String

        static func < (left: Claimant, right: Claimant) -> Bool {
            (left.account, left.building) < (right.account, right.building)
        }
    }

    /// What an account used below the main meter, and when.
    private struct Claim {
        let name: String
        var use = ExactDecimal.zero
        var periods: [Range<CivilDate>] = []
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
    private(set) var shares: [Claimant: Share] = [:]
    /// The main meter's, split wherever an account below it begins or ends.
    private(set) var use: MeterUse
    private var claims: [Claimant: Claim] = [:]
    private var isEstimated = false
    private var awaitsReading = false

    init(of main: Meter, in days: Range<CivilDate>, priced: PricedPeriod, source: UseSource) throws {
        let subMeters = priced.subMeters(of: main)
        use = try priced.use(of: main, for: [days], source: source)
        (self.main, subMeterCount) = (main, subMeters.count)
        period = use.lacksFirstReading ? days : days.clamped(to: use.service)
        unit = priced.billedCounters(of: main, in: use).first?.unit
        guard !period.isEmpty else { return }
        let mainUse = try total(of: main, use, in: period, priced: priced)
        var subUse = ExactDecimal.zero
        for meter in subMeters { subUse = try subUse + add(meter, priced: priced, source: source) }
        guard problems.isEmpty else { return }
        var figures = Figures(
            mainUse: mainUse, subUse: subUse, isEstimated: isEstimated, sharing: priced.sharing(of: main))
        if figures.sharing != .notShared { share(&figures) }
        figures.awaitsReading = awaitsReading
        self.figures = figures
        let tenancies = claims.values.flatMap(\.periods).filter { $0 != period }
        if !tenancies.isEmpty { use = try priced.use(of: main, for: [days] + tenancies, source: source) }
    }

    /// The stretches in which the account had a meter below the main one.
    func tenancy(of claimant: Claimant) -> [Range<CivilDate>] { Self.joined(claims[claimant]?.periods ?? []) }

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
    private mutating func add(_ meter: Meter, priced: PricedPeriod, source: UseSource) throws -> ExactDecimal {
        let use = try priced.use(of: meter, for: [period], source: source)
        let whole = try total(of: meter, use, in: period, priced: priced)
        guard priced.sharing(of: main) != .notShared else { return whole }
        var own = whole
        let subMeters = priced.subMeters(of: meter).filter { $0.id != main.id }
        for below in subMeters { own = try own - add(below, priced: priced, source: source) }
        guard problems.isEmpty else { return whole }
        for case (let name?, let days) in meter.accounts(in: period.clamped(to: use.service)) where !days.isEmpty {
            let used =
                try subMeters.isEmpty
                ? total(of: meter, use, in: days, priced: priced)
                : own.trimmed(toScale: Timeline.decimalsOfSplit).share(days.dayCount, of: period.dayCount)
            let claimant = priced.claimant(name, through: meter)
            var claim = claims[claimant] ?? Claim(name: name)
            claim.use = claim.use + max(used, .zero)
            claim.periods.append(days)
            claims[claimant] = claim
        }
        return whole
    }

    /// Zero, with a problem noted, if it is unknown.
    private mutating func total(of meter: Meter, _ use: MeterUse, in days: Range<CivilDate>, priced: PricedPeriod)
        throws
        -> ExactDecimal
    {
        let (served, mainUnit) = (days.clamped(to: use.service), unit)
        let legs = try problems.collect {
            try Refusal.at(meter.code) { () -> [[Leg]] in
                if use.lacksFirstReading { throw Refusal(cause: "needs-reading", ["date": priced.period.lowerBound]) }
                guard !served.isEmpty else { return [] }
                guard !use.counters.isEmpty else { throw Refusal(cause: "no-counter") }
                return try priced.billedCounters(of: meter, in: use).map { counter in
                    guard UnitSymbol.agree(counter.unit, mainUnit) else {
                        throw Refusal(
                            cause: "main-unit-differs", ["unit": counter.unit ?? "", "other": mainUnit ?? ""])
                    }
                    return try counter.legs(in: served)
                }
            }
        }
        isEstimated = isEstimated || legs?.contains(where: \.isEstimated) == true
        awaitsReading = awaitsReading || legs?.contains(where: \.awaitsReading) == true
        return (legs ?? []).reduce(.zero) { $0 + $1.use }
    }

    private mutating func share(_ figures: inout Figures) {
        let ordered = claims.sorted { $0.key < $1.key }
        let claimedDays = Self.dayCount(coveredBy: ordered.flatMap(\.value.periods))
        let parts = figures.difference.trimmed(toScale: Timeline.decimalsOfSplit)
            .apportioned(by: [ExactDecimal(claimedDays), ExactDecimal(period.dayCount - claimedDays)])
        if claimedDays < period.dayCount { figures.unclaimed = parts[1] }
        guard !ordered.isEmpty else { return }
        if ordered.allSatisfy({ $0.value.use == .zero }) { figures.sharing = .equal }
        let weights = ordered.map { _, claim in
            figures.sharing == .use ? claim.use : ExactDecimal(Self.dayCount(coveredBy: claim.periods))
        }
        figures.wholeWeight = weights.reduce(.zero, +)
        let quantities = parts[0].apportioned(by: weights)
        for (index, (claimant, claim)) in ordered.enumerated() {
            shares[claimant] = Share(account: claim.name, weight: weights[index], quantity: quantities[index])
        }
    }

    /// An account with two meters counts once.
    private static func dayCount(coveredBy periods: [Range<CivilDate>]) -> Int {
        joined(periods).reduce(0) { $0 + $1.dayCount }
    }

    /// The same days in as few stretches as possible, in order.
    private static func joined(_ periods: [Range<CivilDate>]) -> [Range<CivilDate>] {
        var stretches: [Range<CivilDate>] = []
        for period in periods.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if let last = stretches.last, last.upperBound >= period.lowerBound {
                stretches[stretches.count - 1] = last.lowerBound..<max(last.upperBound, period.upperBound)
            } else {
                stretches.append(period)
            }
        }
        return stretches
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
            "unclaimed": figures?.unclaimed,
            "shares": orderedShares.map {
                ["account": $0.account, "weight": $0.weight, "quantity": $0.quantity] as JSON
            },
        ]
    }
}

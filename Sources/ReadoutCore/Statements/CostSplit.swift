/// One cost, shared among the flats for its days in one period. The shares of all periods add up to it exactly.
struct CostSplit {
    /// One flat's share of one part of the key, while it had one tenant or none.
    struct Entry {
        let claim: CostWeighing.Claim
        let line: StatementLine
    }

    /// Rounding a share for other dates moves it by at most this many of the currency's last digits.
    private static let mostRoundingSteps: Int128 = 2

    /// By `Account.key`, and nil for the empty flats.
    private(set) var entries: [String?: [Entry]] = [:]

    private let cost: Cost
    private let priced: PricedPeriod
    private let days: Range<CivilDate>
    private let flats: [Flat]

    init(_ cost: Cost, in priced: PricedPeriod, source: UseSource) throws {
        self.cost = cost
        self.priced = priced
        days = cost.period.clamped(to: priced.period)
        flats = priced.costList.flats(sharing: cost)
        let amounts = cost.amount.rounded(toScale: priced.costList.decimals)
            .apportioned(by: cost.key.parts.map(\.percent))
        var problems = Problems()
        for (part, amount) in zip(cost.key.parts, amounts) {
            try problems.collect { try share(amount, by: part, source: source) }
        }
        try problems.refuseIfAny()
    }

    private mutating func share(_ amount: ExactDecimal, by part: CostKey.Part, source: UseSource) throws {
        var weighing = try weighingOfPeriod(by: part.basis, source: source)
        let isEstimated = weighing.claims.flatMap(\.counters).contains(where: \.legs.isEstimated)
        let isEqualInstead = weighing.wholeWeight == .zero
        if isEqualInstead { weighing = try weigh(by: .equal, in: [days], frame: days, source: source) }
        let (sharedAmount, portion) = try self.portion(of: amount, by: part.basis, source: source)
        let wholeWeight = weighing.wholeWeight
        let claims = weighing.claims.filter { $0.weight != .zero || !$0.counters.isEmpty }
        let shares = claims.map { claim in
            CostShare(
                cost: cost, percent: part.percent, basis: part.basis, partAmount: amount, portion: portion,
                sharedAmount: sharedAmount, isEqualInstead: isEqualInstead, flat: claim.flat.name, size: claim.size,
                weight: claim.weight, wholeWeight: wholeWeight, unit: weighing.unit)
        }
        let settled = zip(claims, shares).map { claim, share in settledAmount(of: share, for: claim) }
        let amounts = Self.apportion(sharedAmount, by: claims.map(\.weight), keeping: settled)
        for (index, claim) in claims.enumerated() {
            let line = StatementLine(
                kind: .cost, period: claim.days, amount: amounts[index], item: cost.item, quantity: claim.weight,
                unit: weighing.unit, tax: cost.tax, isEstimated: isEstimated, share: shares[index])
            entries[claim.account.map(Account.key), default: []].append(Entry(claim: claim, line: line))
        }
    }

    /// By the period's own readings. Meters that are read only for the cost's dates are split by days within those.
    private func weighingOfPeriod(by basis: CostKey.Basis, source: UseSource) throws -> CostWeighing {
        var problems = Problems()
        for frame in [priced.period, cost.period].distinct {
            var attempt = Problems()
            if let weighing = try attempt.collect({ try weigh(by: basis, in: [days], frame: frame, source: source) }) {
                return weighing
            }
            if problems.isEmpty { problems = attempt }
        }
        throw problems.refusal ?? Refusal(cause: "no-flats-to-share")
    }

    /// The part that falls on this period is the difference of two running totals, so no cent is lost between periods.
    private func portion(of amount: ExactDecimal, by basis: CostKey.Basis, source: UseSource) throws
        -> (amount: ExactDecimal, portion: CostShare.Portion?)
    {
        guard days != cost.period else { return (amount, nil) }
        let parts = cost.period.cut(at: [days.lowerBound, days.upperBound])
        var ignored = Problems()
        let known = try ignored.collect { try weigh(by: basis, in: parts, frame: cost.period, source: source) }
        let weighing = known?.wholeWeight == .zero ? nil : known
        func weight(before day: CivilDate) -> ExactDecimal {
            weighing?.weight(before: day) ?? ExactDecimal(day.number - cost.period.lowerBound.number)
        }
        let whole = weight(before: cost.period.upperBound)
        func runningTotal(_ weight: ExactDecimal) -> ExactDecimal {
            amount.apportioned(by: [weight, whole - weight])[0]
        }
        let start = weight(before: days.lowerBound)
        let end = weight(before: days.upperBound)
        let portion = CostShare.Portion(weight: end - start, wholeWeight: whole, isByDays: weighing == nil)
        return (runningTotal(end) - runningTotal(start), portion)
    }

    private func weigh(
        by basis: CostKey.Basis, in parts: [Range<CivilDate>], frame: Range<CivilDate>, source: UseSource
    )
        throws -> CostWeighing
    {
        try CostWeighing(flats, by: basis, in: parts, frame: frame, priced: priced, source: source)
    }

    /// What a final statement has billed for this very share.
    private func settledAmount(of share: CostShare, for claim: CostWeighing.Claim) -> ExactDecimal? {
        let lines = priced.finalStatements(of: claim.account).flatMap(\.lines)
        return lines.first { $0.period == claim.days && $0.share?.subject == share.subject }?.amount
    }

    /// A settled amount stays if only rounding would change it, so that nobody who has left is billed for a cent.
    private static func apportion(_ amount: ExactDecimal, by weights: [ExactDecimal], keeping settled: [ExactDecimal?])
        -> [ExactDecimal]
    {
        let plain = amount.apportioned(by: weights)
        let rounding = ExactDecimal(units: mostRoundingSteps, scale: amount.scale)
        let kept: [ExactDecimal?] = zip(plain, settled).map { plain, settled in
            settled.flatMap { ($0 - plain).magnitude <= rounding ? $0 : nil }
        }
        let otherWeights: [ExactDecimal] = zip(weights, kept).map { weight, kept in kept == nil ? weight : .zero }
        guard otherWeights.contains(where: { $0 > .zero }) else { return plain }
        let rest: ExactDecimal = kept.compactMap { $0 }.reduce(amount, -)
        return zip(kept, rest.apportioned(by: otherWeights)).map { $0 ?? $1 }
    }
}

extension PricedPeriod {
    /// The shares of the empty flats of a building. A cost that cannot be shared is among the `problems`.
    public func unbilledCosts(in building: BillingScope, source: UseSource, problems: inout Problems) throws
        -> [UnbilledCost]
    {
        var all: [UnbilledCost] = []
        for (index, cost) in costs.enumerated() where cost.scope.overlaps(building) {
            let split = try problems.collect { try Refusal.at(cost.item) { try self.split(index, source: source) } }
            var own: [UnbilledCost] = []
            for entry in split?.entries[nil] ?? [] {
                let claim = entry.claim
                if let same = own.firstIndex(where: { $0.flat == claim.flat.name && $0.period == claim.days }) {
                    own[same].amount = own[same].amount + entry.line.amount
                } else {
                    own.append(
                        UnbilledCost(
                            building: cost.building, flat: claim.flat.name, item: cost.item, period: claim.days,
                            amount: entry.line.amount))
                }
            }
            all += own.filter { $0.amount != .zero }
        }
        return all
    }

    /// The flats that pay nothing of a part that goes by use, since they have no meter for it.
    public func unmeteredFlats(in building: BillingScope) -> [(flat: Flat, medium: Medium)] {
        var found: [(flat: Flat, medium: Medium)] = []
        var seen: Set<[String?]> = []
        for cost in costs where cost.scope.overlaps(building) {
            for case .use(let medium) in cost.key.parts.map(\.basis) {
                guard seen.insert([cost.building?.lowercased(), medium.rawValue]).inserted else { continue }
                found += costList.flats(sharing: cost).filter { meters(in: $0, of: medium).isEmpty }.map {
                    ($0, medium)
                }
            }
        }
        return found
    }
}

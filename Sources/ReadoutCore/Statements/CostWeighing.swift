/// Weighs the flats of a building by one basis of a cost's key.
struct CostWeighing {
    /// One flat while it had one tenant, or none.
    struct Claim {
        let flat: Flat
        let account: String?
        let days: Range<CivilDate>
        var weight = ExactDecimal.zero
        /// See `CostShare.size`.
        var size: ExactDecimal?
        var counters: [Statement.Counter] = []
        var warnings: [Phrase] = []
    }

    /// What an allocator counts. It cannot be added to any real unit.
    private static let allocatorUnit = "units"

    private(set) var claims: [Claim] = []
    /// Of the meters.
    private(set) var unit: String?

    private let priced: PricedPeriod
    private let frame: Range<CivilDate>
    private let cuts: [CivilDate]

    /// The meters are read at both ends of `frame`, and split within it at the ends of `parts`. Each claim lies within
    /// one of those. Refuses if a flat's weight is unknown, since all shares depend on it.
    init(
        _ flats: [Flat], by basis: CostKey.Basis, in parts: [Range<CivilDate>], frame: Range<CivilDate>,
        priced: PricedPeriod, source: UseSource
    ) throws {
        self.priced = priced
        self.frame = frame
        cuts = parts.flatMap { [$0.lowerBound, $0.upperBound] }
        guard !flats.isEmpty else { throw Refusal(cause: "no-flats-to-share") }
        var problems = Problems()
        var meterCount = 0
        for flat in flats {
            let stays = parts.flatMap { $0.cut(at: flat.tenancies.compactMap(\.since)) }
            var own = stays.map { Claim(flat: flat, account: flat.tenancies.account(on: $0.lowerBound), days: $0) }
            if case .use(let medium) = basis {
                for meter in priced.meters(in: flat, of: medium) {
                    meterCount += 1
                    try problems.collect { try Refusal.at(meter.code) { try add(meter, to: &own, source: source) } }
                }
            } else {
                try problems.collect { own = try own.map { try Self.weighedByDays($0, basis: basis) } }
            }
            claims += own
        }
        if case .use(let medium) = basis, meterCount == 0 {
            throw Refusal(cause: "no-meters-to-share", ["medium": medium.rawValue])
        }
        try problems.refuseIfAny()
    }

    var wholeWeight: ExactDecimal { claims.reduce(.zero) { $0 + $1.weight } }

    /// Of all flats, in those of its parts that lie before this day.
    func weight(before day: CivilDate) -> ExactDecimal {
        claims.filter { $0.days.upperBound <= day }.reduce(.zero) { $0 + $1.weight }
    }

    private static func weighedByDays(_ original: Claim, basis: CostKey.Basis) throws -> Claim {
        var claim = original
        let flat = claim.flat
        var sizes: Set<ExactDecimal> = []
        for days in claim.days.cut(at: flat.households.compactMap(\.since)) {
            var size = ExactDecimal.one
            if basis == .area {
                guard let area = flat.area else { throw Refusal(cause: "needs-area", ["flat": flat.title]) }
                size = area.trimmed()
            } else if basis == .persons {
                let persons = flat.persons(on: days.lowerBound)
                guard persons != nil || claim.account == nil else {
                    throw Refusal(cause: "needs-persons", ["flat": flat.title, "date": days.lowerBound])
                }
                size = ExactDecimal(persons ?? 0)
            }
            sizes.insert(size)
            claim.weight = claim.weight + size * ExactDecimal(days.dayCount)
        }
        claim.size = basis != .equal && sizes.count == 1 ? sizes.first : nil
        return claim
    }

    /// What a flat's meter below this one counted is that flat's, and so is taken off.
    private mutating func add(_ meter: Meter, to claims: inout [Claim], source: UseSource) throws {
        let ends = cuts + claims.map(\.days.lowerBound)
        let use = try source(meter, frame, ends)
        let below = priced.subMeters(of: meter).filter { $0.flatKey != nil && $0.medium == meter.medium }
        let usesBelow = try below.map { try source($0, frame, ends) }
        for index in claims.indices {
            let days = claims[index].days
            let own = try counters(of: meter, use, in: days)
            var weight: ExactDecimal = own.reduce(.zero) { $0 + $1.legs.use }
            for (subMeter, subUse) in zip(below, usesBelow) {
                weight = try counters(of: subMeter, subUse, in: days).reduce(weight) { $0 - $1.legs.use }
            }
            claims[index].weight = claims[index].weight + max(weight, .zero)
            claims[index].counters += own
            claims[index].warnings += use.warnings
        }
    }

    private mutating func counters(of meter: Meter, _ use: MeterUse, in days: Range<CivilDate>) throws
        -> [Statement.Counter]
    {
        if use.lacksFirstReading { throw Refusal(cause: "needs-reading", ["date": frame.lowerBound]) }
        let served = days.clamped(to: use.service)
        guard !served.isEmpty else { return [] }
        var counters: [Statement.Counter] = []
        for counter in priced.billedCounters(of: meter, in: use) {
            let own = meter.terms.yearlyReset == nil ? counter.unit : counter.unit ?? Self.allocatorUnit
            guard UnitSymbol.agree(own, unit) else {
                throw Refusal(cause: "units-differ", ["unit": own ?? "", "other": unit ?? ""])
            }
            unit = unit ?? own
            counters.append(
                Statement.Counter(counter, of: meter, among: use, in: served, legs: try counter.legs(in: served)))
        }
        return counters
    }
}

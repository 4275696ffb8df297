/// Prices all that one account used in one building and period.
public struct Pricing {
    public private(set) var statement: Statement
    /// What the statement lacks. With any of these it must not be used.
    public private(set) var problems = Problems()
    /// What a person should look at before sending it.
    public private(set) var warnings: [Phrase] = []

    private let priced: PricedPeriod
    private let key: String
    private var decimals: Int { statement.issuer.decimals }

    public init(_ account: Account, in priced: PricedPeriod, issuer: Statement.Issuer, source: UseSource) throws {
        statement = Statement(account: account, period: priced.period, issuer: issuer)
        (self.priced, key) = (priced, Account.key(account.name))
        var problems = Problems()
        let meters = priced.meters(ofAccount: key)
        for meter in meters { try problems.collect { try Refusal.at(meter.code) { try add(meter, source: source) } } }
        var seen: Set<MeterID> = []
        for meter in meters {
            let claimant = priced.claimant(account.name, through: meter)
            for main in priced.mainMeters(above: meter) where priced.sharing(of: main) != .notShared {
                guard seen.insert(main.id).inserted else { continue }
                try problems.collect {
                    try Refusal.at(Phrase("place.share", ["meter": main.code])) {
                        try addShare(of: priced.balance(of: main, source: source), for: claimant)
                    }
                }
            }
        }
        for index in priced.costIndices(ofAccount: key) {
            try problems.collect {
                try Refusal.at(Phrase("place.share", ["meter": priced.costs[index].item])) {
                    addShares(of: try priced.split(index, source: source))
                }
            }
        }
        statement.building = priced.scope.name
        let sharingFlats: [String] = statement.lines.compactMap(\.share?.flat)
        statement.flats = (meters.compactMap(\.terms.flat) + sharingFlats).distinct
        addTaxes()
        for final in priced.finalStatements(of: account.name) {
            if final.period.clamped(to: priced.period) == final.period {
                statement.lines.append(final.deduction)
            } else {
                problems.add(
                    Refusal(cause: "cuts-final-statement", ["account": account.name, "period": final.period]))
            }
        }
        self.problems = problems
    }

    private mutating func addShares(of split: CostSplit) {
        for entry in split.entries[key] ?? [] {
            statement.lines.append(entry.line)
            warnings += entry.claim.warnings
            let shown = statement.counters
            statement.counters += entry.claim.counters.filter { counter in
                !shown.contains { $0.meterID == counter.meterID && $0.period.overlaps(counter.period) }
            }
        }
    }

    /// Such a meter is billed only through the costs that are shared by it, so days without one must not pass unnoticed.
    private mutating func warnOfDaysWithoutCost(for meter: Meter) {
        let covered = priced.costList.costs(sharedBy: meter).map(\.period)
        let ends = covered.flatMap { [$0.lowerBound, $0.upperBound] }
        let parts = meter.periods(ofAccount: key, in: priced.period).flatMap { $0.cut(at: ends) }
        guard let bare = parts.first(where: { part in !covered.contains { $0.overlaps(part) } }),
            bare.lowerBound <= meter.retiredOn ?? bare.lowerBound
        else { return }
        warnings.append(Phrase("warning.no-cost", ["meter": meter.code, "date": bare.lowerBound]))
    }

    private mutating func add(_ meter: Meter, source: UseSource) throws {
        if priced.isOnlyForCosts(meter) { return warnOfDaysWithoutCost(for: meter) }
        let use = try priced.use(of: meter, source: source)
        if use.lacksFirstReading, meter.account(on: priced.period.lowerBound).map(Account.key) == key {
            throw Refusal(cause: "needs-reading", ["date": priced.period.lowerBound])
        }
        // A gauge or a thermometer may have an account, but has nothing to bill.
        if use.counters.isEmpty, priced.prices.terms(of: meter).tariffs.isEmpty { return }
        warnings += use.warnings
        for days in meter.periods(ofAccount: key, in: use.service) {
            var problems = Problems()
            let runs = try problems.collect { try checkedRuns(of: meter, use, in: days) }
            let counters = try problems.collect { try self.counters(of: meter, use, in: days, runs: runs ?? []) }
            statement.counters += counters ?? []
            try problems.refuseIfAny()
            if priced.subMeters(of: meter).isEmpty {
                try addUse(of: meter, use, runs: runs ?? [])
            } else if priced.sharing(of: meter) == .notShared {
                try addRemainder(of: Balance(of: meter, in: days, priced: priced, source: source))
            }
            for run in runs ?? [] where run.item.basis != .unit { addTime(of: meter, run: run) }
        }
    }

    /// Refuses prices that do not fit the meter's registers or unit.
    private mutating func checkedRuns(of meter: Meter, _ use: MeterUse, in days: Range<CivilDate>) throws
        -> [PriceList.Run]
    {
        let runs = try priced.prices.runs(for: meter, in: days)
        let items = runs.map(\.item).filter { $0.basis == .unit }
        let unused = items.first { item in !use.counters.contains { item.prices(register: $0.name) } }
        for counter in use.counters where !items.isEmpty {
            let own = runs.filter { $0.item.prices(register: counter.name) }
            if let item = own.map(\.item).first(where: { !UnitSymbol.agree($0.unit, counter.unit) }) {
                throw Refusal(
                    cause: "price-unit-differs",
                    ["unit": counter.unit ?? "", "item": item.name, "other": item.unit ?? ""])
            }
            if own.isEmpty, let unused {
                throw Refusal(
                    cause: "priced-field-is-absent",
                    ["tariff": unused.tariff, "field": unused.field ?? "", "fields": use.counters.map(\.name)])
            }
            if own.isEmpty {
                warnings.append(Phrase("warning.unpriced-register", ["meter": meter.code, "field": counter.name]))
            }
            if let first = own.min(by: { $0.period.lowerBound < $1.period.lowerBound }),
                first.period.lowerBound > days.lowerBound
            {
                throw Refusal(cause: "needs-price", ["tariff": first.item.tariff, "date": days.lowerBound])
            }
        }
        return runs
    }

    /// Cut wherever a price changes, so that each line's quantity can be found among the readings.
    private func counters(of meter: Meter, _ use: MeterUse, in days: Range<CivilDate>, runs: [PriceList.Run]) throws
        -> [Statement.Counter]
    {
        try priced.billedCounters(of: meter, in: use).map { counter in
            // The whole comes first, so that a missing end is named rather than a cut that hangs on it.
            _ = try counter.legs(in: days)
            let cuts = runs.filter { $0.item.prices(register: counter.name) }.map(\.period.lowerBound)
            return Statement.Counter(
                counter, of: meter, among: use, in: days, legs: try days.cut(at: cuts).flatMap(counter.legs))
        }
    }

    private mutating func addUse(of meter: Meter, _ use: MeterUse, runs: [PriceList.Run]) throws {
        for counter in use.counters {
            for run in runs where run.item.prices(register: counter.name) && run.item.price != .zero {
                let legs = try counter.legs(in: run.period)
                var line = line(.use, legs.use, at: run.item.price, in: run.period)
                (line.meter, line.field, line.unit) = (
                    meter.code, use.counters.count > 1 ? counter.name : nil, counter.unit
                )
                (line.item, line.tax, line.isEstimated) = (run.item.name, run.item.tax, legs.isEstimated)
                statement.lines.append(line)
            }
        }
    }

    private mutating func addTime(of meter: Meter, run: PriceList.Run) {
        let (item, time) = (run.item, TimeCount(run.period, in: run.item.basis))
        guard item.price != .zero else { return }
        statement.lines.append(
            StatementLine(
                kind: .time, period: run.period, amount: time.times(item.price, scale: decimals), meter: meter.code,
                item: item.name, quantity: time.approximation, unit: item.basis.rawValue, time: time, price: item.price,
                tax: item.tax))
    }

    /// The account of a main meter pays for what the sub-meters did not count, since they are billed for the rest.
    private mutating func addRemainder(of balance: Balance) throws {
        try balance.problems.refuseIfAny()
        guard let figures = balance.figures else { return }
        try addLines(
            .use, for: figures.difference, of: balance, in: [balance.period],
            runs: checkedRuns(of: balance.main, balance.use, in: balance.period))
        statement.differences.append(
            Statement.Difference(
                meter: balance.main.code, unit: balance.unit, period: balance.period, figures: figures, share: nil,
                counters: []))
    }

    private mutating func addShare(of balance: Balance, for claimant: Balance.Claimant) throws {
        try balance.problems.refuseIfAny()
        guard let figures = balance.figures, let share = balance.shares[claimant] else { return }
        let runs = try checkedRuns(of: balance.main, balance.use, in: balance.period)
        try addLines(.share, for: share.quantity, of: balance, in: balance.tenancy(of: claimant), runs: runs)
        warnings += balance.use.warnings
        statement.differences.append(
            Statement.Difference(
                meter: balance.main.code, unit: balance.unit, period: balance.period, figures: figures, share: share,
                counters: try counters(of: balance.main, balance.use, in: balance.period, runs: runs)))
    }

    /// Where the main meter has several prices in `periods`, the quantity is spread over them as its own use is.
    private mutating func addLines(
        _ kind: StatementLine.Kind, for quantity: ExactDecimal, of balance: Balance, in periods: [Range<CivilDate>],
        runs: [PriceList.Run]
    ) throws {
        let parts = try priced.billedCounters(of: balance.main, in: balance.use).flatMap { counter in
            let own = runs.filter { $0.item.prices(register: counter.name) }
            let stretches = periods.flatMap { $0.cut(at: own.map(\.period.lowerBound)) }
            return try stretches.map { days in
                let items = own.filter { $0.period.overlaps(days) && $0.item.price != .zero }.map(\.item)
                return (field: counter.name, days: days, items: items, use: max(try counter.legs(in: days).use, .zero))
            }
        }
        let weights =
            parts.allSatisfy { $0.use == .zero } ? parts.map { ExactDecimal($0.days.dayCount) } : parts.map(\.use)
        for (part, quantity) in zip(parts, quantity.trimmed(toScale: Timeline.decimalsOfSplit).apportioned(by: weights))
        {
            for tax in part.items.map(\.tax).distinct {
                let items = part.items.filter { $0.tax == tax }
                var line = line(kind, quantity, at: items.reduce(.zero) { $0 + $1.price }, in: part.days)
                (line.meter, line.field) = (balance.main.code, balance.use.counters.count > 1 ? part.field : nil)
                (line.item, line.unit, line.tax) = (items.map(\.name).joined(separator: " + "), balance.unit, tax)
                line.isEstimated = balance.figures?.isEstimated ?? false
                statement.lines.append(line)
            }
        }
    }

    private mutating func addTaxes() {
        let lines = statement.lines
        for rate in Set(lines.compactMap(\.tax)).sorted() where rate != .zero {
            let base = statement.sum(of: lines.filter { $0.tax == rate })
            let amount = (base * rate * .powerOfTen(-2)).rounded(toScale: decimals)
            statement.lines.append(
                StatementLine(kind: .tax, period: priced.period, amount: amount, quantity: base, tax: rate))
        }
    }

    private func line(
        _ kind: StatementLine.Kind, _ quantity: ExactDecimal, at price: ExactDecimal, in days: Range<CivilDate>
    )
        -> StatementLine
    {
        StatementLine(
            kind: kind, period: days, amount: (quantity * price).rounded(toScale: decimals), quantity: quantity,
            price: price)
    }
}

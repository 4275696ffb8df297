/// What a statement takes from earlier periods.
extension Statement {
    /// Notes the same account's use in the period before, and its total if that could be priced.
    public mutating func compare(with earlier: Statement, isPriced: Bool) {
        if isPriced, !earlier.isEmpty {
            previous = Comparison(
                period: earlier.period, figure: earlier.totalWithoutCorrections, isEstimated: earlier.isEstimated)
        }
        for index in counters.indices {
            let counter = counters[index]
            guard
                let same = earlier.counters.last(where: { $0.meterID == counter.meterID && $0.field == counter.field }),
                UnitSymbol.agree(same.unit, counter.unit)
            else { continue }
            counters[index].previous = Comparison(
                period: same.period, figure: same.legs.use, isEstimated: same.legs.isEstimated)
        }
    }

    /// Adds a line for what a closed period costs now, beyond all that has been billed for it. `frozen` are all of the
    /// account's statements of closed periods, which hold that period's own and any earlier corrections.
    public mutating func correct(_ now: Statement, against frozen: [Statement]) {
        let original = frozen.first { $0.period == now.period }
        let corrections = frozen.flatMap(\.lines).filter { $0.kind == .correction && $0.period == now.period }
        let billed = sum(of: corrections) + (original?.totalWithoutCorrections ?? .zero)
        guard now.total != billed else { return }
        let reckoning = StatementLine.Reckoning(billed: billed, now: now.total, changes: now.changes(since: original))
        let amount = (now.total - billed).rounded(toScale: issuer.decimals)
        guard amount != .zero else { return }
        lines.append(
            StatementLine(
                kind: .correction, period: now.period, amount: amount, isEstimated: now.isEstimated,
                reckoning: reckoning))
    }

    private func changes(since original: Statement?) -> [StatementLine.Change] {
        let (before, now) = (original?.quantities ?? [], quantities)
        return (before + now).map(\.subject).distinct.compactMap { subject in
            let billed = before.filter { $0.subject == subject }.reduce(.zero) { $0 + $1.figure }
            let today = now.filter { $0.subject == subject }.reduce(.zero) { $0 + $1.figure }
            guard billed != today else { return nil }
            return StatementLine.Change(
                meter: subject.meter, field: subject.field, unit: subject.unit, billed: billed, now: today)
        }
    }

    private struct Subject: Hashable {
        let meter: String
        let field: String?
        let unit: String?
    }

    /// The use of each register, and each share of a main meter's difference.
    private var quantities: [(subject: Subject, figure: ExactDecimal)] {
        let own = counters.map {
            (Subject(meter: $0.meter, field: $0.isOneOfSeveral ? $0.field : nil, unit: $0.unit), $0.legs.use)
        }
        let shared = differences.map {
            (Subject(meter: $0.meter, field: nil, unit: $0.unit), $0.share?.quantity ?? -$0.figures.subUse)
        }
        return own + shared
    }
}

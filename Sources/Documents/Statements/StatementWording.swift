import ReadoutCore

/// The words, numbers and dates of a statement, in its language.
public struct StatementWording {
    /// A number is never parted from its unit, nor a day from its month.
    private static let space = "\u{a0}"

    private let language: Language
    private let issuer: Statement.Issuer

    public init(_ language: Language, issuer: Statement.Issuer) { (self.language, self.issuer) = (language, issuer) }

    func callAsFunction(_ key: String, _ facts: JSON = [:]) -> String { Phrase(key, facts).text(in: language) }

    func number(_ value: ExactDecimal) -> String { value.description.replacing(".", with: self("number.point")) }

    public func quantity(_ value: ExactDecimal, _ unit: String?) -> String { joined(number(value), unit) }

    /// With its thousands set apart.
    public func money(_ amount: ExactDecimal) -> String {
        let parts = amount.magnitude.description.split(separator: ".")
        let groups = sequence(first: parts[0]) { $0.count > 3 ? $0.dropLast(3) : nil }.map { $0.suffix(3) }.reversed()
        let whole = (amount < .zero ? "-" : "") + groups.joined(separator: self("number.thousands"))
        return ([whole] + parts.dropFirst().map(String.init)).joined(separator: self("number.point"))
    }

    public func sum(_ amount: ExactDecimal) -> String { joined(money(amount), issuer.currency) }

    func date(_ day: CivilDate) -> String {
        self("date", ["day": day.day, "month": Phrase("month.\(day.month)"), "year": day.year])
    }

    /// From its first day to its last.
    public func days(_ period: Range<CivilDate>) -> String { "\(date(period.lowerBound)) – \(date(period.lastDay))" }

    func medium(_ medium: Medium?) -> String? {
        guard let medium, medium != .other else { return nil }
        return self("medium.\(medium.rawValue)")
    }

    /// What the line is for.
    public func title(of line: StatementLine) -> String {
        let estimate = line.isEstimated ? self("pdf.estimated") : ""
        switch line.kind {
        case .use, .time: return (line.item ?? "") + estimate
        case .share: return self("pdf.share-of-difference", ["item": line.item ?? ""]) + estimate
        case .cost:
            return [line.item, line.share.map(method)].compactMap { $0 }.joined(separator: ", ") + estimate
        case .settled:
            return self("pdf.settled", ["number": line.item ?? ""])
        case .tax: return self("pdf.tax-line", ["rate": percent(line.tax) ?? ""])
        case .correction where line.reckoning?.isReversal == true:
            return self("pdf.correction-reversed", ["days": days(line.period)])
        case .correction: return self("pdf.correction", ["days": days(line.period)]) + estimate
        }
    }

    /// The tax within a correction.
    public func includedTax(_ tax: StatementLine.Tax) -> String {
        let (rate, base, amount) = (percent(tax.rate) ?? "", money(tax.base), money(tax.amount))
        return self("pdf.included-tax", ["rate": rate, "base": base, "amount": amount])
    }

    /// Its building and flats. Nil if it has neither.
    public func place(of statement: Statement) -> String? {
        let flats = (statement.flats ?? []).map { name in
            // A name such as "Shop" or "Flat 2" says what it is.
            name.first?.isNumber == true ? self("pdf.flat", ["flat": name]) : name
        }
        return ([statement.building].compactMap { $0 } + flats).joined(separator: ", ").nonBlank
    }

    public func quantity(of line: StatementLine) -> String? {
        if line.kind == .tax { return line.quantity.map { self("pdf.tax-base", ["amount": money($0)]) } }
        if let share = line.share {
            return self("pdf.part-of", ["part": number(share.weight), "whole": number(share.wholeWeight)])
        }
        guard let time = line.time else { return line.quantity.map { quantity($0, line.unit) } }
        let basis = line.unit.flatMap(TariffItem.Basis.init) ?? .day
        return self("duration.\(basis.rawValue)", ["count": time.description])
    }

    /// For a shared cost, the amount that is shared.
    public func price(of line: StatementLine) -> String? {
        line.price.map { number($0.trimmed(toScale: issuer.decimals)) } ?? line.share.map { money($0.sharedAmount) }
    }

    public func percent(_ rate: ExactDecimal?) -> String? {
        rate.map { self("number.percent", ["number": number($0)]) }
    }

    private func joined(_ figure: String, _ unit: String?) -> String { unit.map { figure + Self.space + $0 } ?? figure }
}

import ReadoutCore

/// The words for shared costs, advances and paying.
extension StatementWording {
    public func title(of statement: Statement) -> String {
        if statement.parts != nil { return self("pdf.summary-of-statements") }
        return statement.isFinal == true
            ? self("pdf.final-statement") : self("pdf.statement")
    }

    /// What its balance is, without the sign.
    public func outcomeName(of statement: Statement) -> String {
        if statement.balance < .zero { return self("pdf.to-be-paid-back-to-you") }
        if statement.parts != nil { return self("pdf.billed-beyond-the-advances") }
        return statement.payments?.isEmpty == false ? self("pdf.left-to-pay") : self("pdf.to-pay")
    }

    /// Empty unless there is something to pay.
    public func paymentDetails(of statement: Statement) -> [(name: String, text: String)] {
        guard let order = PaymentOrder(for: statement) else { return [] }
        let issuer = statement.issuer
        let referenceName =
            order.isCzech ? self("pdf.variable-symbol") : self("pdf.reference")
        let all: [(name: String, text: String?)] = [
            (self("pdf.due-by"), date(order.due)),
            (self("pdf.payee"), issuer.iban == nil ? nil : issuer.payeeName),
            (self("pdf.bank-account"), issuer.iban?.czechNumber), ("IBAN", issuer.iban?.grouped),
            ("BIC", issuer.bic), (referenceName, order.reference),
        ]
        return all.compactMap { name, text in text.map { (name, $0) } }
    }

    /// Such as "40% by area".
    public func method(of share: CostShare) -> String {
        let basis = words(for: share.isEqualInstead ? .equal : share.basis)
        return share.percent == CostKey.wholePercent ? basis : "\(percent(share.percent) ?? "") \(basis)"
    }

    /// A weight of this share, with what it counts.
    public func weight(_ figure: ExactDecimal, of share: CostShare) -> String {
        switch share.isEqualInstead ? CostKey.Basis.equal : share.basis {
        case .area: quantity(figure, self("pdf.area-days"))
        case .persons: quantity(figure, self("pdf.person-days"))
        case .equal: quantity(figure, self("pdf.days"))
        case .use: quantity(figure, share.unit == "units" ? self("pdf.units") : share.unit)
        }
    }

    /// How the part of a cost that falls on the statement's period came about. Nil if all of it does.
    func portion(of share: CostShare) -> String? {
        guard let portion = share.portion else { return nil }
        let whole =
            portion.isByDays
            ? quantity(portion.wholeWeight, self("pdf.days")) : number(portion.wholeWeight.trimmed())
        let figures = self("pdf.part-of", ["part": number(portion.weight.trimmed()), "whole": whole])
        let amount = money(share.partAmount)
        return self("pdf.portion", ["amount": amount, "figures": figures])
    }

    private func words(for basis: CostKey.Basis) -> String {
        switch basis {
        case .area: self("pdf.by-area")
        case .persons: self("pdf.by-persons")
        case .equal: self("pdf.in-equal-parts")
        case .use(.water): self("pdf.by-water-used")
        case .use(.hotWater): self("pdf.by-hot-water-used")
        case .use(.gas): self("pdf.by-gas-used")
        case .use(.electricity): self("pdf.by-electricity-used")
        case .use(.heat): self("pdf.by-heat-used")
        case .use(.other): self("pdf.by-use")
        }
    }
}

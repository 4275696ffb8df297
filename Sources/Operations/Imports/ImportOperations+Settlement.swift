import ReadoutCore
import Storage

/// Taking shared costs and payments from files and forms.
extension ImportOperations {
    /// So many are named in a warning.
    private static let mostNamed = 5

    /// Adds one cost, given by the columns of a list of costs, in place of another or beside the others.
    public func setCost(_ cells: [(heading: String, text: String)], replacing old: CostChoice?) throws -> ImportSummary
    {
        try change { ledger in
            try comparingBills(in: ledger) {
                let transaction = ledger.transaction
                let sheet = try Self.withoutRow { try costSheet(ImportFile(row: cells), ImportOptions(), transaction) }
                var costs = try transaction.costs()
                let place = try old?.place(among: costs)
                let replaced = place.map { costs.remove(at: $0) }
                guard let cost = sheet.costs.first, !costs.contains(cost) else {
                    throw Refusal(cause: "cost-exists")
                }
                costs.insert(cost, at: place ?? costs.count)
                try transaction.setCosts(costs)
                var summary = ImportSummary()
                summary.note("cost", cost.title, from: replaced?.details, to: cost.details)
                summary.warnings = try sheet.warnings + warningsOfUnpricedDays(of: [cost], in: transaction)
                return summary
            }
        }
    }

    /// The same for a payment. A monthly one also replaces the account's other one from the same month.
    public func setPayment(_ cells: [(heading: String, text: String)], replacing old: PaymentChoice?) throws
        -> ImportSummary
    {
        try database.write { transaction in
            let sheet = try Self.withoutRow { try paymentSheet(ImportFile(row: cells), ImportOptions(), transaction) }
            guard let payment = sheet.payments.first else { throw Refusal(cause: "empty-payment") }
            var payments = try transaction.payments()
            if let place = try old?.place(among: payments) { payments.remove(at: place) }
            payments.removeAll { other in
                payment.isMonthly && other.isMonthly && other.account == payment.account
                    && other.building == payment.building && other.date.monthIndex == payment.date.monthIndex
            }
            try transaction.setPayments(payments + [payment])
            var summary = ImportSummary()
            summary.note("payment", payment.title, from: nil, to: payment.details)
            summary.warnings = try warningOfClosedDays(of: [payment], in: transaction)
            return summary
        }
    }

    func takeCosts(from file: ImportFile, into ledger: Ledger, options: ImportOptions) throws -> ImportSummary {
        let sheet = try costSheet(file, options, ledger.transaction)
        let edit = try CostEdit(listed: sheet.costs, stored: ledger.transaction.costs())
        try ledger.transaction.setCosts(edit.costs)
        var summary = ImportSummary()
        summary.columns = sheet.columns
        summary.warnings = try sheet.warnings + warningsOfUnpricedDays(of: sheet.costs, in: ledger.transaction)
        for (old, new) in edit.changes {
            summary.note("cost", new.title, from: old?.details, to: new.details)
            guard let old, old.amount != new.amount, old.invoice == nil || new.invoice == nil else { continue }
            summary.warnings.append(
                Phrase("warning.cost-replaced", ["cost": new.title, "new": new.amount, "old": old.amount]))
        }
        return summary
    }

    func takePayments(from file: ImportFile, into ledger: Ledger, options: ImportOptions) throws -> ImportSummary {
        let sheet = try paymentSheet(file, options, ledger.transaction)
        let edit = PaymentEdit(listed: sheet.payments, stored: try ledger.transaction.payments())
        try ledger.transaction.setPayments(edit.payments)
        var summary = ImportSummary()
        summary.columns = sheet.columns
        summary.warnings = sheet.warnings
        for (old, new) in edit.changes {
            summary.note("payment", new.title, from: old?.details, to: new.details)
            guard let old, old.amount != new.amount else { continue }
            summary.warnings.append(
                Phrase("warning.payment-replaced", ["payment": new.title, "new": new.amount, "old": old.amount]))
        }
        if !edit.dropped.isEmpty {
            let named = edit.dropped.prefix(Self.mostNamed).map { "\($0.title), \($0.amount)" }.joined(separator: "; ")
            summary.warnings.append(
                Phrase("warning.payments-are-kept", ["count": edit.dropped.count, "payments": named]))
        }
        let changed = edit.changes.filter { $0.old != $0.new }.map(\.new)
        summary.warnings += try warningOfClosedDays(of: changed, in: ledger.transaction)
        return summary
    }

    /// A form has no rows to name.
    static func withoutRow<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let refusal as Refusal {
            throw refusal.withoutFirstPlace
        }
    }

    private func costSheet(_ file: ImportFile, _ options: ImportOptions, _ transaction: Transaction) throws -> CostSheet
    {
        try CostSheet(
            file, options: options, buildings: BuildingNames(transaction.flats().all.map(\.building)),
            decimals: transaction.letterhead(settings).issuer.decimals)
    }

    private func paymentSheet(_ file: ImportFile, _ options: ImportOptions, _ transaction: Transaction) throws
        -> PaymentSheet
    {
        let names = try transaction.tenantNames().map { (Account.key($0), $0) }
        let ofMeters: [String?] = try transaction.catalog().register.buildings
        return try PaymentSheet(
            file, options: options, accounts: Dictionary(names) { first, _ in first },
            buildings: BuildingNames(ofMeters + transaction.flats().all.map(\.building)),
            decimals: transaction.letterhead(settings).issuer.decimals)
    }

    /// A period that was closed before there were prices or costs has no statements, and so gets no corrections.
    private func warningsOfUnpricedDays(of costs: [Cost], in transaction: Transaction) throws -> [Phrase] {
        let unpriced = try transaction.closedPeriods().all.filter { period in
            !period.isPriced && costs.contains { $0.period.overlaps(period.dates) && $0.scope.overlaps(period.scope) }
        }
        return unpriced.map {
            Phrase("warning.closed-without-statements", ["period": $0.dates])
        }
    }

    /// What a tenant paid for a closed statement is no advance, and would be credited a second time.
    private func warningOfClosedDays(of payments: [Payment], in transaction: Transaction) throws -> [Phrase] {
        let closed = try transaction.closedPeriods().all.filter(\.isPriced)
        guard !closed.isEmpty else { return [] }
        let occupancy = Occupancy(flats: try transaction.flats(), meters: try transaction.catalog().register.meters)
        let late = payments.count { payment in
            closed.contains {
                $0.dates.contains(payment.date) && !occupancy.stays(of: payment.account, in: $0.scope).isEmpty
            }
        }
        guard late > 0 else { return [] }
        return [Phrase("warning.late-payments", ["count": late])]
    }
}

extension Cost {
    fileprivate var details: ImportSummary.Details {
        var details: ImportSummary.Details = [
            ("item", item), ("first_day", "\(period.lowerBound)"), ("last_day", "\(period.lastDay)"),
            ("amount", "\(amount)"), ("key", "\(key)"),
        ]
        if let tax { details.append(("tax", "\(tax)%")) }
        if let invoice { details.append(("invoice", invoice)) }
        return details
    }
}

extension Payment {
    fileprivate var details: ImportSummary.Details { [("amount", "\(amount)")] }
}

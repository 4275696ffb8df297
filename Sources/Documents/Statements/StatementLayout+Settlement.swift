import Imaging
import ReadoutCore

/// The parts of a statement that set advances against its total, say how to pay, and show how costs were shared.
extension StatementLayout {
    /// Of the page's width.
    private static let subjectShare = 0.32
    private static let amountShare = 0.14
    private static let weightShare = 0.2
    /// Two years of monthly advances. More are only counted.
    private static let mostPaymentsListed = 24

    /// Empty if nothing was paid.
    var advances: [Row] {
        guard let payments = statement.payments, !payments.isEmpty else { return [] }
        var listed = payments.prefix(Self.mostPaymentsListed).map {
            "\(say.date($0.date)):\u{a0}\(say.money($0.amount))"
        }
        if payments.count > listed.count { listed.append("… (\(payments.count))") }
        var paid = ruled([
            Cell(0.8, .text(say("pdf.advances-paid")), .text(listed.joined(separator: " · "), .small)),
            Cell(0.2, flushRight: true, .text(say.money(-statement.paid))),
        ])
        paid.staysWithNext = true
        return [paid, sumRow(say.outcomeName(of: statement), statement.balance.magnitude)]
    }

    /// Empty unless there is something to pay, and an account to pay it to.
    var howToPay: [Row] {
        guard let order = PaymentOrder(for: statement), statement.issuer.iban != nil else { return [] }
        let details = [(name: say("pdf.amount"), text: say.sum(order.amount))] + say.paymentDetails(of: statement)
        let lines = details.map { "\($0.name): \($0.text)" }.joined(separator: "\n")
        let modules = order.code.map { QRCode.modules(for: $0, correction: .medium) }
        let name = order.isCzech ? "QR Platba: " : ""
        let hint = order.code.map { _ in
            name + say("pdf.scan-code")
        }
        let row = Row([Cell(0.76, .text(lines), .text(hint, .small)), Cell(0.24, .code(modules))])
        return [heading(say("pdf.how-to-pay")), row]
    }

    /// The closed statements that it adds up.
    var summedParts: [Row] {
        guard let parts = statement.parts else { return [] }
        let names = [say("pdf.number"), say("pdf.total"), say("pdf.advances")]
        func cells(_ subject: String, _ figures: [String?], _ style: PrintedDocument.Style) -> [Cell] {
            [Cell(0.4, .text(subject, style))] + figures.map { Cell(0.2, flushRight: true, .text($0, style)) }
        }
        let rows = parts.map { part in
            ruled(cells(say.days(part.period), [part.number, say.money(part.total), say.money(part.paid)], .plain))
        }
        let title = say("pdf.summed-parts")
        return [heading(title), tableHead(cells(say("pdf.period"), names, .strong))] + rows
    }

    /// With those that its corrections are for.
    var costShares: [Row] {
        let lines = statement.lines.flatMap { $0.kind == .cost ? [$0] : $0.reckoning?.costs ?? [] }
        guard !lines.isEmpty else { return [] }
        let head = tableHead([
            Cell(Self.subjectShare, .text(say("pdf.key"), .strong)),
            Cell(Self.amountShare, flushRight: true, .text(say("pdf.to-share"), .strong)),
            Cell(Self.weightShare, flushRight: true, .text(say("pdf.all-flats"), .strong)),
            Cell(Self.weightShare, flushRight: true, .text(say("pdf.yours"), .strong)),
            Cell(Self.amountShare, flushRight: true, .text(say("pdf.your-share"), .strong)),
        ])
        var rows = [heading(say("pdf.how-the-costs-are-shared")), head]
        var shown: Cost?
        for line in lines {
            guard let share = line.share else { continue }
            if share.cost != shown { rows.append(row(for: share.cost)) }
            shown = share.cost
            rows.append(row(for: share, on: line))
        }
        return rows
    }

    private func row(for cost: Cost) -> Row {
        let invoice = cost.invoice.map { say("pdf.invoice", ["invoice": $0]) }
        let facts = [say.days(cost.period), invoice].compactMap { $0 }.joined(separator: " · ")
        let whole = say("pdf.whole-cost", ["amount": say.sum(cost.amount)])
        var row = ruled([Cell(1, .text("\(cost.item): \(whole)", .strong), .text(facts, .small))])
        row.staysWithNext = true
        return row
    }

    private func row(for share: CostShare, on line: StatementLine) -> Row {
        let days = line.period == statement.period ? nil : say.days(line.period)
        let flat = (statement.flats ?? []).count > 1 ? say("pdf.flat", ["flat": share.flat]) : nil
        let notes = [flat, days, say.portion(of: share)].compactMap { $0 }.joined(separator: "\n")
        let dayCount = say.quantity(ExactDecimal(line.period.dayCount), say("pdf.days"))
        let product = share.size.map { "\(say.quantity($0, share.basis == .area ? "m²" : nil)) × \(dayCount)" }
        return Row([
            Cell(Self.subjectShare, .text(say.method(of: share)), .text(notes.nonBlank, .small)),
            Cell(Self.amountShare, flushRight: true, .text(say.money(share.sharedAmount))),
            Cell(Self.weightShare, flushRight: true, .text(say.weight(share.wholeWeight, of: share))),
            Cell(
                Self.weightShare, flushRight: true, .text(say.weight(share.weight, of: share)), .text(product, .small)),
            Cell(Self.amountShare, flushRight: true, .text(say.money(line.amount), .strong)),
        ])
    }
}

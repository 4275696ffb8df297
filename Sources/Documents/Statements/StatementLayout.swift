import Imaging
import ReadoutCore

/// Lays a statement out so that its reader can check it alone: first what is owed, then the readings behind it.
public struct StatementLayout {
    /// The picture of one field in one record's photo, if there is one.
    public typealias CropSource = (RecordID, _ field: String) throws -> Raster?
    typealias Row = PrintedDocument.Row
    typealias Cell = PrintedDocument.Cell

    /// In points.
    static let gapBetweenSections = 16.0

    let statement: Statement
    let say: StatementWording

    public init(_ statement: Statement, language: Language) {
        (self.statement, say) = (statement, StatementWording(language, issuer: statement.issuer))
    }

    public func document(crops: CropSource) throws -> PrintedDocument {
        let title = say.title(of: statement)
        var document = PrintedDocument(
            title: "\(title) · \(statement.account.name.prefix(60)) · \(say.days(statement.period))")
        let sections: [[Row]] = [
            letterhead(title: title), amounts, advances, remarks, howToPay, summedParts, costShares,
            try readings(crops: crops), try differences(crops: crops),
        ]
        document.rows = sections.flatMap { $0 }
        return document
    }

    func heading(_ text: String) -> Row {
        var row = Row([Cell(1, .text(text, .heading))])
        (row.spaceAbove, row.staysWithNext) = (Self.gapBetweenSections, true)
        return row
    }

    func tableHead(_ cells: [Cell]) -> Row {
        var row = Row(cells)
        (row.isShaded, row.isTableHead, row.staysWithNext) = (true, true, true)
        return row
    }

    func ruled(_ cells: [Cell]) -> Row {
        var row = Row(cells)
        row.hasRuleAbove = true
        return row
    }

    func sumRow(_ name: String, _ amount: ExactDecimal) -> Row {
        var row = ruled([
            Cell(0.6, .text(name, .heading)), Cell(0.4, flushRight: true, .text(say.sum(amount), .heading)),
        ])
        row.isShaded = true
        return row
    }

    private func letterhead(title: String) -> [Row] {
        let (account, sender) = (statement.account, statement.issuer.sender)
        var parties = Row([
            Cell(
                0.55, .text(say("pdf.to"), .small), .text(account.name, .strong), .text(account.address),
                .text(account.email)),
            Cell(0.45, .text(sender.map { _ in say("pdf.from") }, .small), .text(sender)),
        ])
        parties.spaceAbove = Self.gapBetweenSections
        let hasAdvances = statement.payments?.isEmpty == false
        let figure = hasAdvances ? statement.balance.magnitude : statement.total
        let top = Row([
            Cell(0.55, .text(title, .title), .text(say.days(statement.period)), .text(say.place(of: statement))),
            Cell(
                0.45, flushRight: true, .text(say.sum(figure), .title),
                .text(hasAdvances ? say.outcomeName(of: statement) : totalName), .text(issueDetails, .small)),
        ])
        return [top, parties]
    }

    private var issueDetails: String? {
        guard let issue = statement.issue else { return nil }
        var dates = [say("pdf.issued", ["date": say.date(issue.date)])]
        if statement.balance > .zero { dates.append(say("pdf.due", ["date": say.date(issue.due)])) }
        return say("pdf.numbered", ["number": issue.number]) + "\n" + dates.joined(separator: ", ")
    }

    private var totalName: String {
        statement.total < .zero ? say("pdf.total-in-your-favour") : say("pdf.total")
    }

    private var amounts: [Row] {
        let taxShare = statement.lines.contains { $0.kind == .tax } ? 0.08 : 0
        func cells(_ subject: Cell, _ texts: [String?], _ style: PrintedDocument.Style) -> [Cell] {
            let figures = zip([0.22, 0.13, taxShare, 0.15], texts).filter { share, _ in share > 0 }
            return [subject] + figures.map { Cell($0, flushRight: true, .text($1, style)) }
        }
        let subjectShare = 0.5 - taxShare
        let names = [say("pdf.quantity"), say("pdf.price"), say("pdf.tax"), say("pdf.amount")]
        let lines = statement.lines.map { line in
            let subject = Cell(subjectShare, .text(say.title(of: line)), .text(detail(of: line), .small))
            let tax = line.kind == .tax ? nil : say.percent(line.tax)
            return ruled(
                cells(subject, [say.quantity(of: line), say.price(of: line), tax, say.money(line.amount)], .plain))
        }
        let total = sumRow(totalName, statement.total)
        let head = tableHead(cells(Cell(subjectShare, .text(say("pdf.item"), .strong)), names, .strong))
        return [heading(say("pdf.what-you-pay-for")), head] + lines + [total]
    }

    private func detail(of line: StatementLine) -> String? {
        guard let reckoning = line.reckoning else {
            let days = line.period == statement.period ? nil : say.days(line.period)
            return [line.meter, line.field, days].compactMap { $0 }.joined(separator: " · ").nonBlank
        }
        if line.kind == .settled {
            return ([say.days(line.period)] + line.taxes.map(say.includedTax)).joined(separator: "\n")
        }
        let (billed, now) = (say.money(reckoning.billed), say.money(reckoning.now))
        let changes = reckoning.changes.prefix(12).map { change in
            [change.meter, change.field].compactMap { $0 }.joined(separator: " ")
                + ": \(say.number(change.billed)) → \(say.quantity(change.now, change.unit))"
        }
        let reason =
            reckoning.isReversal == true
            ? say("pdf.reversal", ["billed": billed])
            : say("pdf.reckoning", ["billed": billed, "now": now])
        return ([reason] + changes + line.taxes.map(say.includedTax)).joined(separator: "\n")
    }

    private var remarks: [Row] {
        let previous = statement.previous.map { earlier in
            say("pdf.the-period-before") + " (\(say.days(earlier.period))): \(say.sum(earlier.figure))"
                + (earlier.isEstimated ? say("pdf.also-estimated") : "")
        }
        let estimate = say("pdf.rests-on-estimate")
        let advance = statement.nextAdvance.map {
            say("pdf.next-advance", ["amount": say.sum($0)])
        }
        let remarks: [(text: String?, style: PrintedDocument.Style)] = [
            (advance, .strong),
            (previous, .plain), (statement.awaitsReading ? estimate : nil, .strong), (statement.issuer.note, .plain),
        ]
        var rows = remarks.filter { $0.text != nil }.map { Row([Cell(1, .text($0.text, $0.style))]) }
        if !rows.isEmpty { rows[0].spaceAbove = Self.gapBetweenSections / 4 }
        return rows
    }
}

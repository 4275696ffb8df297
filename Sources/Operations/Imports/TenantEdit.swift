import ReadoutCore

/// `TermEdit` for the tenants of a meter or a flat.
struct TenantEdit {
    let tenancies: [Tenancy]
    /// See `TermEdit.outdated`.
    let outdated: [Term]

    /// `subject` is the meter's id or the flat's title.
    init(of subject: String, stored: [Tenancy], listed: [Term], listedBefore: [Term], isPastSettled: Bool) throws {
        let terms = stored.map { Term(name: $0.account, since: $0.since) }
        do {
            let edit = try TermEdit(
                listed: listed, listedBefore: listedBefore, stored: terms, isPastSettled: isPastSettled)
            tenancies = edit.terms.map { Tenancy(account: $0.name, since: $0.since) }
            outdated = edit.outdated
        } catch {
            switch error {
            case .typedOver(let old?, let new):
                throw Refusal(cause: "tenant-typed-over", ["meter": subject, "old": old, "new": new])
            case .typedOver: throw Refusal(cause: "needs-date-of-move", ["meter": subject])
            case .contradicts(let row, let term):
                throw Refusal(cause: "contradicts-move", ["meter": subject, "listed": row.label, "stored": term.label])
            }
        }
        if tenancies != stored { try tenancies.checkNoneIsFarAhead() }
    }
}

extension Term {
    var label: String { (name?.quoted ?? "–") + (since.map { " (\($0))" } ?? "") }

    /// From the cells with these keys. Nil if both are empty.
    init?(in row: Sheet.Row, name: String, since: String, style: CellStyle) throws {
        let text = row[Sheet.key(for: since)]
        guard row[name] != nil || text != nil else { return nil }
        let day = try Refusal.at(since) { try text.flatMap(style.firstDay) }
        self.init(name: row[name], since: day, isDated: text != nil)
    }
}

extension ImportSummary {
    /// `cell` says what the row has, such as: the serial "1001".
    mutating func noteOutdated(_ cell: Phrase, of subject: String, row: Int) {
        warnings.append(Phrase("warning.outdated-cell", ["row": row, "cell": cell, "subject": subject]))
    }
}

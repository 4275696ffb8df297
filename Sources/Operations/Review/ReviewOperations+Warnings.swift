import ReadoutCore
import Storage

/// A reason to ask again before a correction is saved.
public enum CorrectionWarning: Sendable, CustomStringConvertible {
    case format(field: String, reason: String)
    /// The value would be flagged if the machine had read it.
    case flag(Flag, field: String, value: String)
    /// The meter is not registered, and the correction does not ask for that.
    case newMeter(String)
    /// These trusted records would be flagged as a result.
    case contradicts([RecordID])

    public var description: String { phrase.description }

    public var phrase: Phrase {
        switch self {
        case .format(let field, let reason): Phrase("objection.format", ["field": field, "reason": reason])
        case .flag(let flag, let field, let value):
            Phrase("objection.flag", ["field": field, "value": value, "flag": flag, "explanation": flag.explanation])
        case .newMeter(let code): Phrase("objection.new-meter", ["meter": code])
        case .contradicts(let ids): Phrase("objection.contradicts", ["count": ids.count, "record": ids[0]])
        }
    }
}

extension ReviewOperations {
    /// Stores nothing. What cannot be saved even by force, such as a word for a number, is refused.
    public func warnings(about correction: Correction, of id: RecordID, by author: Author) throws -> [CorrectionWarning]
    {
        if let code = correction.meter, !correction.registersMeter, try catalog().register.find(code) == nil {
            return [.newMeter(code)]
        }
        var forced = correction
        forced.isForced = true
        let (unvouched, _) = try rehearse(forced, of: id, by: author, isVouchedFor: false)
        var warnings: [CorrectionWarning] = []
        for (name, text) in correction.values {
            let fields = unvouched.fields.map(\.stored)
            let stored = try (try? fields.field(named: name)) ?? fields.field(named: "")
            do {
                _ = try stored.typedValue(text)
            } catch let refusal as Refusal {
                warnings.append(.format(field: stored.name, reason: refusal.description))
            }
            for field in unvouched.fields where field.id == stored.id {
                warnings += field.flags.map { .flag($0, field: field.name, value: field.value ?? text) }
            }
        }
        let contradicted = try rehearse(forced, of: id, by: author, isVouchedFor: true).neighbours
            .filter { $0.status == .flagged }.map(\.id)
        return warnings + (contradicted.isEmpty ? [] : [.contradicts(contradicted)])
    }

    /// Stores nothing. The trusted records that would be flagged if a person took this action.
    public func recordsContradicted(by action: ReviewAction, on ids: [RecordID], by author: Author) throws -> [RecordID]
    {
        try database.rehearse { transaction in
            try Ledger(transaction).decide(ids) { try decisions(for: action, on: $0, ledger: $1, by: author) }
                .neighbours.filter { $0.status == .flagged }.map(\.id)
        }
    }

    /// The history believes a correction, but judges a value that was merely entered.
    private func rehearse(_ correction: Correction, of id: RecordID, by author: Author, isVouchedFor: Bool) throws
        -> (record: Record, neighbours: [Record])
    {
        try database.rehearse { transaction in
            let ledger = Ledger(transaction)
            var added = try decisions(
                for: .correct(correction), on: transaction.record(id: id), ledger: ledger, by: author)
            if !isVouchedFor {
                // The status decision brings a rejected record back into the history.
                added = [Decision(.correct, .status, new: nil, by: author)] + added
                for index in added.indices {
                    if case .field = added[index].subject { added[index].action = .enter }
                }
            }
            try ledger.append(added, to: id)
            let neighbours = try ledger.settle()
            return (try transaction.record(id: id), neighbours)
        }
    }
}

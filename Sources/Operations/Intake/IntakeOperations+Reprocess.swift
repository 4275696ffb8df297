import FoundationEssentials
import Platform
import ReadoutCore
import Storage

/// What reading a photo again does, or would do, to its record.
public struct Reprocessing: Sendable {
    public let before: Record
    public let after: Record
    /// Why the new reading is not taken.
    public let obstacle: Phrase?

    public var differs: Bool { Self.summary(before) != Self.summary(after) }

    private static func summary(_ record: Record) -> [String?] {
        [record.deviceType?.name, record.meter?.code, record.status.rawValue] + record.flags.map(\.rawValue)
            + record.fields.flatMap { [$0.name, $0.value] }
    }
}

extension IntakeOperations {
    /// Reads the record's photo with today's templates and models. Nothing is stored unless `applying`.
    public func reprocess(_ id: RecordID, applying: Bool, examine: Examiner) throws -> Reprocessing {
        let facts = try database.read { try $0.facts(id: id) }
        guard let photo = facts.photo else { throw Refusal(cause: "no-photo") }
        var examination = try examine(archive.bytes(of: photo), photo.sha256)
        guard let reading = examination.reading.continuing(facts.reading) else {
            let record = try database.read { try $0.record(id: id) }
            return Reprocessing(
                before: record, after: record, obstacle: Phrase(cause: "meter-no-longer-found"))
        }
        examination.reading = reading
        func attempt(_ transaction: WritingTransaction) throws -> Reprocessing {
            let before = try transaction.record(id: id)
            let after = try Ledger(transaction).adopt(examination, for: id)
            return Reprocessing(
                before: before, after: after, obstacle: Self.obstacle(from: before, to: after, examination))
        }
        let rehearsal = try database.rehearse(attempt)
        guard applying, rehearsal.obstacle == nil else { return rehearsal }
        let old = rehearsal.before.facts.reading
        let new = examination.reading
        let isSameReading = old?.versionID == new.versionID && old?.result == new.result && old?.labels == new.labels
        guard rehearsal.differs || !isSameReading else { return rehearsal }
        return try database.write { transaction in
            let outcome = try attempt(transaction)
            // Someone decided between the rehearsal and now.
            if let obstacle = outcome.obstacle { throw Refusal(obstacle) }
            return outcome
        }
    }

    private static func obstacle(from before: Record, to after: Record, _ examination: Examination) -> Phrase? {
        if before.template != nil, examination.reading.versionID == nil {
            return Phrase(cause: "no-longer-matches")
        }
        guard before.facts.decisions.contains(where: { $0.action != .enter }) else { return nil }
        let losesValue = before.fields.contains { old in old.isSettled && !after.fields.contains { $0.id == old.id } }
        let changesReviewedValue =
            before.status == .reviewed
            && (after.status != .reviewed
                || before.fields.contains { old in after.fields.contains { $0.id == old.id && $0.value != old.value } })
        return losesValue || changesReviewedValue || before.deviceType?.id != after.deviceType?.id
            ? Phrase(cause: "decided-by-person") : nil
    }
}

extension Ledger {
    /// Adds a further machine reading to a record.
    func adopt(_ examination: Examination, for id: RecordID) throws -> Record {
        try transaction.append(examination.reading, to: id, at: ThisProcess.now)
        try transaction.markTried(recordID: id, newestVersionID: examination.newestVersionID)
        try refresh(id)
        let renewals = try Self.renewals(ofCarriedValuesIn: settledRecord(id))
        if !renewals.isEmpty { try append(renewals, to: id) }
        return try settledRecord(id)
    }

    /// When a meter is given a template, the values of its photos are carried over as if they had been typed. No person
    /// stands behind them, so a reading that is beyond doubt takes their place.
    private static func renewals(ofCarriedValuesIn record: Record) -> [Decision] {
        let author = Author(name: Author.machineName, instant: ThisProcess.now)
        return record.fields.compactMap { field in
            guard record.facts.lastDecision(on: .field(id: field.id))?.action == .enter, let reading = field.reading,
                reading.flags.isEmpty, reading.value != field.value
            else { return nil }
            return Decision(.enter, .field(id: field.id), old: field.value, new: reading.value, by: author)
        }
    }
}

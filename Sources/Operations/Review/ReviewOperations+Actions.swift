import FoundationEssentials
import Platform
import ReadoutCore

/// What a person who is looking at a record says about it.
public enum ReviewAction: Sendable {
    case accept, reject
    /// This one value is right; other doubts stay open.
    case confirm(field: String)
    /// The doubts about the file and its time are unfounded; other doubts stay open.
    case confirmArrival
    case correct(Correction)
}

/// A record as a person saw it.
public struct SeenRecord: Sendable {
    public let id: RecordID
    public let stamp: String

    public init(id: RecordID, stamp: String) {
        self.id = id
        self.stamp = stamp
    }
}

/// The record is no longer what the person was looking at.
public struct RecordChanged: Error, CustomStringConvertible {
    public let record: Record

    public var description: String {
        "record \(record.id) has changed since it was shown"
            + (record.facts.log.last.map { " (last decision: \($0.action.rawValue) by \($0.author.name))" } ?? "")
            + "; nothing was saved, so look at it again"
    }
}

/// The decisions that one action added to one record, by their places among those in force.
public struct UndoPoint: Sendable {
    public let recordID: RecordID
    public let decisions: Range<Int>

    public init(recordID: RecordID, decisions: Range<Int>) {
        self.recordID = recordID
        self.decisions = decisions
    }
}

extension Record {
    /// The stamp changes with every decision, and with anything else that a person is shown.
    public var seen: SeenRecord {
        SeenRecord(id: id, stamp: "\(facts.log.count)-\(Data(json.text.utf8).sha256.prefix(16))")
    }
}

/// Each call is all or nothing, and throws `RecordChanged` rather than overwrite what someone else did meanwhile.
extension ReviewOperations {
    /// Does the same to each record. `undo` takes it back when given the points that this returns.
    public func apply(_ action: ReviewAction, on seen: [SeenRecord], by author: Author) throws
        -> (outcome: ReviewOutcome, undo: [UndoPoint])
    {
        let stamps = Dictionary(seen.map { ($0.id, $0.stamp) }) { first, _ in first }
        var undo: [UndoPoint] = []
        let outcome = try decide(seen.map(\.id)) { record, ledger in
            guard record.seen.stamp == stamps[record.id] else { throw RecordChanged(record: record) }
            let added = try decisions(for: action, on: record, ledger: ledger, by: author)
            let count = record.facts.decisions.count
            undo.append(UndoPoint(recordID: record.id, decisions: count..<count + added.count))
            return added
        }
        return (outcome, undo)
    }

    /// The decisions stay in the log, followed by their undoing. People can take back only their own, and latest.
    public func undo(_ points: [UndoPoint], by author: Author) throws -> ReviewOutcome {
        let places = Dictionary(points.map { ($0.recordID, $0.decisions) }) { first, _ in first }
        return try decide(points.map(\.recordID)) { record, _ in
            let inForce = record.facts.decisions
            guard let taken = places[record.id], !taken.isEmpty, taken.lowerBound >= 0,
                taken.upperBound == inForce.count,
                inForce[taken].allSatisfy({ $0.author.name == author.name && $0.action != .enter })
            else { throw RecordChanged(record: record) }
            return [
                Decision(
                    .undo, .status, old: record.status.rawValue, new: nil, target: .keeping(taken.lowerBound),
                    by: author)
            ]
        }
    }

    func decisions(for action: ReviewAction, on record: Record, ledger: Ledger, by author: Author) throws -> [Decision]
    {
        switch action {
        case .accept:
            if let meter = record.meter, record.foundValue != nil {
                let correction = record.correction(assigning: meter.code)
                return try decisions(for: .correct(correction), on: record, ledger: ledger, by: author)
                    + [Decision(.accept, statusOf: record, by: author)]
            }
            return try Self.acceptance(of: record, by: author)
        case .reject:
            return [Decision(.reject, statusOf: record, by: author)]
        case .confirmArrival:
            return [Decision(.accept, statusOf: record, by: author)]
        case .confirm(let name):
            guard record.deviceType != nil else { throw Refusal(cause: "needs-template", ["record": record.id]) }
            guard let field = record.fields.first(where: { $0.name == name }), let value = field.value else {
                throw Refusal(cause: "nothing-to-accept", ["field": name])
            }
            return [Decision(.accept, .field(id: field.id), old: value, new: value, by: author)]
        case .correct(let correction):
            guard !correction.isEmpty else { throw Refusal(cause: "empty-correction") }
            return try CorrectionPlan(correction, record: record, ledger: ledger, zone: zone, author: author)
                .decisions()
        }
    }
}

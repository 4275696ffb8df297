import Platform
import ReadoutCore
import Storage

/// What a person wants to change about a record, as they typed it.
public struct Correction: Sendable {
    public var values: [(field: String, text: String)] = []
    public var time: String?
    public var meter: String?
    /// Registers `meter` if it is unknown.
    public var registersMeter = false
    /// Becomes the serial of the device that `meter` had at the time.
    public var serial: String?
    public var template: String?
    /// Lets a value break its field's format or range.
    public var isForced = false

    public init() {}

    public var isEmpty: Bool { values.isEmpty && time == nil && meter == nil && template == nil }
}

/// The records that were decided on, as they now stand.
public struct ReviewOutcome: Sendable {
    public let records: [Record]
    /// Other records whose status changed as a result.
    public let neighbours: [Record]
}

/// What people decide about records. The machine's readings are never changed.
public struct ReviewOperations: Area {
    let store: Store

    /// Vouches for every value. It refuses a record that lacks one, or its meter.
    public func accept(_ ids: [RecordID], by author: Author) throws -> ReviewOutcome {
        try decide(ids) { record, ledger in try decisions(for: .accept, on: record, ledger: ledger, by: author) }
    }

    /// Takes the records out of the history, exports and bills.
    public func reject(_ ids: [RecordID], by author: Author) throws -> ReviewOutcome {
        try decide(ids) { record, _ in [Decision(.reject, statusOf: record, by: author)] }
    }

    /// Settles only what the correction names.
    public func correct(_ id: RecordID, _ correction: Correction, by author: Author) throws -> ReviewOutcome {
        try decide([id]) { record, ledger in
            try CorrectionPlan(correction, record: record, ledger: ledger, zone: zone, author: author).decisions()
        }
    }

    func decide(_ ids: [RecordID], _ decisions: (Record, Ledger) throws -> [Decision]) throws -> ReviewOutcome {
        try change { try $0.decide(ids, decisions) }
    }

    /// Writes down each value and the meter, so that no later reading or change of the register can move them.
    static func acceptance(of record: Record, by author: Author) throws -> [Decision] {
        guard record.deviceType != nil else {
            throw Refusal(cause: "needs-template", ["record": record.id])
        }
        if let missing = record.fields.first(where: { $0.value == nil && $0.holdsRecordBack }) {
            throw Refusal(cause: "needs-value", ["record": record.id, "field": missing.name])
        }
        if let negative = record.fields.first(where: \.isNegativeCounter) {
            throw Refusal(cause: "below-zero.stored", ["field": negative.name, "record": record.id])
        }
        guard record.identity.flag == nil || record.meter != nil else {
            throw Refusal(cause: "needs-meter", ["record": record.id])
        }
        let values = record.fields.filter {
            $0.value != nil && !($0.stored.field.identifies && $0.isDispensable && !$0.flags.isEmpty)
        }
        .map { Decision(.accept, .field(id: $0.id), old: $0.value, new: $0.value, by: author) }
        let meter = record.meter.map {
            Decision(.accept, .meter, old: $0.code, new: $0.code, target: .meter($0.id), by: author)
        }
        return values + (meter.map { [$0] } ?? []) + [Decision(.accept, statusOf: record, by: author)]
    }
}

extension Ledger {
    func decide(_ ids: [RecordID], _ decisions: (Record, Ledger) throws -> [Decision]) throws -> ReviewOutcome {
        for id in ids.distinct {
            let record = try transaction.record(id: id)
            try Refusal.at(Phrase("place.record", ["record": id])) { try append(decisions(record, self), to: id) }
        }
        let neighbours = try settle()
        return ReviewOutcome(records: try ids.distinct.map { try transaction.record(id: $0) }, neighbours: neighbours)
    }
}

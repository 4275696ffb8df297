import ReadoutCore
import Storage

/// Keeps what is derived from the facts in step with them, within one transaction.
final class Ledger {
    /// Two photos could take a meter from each other for ever, so each may change it only this often in one go.
    private static let mostChangesOfMeter = 3

    let transaction: WritingTransaction
    /// The times between which each counter's readings have changed.
    private var disturbed: [CounterKey: ClosedRange<Instant>] = [:]
    private var identities: [RecordID: Identity] = [:]
    /// Records whose history verdict has changed since they were last stored.
    private var rejudged: Set<RecordID> = []

    /// The times between which each meter's trusted records may have changed.
    private var changedPasts: [MeterID: ClosedRange<Instant>] = [:]

    /// Devices with no template whose records may now show another format.
    var devicesToLearn: Set<DeviceID> = []

    init(_ transaction: WritingTransaction) { self.transaction = transaction }

    func catalog() throws -> Catalog { try transaction.catalog() }

    func add(_ facts: RecordFacts) throws -> RecordID {
        var facts = facts
        facts.id = try transaction.add(facts)
        try refresh(facts, counterRows: [])
        return facts.id
    }

    /// For one of an import's many rows. It is stored as sound, and derived again only if the history objects.
    func addPresumingSound(_ facts: RecordFacts) throws -> RecordID {
        let catalog = try catalog()
        let record = try transaction.provisionalRecord(facts)
        guard record.status == .accepted, let owner = record.counterOwner else { return try add(facts) }
        let id = try transaction.add(accepted: record)
        noteBearingOnFormat(of: record, in: catalog)
        for (fieldID, var reading) in record.counterReadings {
            let counter = CounterKey(owner: owner, fieldID: fieldID)
            reading.recordID = id
            try transaction.add(reading, to: counter, isTrusted: true)
            disturb(counter, reading.instant...reading.instant)
        }
        return id
    }

    func append(_ decisions: [Decision], to id: RecordID) throws {
        try transaction.append(decisions, to: id)
        try refresh(id)
    }

    /// To be called when a record's facts, or the register, have changed.
    func refresh(_ id: RecordID) throws {
        try refresh(transaction.facts(id: id), counterRows: transaction.counterRows(recordID: id))
    }

    /// `counterRows` are those that the history has of the record so far.
    private func refresh(_ facts: RecordFacts, counterRows: [CounterRow]) throws {
        let catalog = try catalog()
        let unjudged = Record(facts, identity: try identify(facts), verdicts: [:], catalog: catalog)
        identities[facts.id] = unjudged.identity
        noteBearingOnFormat(of: unjudged, in: catalog)
        var wanted: [CounterKey: CounterReading] = [:]
        if let owner = unjudged.counterOwner {
            for (fieldID, reading) in unjudged.counterReadings {
                wanted[CounterKey(owner: owner, fieldID: fieldID)] = reading
            }
        }
        for row in counterRows {
            if wanted[row.counter] == row.reading {
                wanted[row.counter] = nil
            } else {
                try transaction.remove(row)
                // It may have moved away from the device that learnt from it.
                if case .device(let deviceID) = row.counter.owner, !facts.log.isEmpty { relearnFormat(of: deviceID) }
                disturb(row.counter, row.reading.instant...row.reading.instant)
            }
        }
        for (counter, reading) in wanted {
            try transaction.add(reading, to: counter)
            disturb(counter, reading.instant...reading.instant)
        }
    }

    func refreshAll(typeID: DeviceTypeID) throws {
        for found in try transaction.find(RecordQuery(typeID: typeID)) { try refresh(found.id) }
    }

    /// To be called when the rules for a template's counters have changed.
    func rejudgeAll(typeID: DeviceTypeID) throws {
        let devices = try catalog().register.meters.flatMap(\.devices).filter { $0.typeID == typeID }
        for owner in [CounterOwner.template(id: typeID)] + devices.map({ .device(id: $0.id) }) {
            try rejudge(owner, typeID: typeID)
        }
    }

    /// To be called when the rules for one device's counters have changed.
    func rejudge(_ owner: CounterOwner, typeID: DeviceTypeID) throws {
        for field in try catalog().deviceType(id: typeID).counters {
            disturb(CounterKey(owner: owner, fieldID: field.id), Instant.distantPast...Instant.distantFuture)
        }
    }

    /// Judges the history again where it was disturbed, and stores each status. Returns the records that the history
    /// has changed its mind about, other than those that were refreshed.
    @discardableResult
    func settle() throws -> [Record] {
        let refreshed = Set(identities.keys)
        var neighbours = try settleHistory()
        var changes: [RecordID: Int] = [:]
        while !changedPasts.isEmpty {
            let ids = try photosToIdentifyAgain(after: changedPasts).filter {
                changes[$0, default: 0] < Self.mostChangesOfMeter
            }
            changedPasts = [:]
            for id in ids {
                changes[id, default: 0] += 1
                neighbours.append(try transaction.record(id: id))
                try refresh(id)
            }
            neighbours += try settleHistory()
        }
        guard !changes.isEmpty else { return neighbours }
        return try neighbours.map(\.id).distinct.filter { !refreshed.contains($0) }.map {
            try transaction.record(id: $0)
        }
    }

    private func settleHistory() throws -> [Record] {
        let (refreshed, neighbours) = (Set(identities.keys), try judgeAndStore())
        let statuses = try learnFormats()
        guard !statuses.isEmpty else { return neighbours }
        let others = try (neighbours + judgeAndStore()).map(\.id) + statuses.keys.sorted()
        devicesToLearn = []
        return try others.distinct.filter { !refreshed.contains($0) }.map { try transaction.record(id: $0) }
            .filter { $0.status != statuses[$0.id] }
    }

    private func judgeAndStore() throws -> [Record] {
        let catalog = try catalog()
        let edition = try HistoryEdition(storedIn: transaction)
        let jumpFactor = edition?.jumpFactor ?? CounterRules.defaultJumpFactor
        for (counter, span) in disturbed {
            if case .device(let id) = counter.owner { noteChangedPast(of: catalog.meter(withDevice: id), in: span) }
            guard var rules = catalog.rules(for: counter, jumpFactor: jumpFactor) else { continue }
            rules.minimumConfidence = edition?.minimumConfidence ?? rules.minimumConfidence
            rejudged.formUnion(
                try Rejudging(transaction: transaction, counter: counter, rules: rules).run(around: span))
        }
        var neighbours: [Record] = []
        for id in rejudged.union(identities.keys).sorted() {
            let record = try transaction.record(id: id, identity: identities[id])
            let statusChanged = try transaction.storeDerived(record)
            if statusChanged, identities[id] == nil { neighbours.append(record) }
            if statusChanged { noteChangedPast(of: record.meter, in: record.time.instant...record.time.instant) }
        }
        (disturbed, identities, rejudged) = ([:], [:], [])
        return neighbours
    }

    func settledRecord(_ id: RecordID) throws -> Record {
        try settle()
        return try transaction.record(id: id)
    }

    private func noteChangedPast(of meter: Meter?, in span: ClosedRange<Instant>) {
        guard let meter else { return }
        let known = changedPasts[meter.id] ?? span
        changedPasts[meter.id] = min(known.lowerBound, span.lowerBound)...max(known.upperBound, span.upperBound)
    }

    private func disturb(_ counter: CounterKey, _ span: ClosedRange<Instant>) {
        let known = disturbed[counter] ?? span
        disturbed[counter] = min(known.lowerBound, span.lowerBound)...max(known.upperBound, span.upperBound)
    }
}

extension Catalog {
    /// Nil for a field that is no longer a counter, or a device that is gone.
    fileprivate func rules(for counter: CounterKey, jumpFactor: Double) -> CounterRules? {
        let (meter, type): (Meter?, DeviceType)
        switch counter.owner {
        case .template(let id): (meter, type) = (nil, deviceType(id: id))
        case .device(let id):
            guard let owner = self.meter(withDevice: id), let device = owner.devices.first(where: { $0.id == id })
            else { return nil }
            (meter, type) = (owner, deviceType(of: device, in: owner))
        }
        guard let field = type.counters.first(where: { $0.id == counter.fieldID }) else { return nil }
        return CounterRules(for: field.field, meter: meter, type: type, zone: zone, jumpFactor: jumpFactor)
    }
}

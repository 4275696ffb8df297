import ReadoutCore
import Storage

/// Keeps what is derived from the facts in step with them, within one transaction.
final class Ledger {
    let transaction: Transaction
    private let settings: Settings
    /// The times between which each counter's readings have changed.
    private var disturbed: [Counter: ClosedRange<Int>] = [:]
    private var identities: [Int: Identity] = [:]
    /// Records whose history verdict has changed since they were last stored.
    private var rejudged: Set<Int> = []

    init(_ transaction: Transaction, settings: Settings) {
        self.transaction = transaction
        self.settings = settings
    }

    func catalog() throws -> Catalog { try transaction.catalog() }

    func add(_ facts: RecordFacts) throws -> Int {
        let id = try transaction.add(facts)
        try refresh(id)
        return id
    }

    func append(_ decisions: [Decision], to id: Int) throws {
        try transaction.append(decisions, to: id)
        try refresh(id)
    }

    /// To be called when a record's facts, or the register, have changed.
    func refresh(_ id: Int) throws {
        let (facts, catalog) = (try transaction.facts(id: id), try catalog())
        let unjudged = Record(facts, identity: Identity(of: facts, in: catalog), verdicts: [:], catalog: catalog)
        identities[id] = unjudged.identity
        var wanted: [Counter: CounterReading] = [:]
        if let owner = unjudged.counterOwner {
            for (fieldID, reading) in unjudged.counterReadings {
                wanted[Counter(owner: owner, fieldID: fieldID)] = reading
            }
        }
        for row in try transaction.counterRows(recordID: id) {
            if wanted[row.counter] == row.reading {
                wanted[row.counter] = nil
            } else {
                try transaction.remove(row)
                disturb(row.counter, row.reading.instant...row.reading.instant)
            }
        }
        for (counter, reading) in wanted {
            try transaction.add(reading, to: counter)
            disturb(counter, reading.instant...reading.instant)
        }
    }

    func refreshAll(templateID: Int) throws {
        for found in try transaction.find(RecordQuery(templateID: templateID)) { try refresh(found.id) }
    }

    /// To be called when the rules for a template's counters have changed.
    func rejudgeAll(templateID: Int) throws {
        let catalog = try catalog()
        let devices = catalog.register.meters.flatMap(\.devices).filter { $0.templateID == templateID }
        for owner in [CounterOwner.template(id: templateID)] + devices.map({ .device(id: $0.id) }) {
            for field in catalog.template(id: templateID)?.counters ?? [] {
                disturb(Counter(owner: owner, fieldID: field.id), Int.min...Int.max)
            }
        }
    }

    /// Judges the history again where it was disturbed, and stores each status. Returns the records that the history
    /// has changed its mind about, other than those that were refreshed.
    @discardableResult
    func settle() throws -> [Record] {
        let catalog = try catalog()
        for (counter, span) in disturbed { try judge(counter, around: span, rules: rules(for: counter, in: catalog)) }
        var neighbours: [Record] = []
        for id in rejudged.union(identities.keys).sorted() {
            let record = try transaction.record(id: id, identity: identities[id])
            let statusChanged = try transaction.storeDerived(record)
            if statusChanged, identities[id] == nil { neighbours.append(record) }
        }
        (disturbed, identities, rejudged) = ([:], [:], [])
        return neighbours
    }

    func settledRecord(_ id: Int) throws -> Record {
        try settle()
        return try transaction.record(id: id)
    }

    private func disturb(_ counter: Counter, _ span: ClosedRange<Int>) {
        let known = disturbed[counter] ?? span
        disturbed[counter] = min(known.lowerBound, span.lowerBound)...max(known.upperBound, span.upperBound)
    }

    private func rules(for counter: Counter, in catalog: Catalog) -> CounterRules {
        let field = catalog.templates.lazy.flatMap(\.counters).first { $0.id == counter.fieldID }?.field
        let meter = catalog.register.meters.first { $0.devices.contains { counter.owner == .device(id: $0.id) } }
        return CounterRules(
            resets: field?.resets ?? false, maxPerDay: meter?.maxPerDay ?? field?.maxPerDay,
            jumpFactor: settings.jumpFactor)
    }

    /// Gives the verdicts that judging the whole counter would, but stops as soon as the change has died away.
    private func judge(_ counter: Counter, around span: ClosedRange<Int>, rules: CounterRules) throws {
        let start = try transaction.instant(of: counter, steps: -History.foresight, from: span.lowerBound)
        var history = History(rules: rules, trusted: try start.map { try trusted(of: counter, before: $0) } ?? [])
        var pending: ArraySlice<CounterRow> = []
        var unloaded: Int? = start ?? .min
        var unchanged = 0
        while unchanged < History.memory {
            while pending.count <= History.foresight, let first = unloaded {
                let last = try transaction.instant(of: counter, steps: 64, from: first)
                pending = (Array(pending) + (try transaction.rows(of: counter, in: first...(last ?? .max))))[...]
                unloaded = last.map { $0 + 1 }
            }
            guard let row = pending.popFirst() else { return }
            let verdict = history.judge(row.reading, followedBy: pending.prefix(History.foresight).map(\.reading)[...])
            if verdict != row.verdict {
                try transaction.set(verdict, on: row)
                rejudged.insert(row.reading.recordID)
                unchanged = 0
            } else if verdict.isTrusted, row.reading.instant > span.upperBound {
                unchanged += 1
            }
        }
    }

    private func trusted(of counter: Counter, before start: Int) throws -> [CounterReading] {
        let first = try transaction.instant(of: counter, steps: -History.memory, from: start, trustedOnly: true)
        return try transaction.rows(of: counter, in: (first ?? .min)...start - 1, trustedOnly: true).map(
            \.judgedReading)
    }
}

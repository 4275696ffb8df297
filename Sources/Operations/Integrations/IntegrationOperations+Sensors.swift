import ReadoutCore
import Storage

/// The newest trusted value of one numeric field of one meter, for home automation.
public struct Sensor: Sendable {
    public let series: Series
    /// With the unit that the value was stored in.
    public let field: StoredField
    /// For a counter, its `RunningTotal`.
    public let value: ExactDecimal
    public let takenAt: Timestamp
    /// Stays the same when the meter is replaced by another model or anything is renamed.
    public let key: String
    /// For a counter that is read often.
    public var rate: Rate?
    /// It is a counter's second total, in the unit that its multiplier gives.
    public var isConverted = false

    /// From when the rate says nothing of the present.
    public var rateExpiry: Instant? { rate.map { takenAt.instant + $0.lifetime } }
}

extension IntegrationOperations {
    private static let topicsKey = "mqtt-topics"

    /// Differs after any change that could show in a sensor.
    public func sensorsStamp() throws -> [String] {
        try database.read { transaction in
            let revisions: [String] = try transaction.revisions().sorted { $0.key < $1.key }.map(\.value)
            let marks: [String] = try ReminderOperations.marks(in: transaction).map { "\($0.key) \($0.value)" }
            return revisions + marks.sorted()
        }
    }

    /// The topics on which the broker holds a retained message of this home's.
    public func publishedTopics() throws -> Set<String> { try database.read { try $0.state(Self.topicsKey) } ?? [] }

    /// Replaces what `publishedTopics` gives.
    public func notePublishedTopics(_ topics: Set<String>) throws {
        try database.write { try $0.setState(Self.topicsKey, to: topics) }
    }

    /// The sensors of the series in service. Where each counter's total starts is remembered.
    public func sensors() throws -> [Sensor] {
        try catalog().allSeries.filter(\.isInService).flatMap { series in
            try series.fields.filter(\.field.isNumeric).flatMap { field -> [Sensor] in
                if field.field.cumulative { return try totals(of: field, in: series) }
                return try measurement(of: field, in: series).map { [$0] } ?? []
            }
        }
    }

    private func measurement(of field: StoredField, in series: Series) throws -> Sensor? {
        var query = RecordQuery(series: series, statuses: [.accepted, .reviewed])
        query.omitsEstimates = true
        let records = try database.read { try $0.newest(20, of: query) }
        return records.lazy.compactMap { record in
            guard let state = record.fields.first(where: { $0.id == field.id }),
                let value = state.trustedNumber
            else { return nil }
            return Sensor(
                series: series, field: field.with(unit: state.stored.field.unit), value: value,
                takenAt: record.time.timestamp, key: "\(series.key)-\(field.id)")
        }.first
    }

    /// The key under which a meter was published before it was given a template, if it was.
    private func keyFromBeforeTemplate(of series: Series) throws -> String? {
        guard series.counters.count == 1 else { return nil }
        let key = try "\(series.key)-\(catalog().plainCounter.counters[0].id)"
        return try database.read { try $0.state("total-" + key, as: RunningTotal.Memory.self) } == nil ? nil : key
    }

    /// A multiplier that gives another unit adds a sensor, since home automation cannot change the unit of one.
    private func totals(of counter: StoredField, in series: Series) throws -> [Sensor] {
        let stretches = series.stretches(of: counter, in: try catalog())
        let key = try keyFromBeforeTemplate(of: series) ?? "\(series.key)-\(stretches.first?.field.id ?? counter.id)"
        guard var own = try total(of: counter, in: series.inOwnUnit, key: key) else { return [] }
        let rate = try rate(of: counter, in: series.inOwnUnit, at: own.takenAt.instant)
        own.rate = series.meter?.isReversible == true ? rate : rate?.withoutBackflow
        guard let unit = series.meter?.multiplier(at: own.takenAt.instant, zone: zone).unit,
            var converted = try total(of: counter, in: series, key: key + "-converted", unit: unit)
        else { return [own] }
        converted.isConverted = true
        return [own, converted]
    }

    /// With a `unit`, nil until the use is in that.
    private func total(of counter: StoredField, in series: Series, key: String, unit: String? = nil) throws -> Sensor? {
        let (known, timeline) = try database.read { transaction in
            let known = try transaction.state("total-" + key, as: RunningTotal.Memory.self)
            let instants: [Instant] = (known?.instants ?? []) + [.distantFuture]
            return (known, try transaction.timeline(of: series, counter: counter, around: instants))
        }
        let isReversible = series.meter?.isReversible ?? false
        guard let newest = timeline.entries.last, unit == nil || newest.unit == unit,
            let total = RunningTotal(
                following: timeline, from: known, terms: try terms(of: counter, in: series), isReversible: isReversible)
        else { return nil }
        if known != total.memory { try database.write { try $0.setState("total-" + key, to: total.memory) } }
        return Sensor(
            series: series, field: counter.with(unit: newest.unit), value: total.value,
            takenAt: zone.timestamp(newest.reading.instant), key: key)
    }

    /// All that a person can edit and that changes how much the same readings count.
    private func terms(of counter: StoredField, in series: Series) throws -> String {
        let counting: [String] = series.stretches(of: counter, in: try catalog()).map {
            "\($0.field.id) \($0.scales.current) \($0.rules.resets) \($0.rules.isReversible) \($0.multipliers.summary)"
        }
        let formats: [String] = series.meter?.devices.compactMap(\.statedFormat.summary) ?? []
        return (counting + formats).joined(separator: "; ")
    }

    private func rate(of counter: StoredField, in series: Series, at newest: Instant) throws -> Rate? {
        guard let stretch = series.stretches(of: counter, in: try catalog()).last else { return nil }
        let source = CounterKey(owner: stretch.owner, fieldID: stretch.field.id)
        return try database.read { transaction in
            let earlier = try transaction.instant(
                of: source, steps: -Rate.readingsNeeded, from: newest, trustedOnly: true)
            let span = min(earlier ?? .distantPast, newest - Rate.shortestSpan)...newest
            return Rate(
                atEndOf: try transaction.timeline(of: series, counter: counter, around: [newest], complete: span))
        }
    }
}

extension StoredField {
    fileprivate func with(unit: String?) -> StoredField {
        var copy = self
        copy.field.unit = unit ?? field.unit
        return copy
    }
}

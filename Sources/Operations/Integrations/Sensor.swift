import ReadoutCore
import Storage

/// The newest trusted value of one numeric field of one meter, for home automation.
public struct Sensor: Sendable {
    public let series: Series
    public let field: StoredField
    /// For a counter, a total that never falls.
    public let value: ExactDecimal
    public let takenAt: Timestamp
    /// Stays the same when the meter is replaced by another model or anything is renamed.
    public let key: String
}

extension Home {
    /// The sensors of the series in service. Counters' totals are remembered, so that they never fall later either.
    public func sensors(of selected: [Series]) throws -> [Sensor] {
        try selected.filter(\.isInService).flatMap { series in
            try series.template.current.fields.filter(\.field.isNumeric).compactMap { field in
                try field.field.cumulative ? total(of: field, in: series) : measurement(of: field, in: series)
            }
        }
    }

    private func measurement(of field: StoredField, in series: Series) throws -> Sensor? {
        let records = try database.read {
            try $0.newest(20, of: RecordQuery(series: series, statuses: [.accepted, .reviewed]))
        }
        return records.lazy.compactMap { record in
            record.fields.first { $0.id == field.id }?.trustedValue.flatMap { ExactDecimal($0) }.map {
                Sensor(
                    series: series, field: field, value: $0, takenAt: record.time.timestamp,
                    key: "\(series.key)-\(field.id)")
            }
        }.first
    }

    private func total(of counter: StoredField, in series: Series) throws -> Sensor? {
        let stretches = series.stretches(of: counter, in: try catalog())
        let key = "\(series.key)-\(stretches.first?.field.id ?? counter.id)"
        let (known, timeline) = try database.read { transaction in
            let known = try transaction.state("total-" + key, as: RunningTotal.self)
            return (
                known,
                try transaction.timeline(
                    of: series, counter: counter, around: [known?.since ?? .max, .max])
            )
        }
        guard let newest = timeline.entries.last else { return nil }
        let total = RunningTotal(following: timeline, after: known)
        if total != known { try database.write { try $0.setState("total-" + key, to: total) } }
        return total.map {
            Sensor(
                series: series, field: counter, value: $0.value, takenAt: zone.timestamp(newest.reading.instant),
                key: key)
        }
    }
}

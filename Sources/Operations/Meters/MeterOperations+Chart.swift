import ReadoutCore
import Storage

/// One field of one meter over time, thinned to what a picture can show.
public struct Chart: Sendable {
    /// One record's value.
    public struct Point: Sendable {
        public let recordID: RecordID
        public let takenAt: Timestamp
        /// The same in the configured zone.
        public let localTime: Timestamp
        /// Nil if it could not be read.
        public let value: String?
        public let status: Record.Status
        public var isEstimate = false
    }

    public let field: StoredField?
    /// Oldest first.
    public let points: [Point]
    /// How many there were before thinning.
    public let total: Int
}

extension MeterOperations {
    private static let mostChartPoints = 500

    /// Without a `field`, the first counter or number. Rejected records are left out, and so are
    /// values from before the field's unit or decimals changed.
    public func chart(of series: Series, field name: String?, in period: Range<Instant>?) throws -> Chart {
        let numeric = series.fields.filter(\.field.isNumeric)
        guard let field = try name.map(numeric.field) ?? series.counters.first ?? numeric.first else {
            return Chart(field: nil, points: [], total: 0)
        }
        // A replaced meter may have been of another model.
        let stretches = field.field.cumulative ? series.stretches(of: field, in: try catalog()) : []
        let sources: [(id: FieldID, scales: ScaleHistory)] =
            [(field.id, series.deviceType.scales(ofField: field.id))] + stretches.map { ($0.field.id, $0.scales) }
        var query = RecordQuery(series: series, statuses: [.accepted, .reviewed])
        query.period = period
        var trusted: [Chart.Point] = []
        try database.forEachPageOfDigests(of: query) { page in
            trusted += page.compactMap { record in
                let value = sources.lazy.compactMap { record.value(fieldID: $0.id, scale: $0.scales.current) }.first
                let isOnFormerScale = sources.contains { id, scales in
                    scales.all.contains { $0 != scales.current && record.value(fieldID: id, scale: $0) != nil }
                }
                let isOtherRegister = value == nil && !field.field.when.isEmpty
                guard !isOnFormerScale, !isOtherRegister else { return nil }
                return Chart.Point(
                    recordID: record.id, takenAt: record.takenAt, localTime: record.localTime(in: zone), value: value,
                    status: record.status, isEstimate: record.origin == .estimated)
            }
        }
        query.statuses = [.flagged]
        let (flagged, flaggedCount) = try database.read {
            (try $0.newest(Self.mostChartPoints, of: query), try $0.count(query))
        }
        let step = trusted.count / Self.mostChartPoints + 1
        let thinned = trusted.indices.filter { $0 % step == 0 || $0 == trusted.count - 1 }.map { trusted[$0] }
        let doubted = flagged.map { record in
            let state = record.fields.first { state in
                sources.contains { $0.id == state.id && $0.scales.current == state.scale }
            }
            return Chart.Point(
                recordID: record.id, takenAt: record.time.timestamp, localTime: record.localTime.timestamp,
                value: state?.value, status: .flagged)
        }
        return Chart(
            field: field, points: (thinned + doubted).sorted { $0.takenAt.instant < $1.takenAt.instant },
            total: trusted.count + flaggedCount)
    }
}

import ReadoutCore
import Storage

/// One field of one meter over time, thinned to what a picture can show.
public struct Chart: Sendable {
    public struct Point: Sendable {
        public let recordID: Int
        public let takenAt: Timestamp
        /// Nil if it could not be read.
        public let value: String?
        public let status: Record.Status
    }

    public let field: StoredField?
    /// Oldest first.
    public let points: [Point]
    /// How many there were before thinning.
    public let total: Int
}

extension Home {
    private static let mostChartPoints = 500

    /// Without a `field`, the first counter or number. Rejected records are left out.
    public func chart(of series: Series, field name: String?, in period: Range<Int>?) throws -> Chart {
        let numeric = series.template.current.fields.filter(\.field.isNumeric)
        guard let field = try name.map(numeric.field) ?? series.template.counters.first ?? numeric.first else {
            return Chart(field: nil, points: [], total: 0)
        }
        // A replaced meter may have been of another model.
        let ids =
            [field.id] + (field.field.cumulative ? series.stretches(of: field, in: try catalog()).map(\.field.id) : [])
        var query = RecordQuery(series: series, statuses: [.accepted, .reviewed])
        query.period = period
        var trusted: [Chart.Point] = []
        try database.forEachPageOfDigests(of: query) { page in
            trusted += page.map {
                Chart.Point(
                    recordID: $0.id, takenAt: $0.takenAt, value: ids.compactMap($0.value).first, status: $0.status)
            }
        }
        query.statuses = [.flagged]
        let (flagged, flaggedCount) = try database.read {
            (try $0.newest(Self.mostChartPoints, of: query), try $0.count(query))
        }
        let step = trusted.count / Self.mostChartPoints + 1
        let thinned = trusted.indices.filter { $0 % step == 0 || $0 == trusted.count - 1 }.map { trusted[$0] }
        let doubted = flagged.map { record in
            Chart.Point(
                recordID: record.id, takenAt: record.time.timestamp,
                value: record.fields.first { ids.contains($0.id) }?.value, status: .flagged)
        }
        return Chart(
            field: field, points: (thinned + doubted).sorted { $0.takenAt.instant < $1.takenAt.instant },
            total: trusted.count + flaggedCount)
    }
}

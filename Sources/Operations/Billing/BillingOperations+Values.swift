import ReadoutCore
import Storage

extension BillingOperations {
    /// The least, greatest, mean and last of each numeric field that is no counter, for each part of the period.
    public func values(_ request: UsageRequest) throws -> Batches<ValueRow> {
        let catalog = try catalog()
        return Batches(catalog.allSeries.filter(request.covers)) { series in
            let endsWithReading = request.unit == .shift || (request.unit == nil && request.times != nil)
            return try values(of: series, in: request.spans(of: series, in: catalog), endsWithReading: endsWithReading)
        }
    }

    /// See `ValueSummary.all`. The rows of each field follow each other.
    func values(of series: Series, in spans: [TimeSpan], endsWithReading: Bool) throws -> [ValueRow] {
        let fields = series.fields.filter { $0.field.isNumeric && !$0.field.cumulative }
        guard !fields.isEmpty, let first = spans.first, let last = spans.last else { return [] }
        let scales = fields.map { series.deviceType.scales(ofField: $0.id).current }
        var query = RecordQuery(series: series, statuses: [.accepted, .reviewed])
        query.period = (first.start.instant - Seconds.hour)..<(last.end.instant + Seconds.hour)
        query.omitsEstimates = true
        var samples = [[ValueSummary.Sample]](repeating: [], count: fields.count)
        try database.forEachPageOfDigests(of: query) { page in
            for record in page {
                for (index, field) in fields.enumerated() {
                    let text = record.value(fieldID: field.id, scale: scales[index])
                    guard let value = text.flatMap({ ExactDecimal($0) }) else { continue }
                    samples[index].append((record.takenAt.instant, value))
                }
            }
        }
        return zip(fields, samples).flatMap { field, samples -> [ValueRow] in
            let summaries = ValueSummary.all(of: samples, in: spans, endsWithReading: endsWithReading)
            return zip(spans, summaries).map { ValueRow(series: series, field: field.field, times: $0, summary: $1) }
        }
    }
}

import ReadoutCore
import Storage

/// The rows of a usage report in their order, one meter at a time. A part that was closed shows its frozen figures.
struct UsageListing {
    /// One meter's rows, or with `UsageRequest.isPerAccount` those that it has for one account.
    private struct Block {
        let account: String?
        let seriesKey: String
        /// Nil for one that exists in a closed period only.
        let series: Series?
    }

    private let database: Database
    private let settings: Settings
    private let request: UsageRequest
    private let selected: [Series]
    private let openParts: [Range<CivilDate>]
    private let closedParts: [(period: ClosedPeriod, rowsBySeries: [String: [UsageRow]])]

    init(_ request: UsageRequest, database: Database, settings: Settings) throws {
        (self.database, self.settings, self.request) = (database, settings, request)
        let parts = request.parts
        // Only whole days are frozen.
        let closable = request.unit == .hour ? [] : parts
        (selected, closedParts) = try database.read { transaction in
            let closed = try transaction.closedPeriods().filter { closable.contains($0.dates) }.map { period in
                let rows = try transaction.rows(of: period, perAccount: request.isPerAccount)
                return (period, Dictionary(grouping: rows, by: \.seriesKey))
            }
            return (try transaction.catalog().allSeries.filter(request.covers), closed)
        }
        let closedDates = Set(closedParts.map(\.period.dates))
        openParts = parts.filter { !closedDates.contains($0) }
    }

    var batches: Batches<UsageRow> { Batches(blocks, rows) }

    private var blocks: [Block] {
        var all: [(key: String, series: Series?)] = selected.map { ($0.key, $0) }
        if request.meterID == nil, request.templateID == nil {
            let gone = Set(closedParts.flatMap(\.rowsBySeries.keys)).subtracting(all.map(\.key))
            all += gone.sorted().map { ($0, nil) }
        }
        guard request.isPerAccount else { return all.map { Block(account: nil, seriesKey: $0, series: $1) } }
        let blocks = all.flatMap { key, series in
            let current = series?.meter?.accounts(in: request.period).map(\.account) ?? [nil]
            let frozen = closedParts.flatMap { $0.rowsBySeries[key] ?? [] }.map(\.account)
            return (current + frozen).distinct.filter(request.covers).map {
                Block(account: $0, seriesKey: key, series: series)
            }
        }
        // The sort is stable, so an account's meters keep their order.
        return blocks.sorted { $0.account ?? "" < $1.account ?? "" }
    }

    private func rows(of block: Block) throws -> [UsageRow] {
        let rows = try database.read { transaction in
            let report = try block.series.map {
                try UsageReport(transaction: transaction, series: $0, settings: settings)
            }
            func current(_ parts: [Range<CivilDate>], interpolating: Bool) throws -> [UsageRow] {
                try report?.rows(
                    for: parts, byHour: request.unit == .hour, perAccount: request.isPerAccount,
                    interpolating: interpolating) ?? []
            }
            let closed = try closedParts.flatMap { period, frozen in
                UsageRow.overlay(
                    closed: frozen[block.seriesKey] ?? [],
                    on: try current([period.dates], interpolating: period.isInterpolated),
                    perAccount: request.isPerAccount)
            }
            return try current(openParts, interpolating: request.interpolates) + closed
        }
        return rows.filter { !request.isPerAccount || $0.account == block.account }
            .sorted { ($0.fieldID ?? .unsaved, $0.period.lowerBound) < ($1.fieldID ?? .unsaved, $1.period.lowerBound) }
    }
}

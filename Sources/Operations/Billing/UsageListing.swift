import Platform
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
    private let closed: ClosedPeriods
    /// By the dates of each part that some building has closed, and then by the key of the series.
    private var frozen: [Range<CivilDate>: [String: [UsageRow]]] = [:]

    init(_ request: UsageRequest, database: Database, settings: Settings) throws {
        (self.database, self.settings, self.request) = (database, settings, request)
        (selected, closed) = try database.read { transaction in
            (try transaction.catalog().allSeries.filter(request.covers), try transaction.closedPeriods())
        }
        // Only whole days are frozen.
        let closable = Set(request.isByTimes ? [] : request.parts)
        for period in closed.all where closable.contains(period.dates) && period.scope.overlaps(request.scope) {
            let rows = try database.read { try $0.rows(of: period, perAccount: request.isPerAccount) }
            frozen[period.dates, default: [:]].merge(Dictionary(grouping: rows, by: \.seriesKey), uniquingKeysWith: +)
        }
    }

    var batches: Batches<UsageRow> { get throws { Batches(try blocks(), rows) } }

    private func blocks() throws -> [Block] {
        var all: [(key: String, series: Series?)] = selected.map { ($0.key, $0) }
        if request.meterID == nil, request.typeID == nil, request.scope == .everything {
            let gone = Set(frozen.values.flatMap(\.keys)).subtracting(all.map(\.key))
            all += gone.sorted().map { ($0, nil) }
        }
        guard request.isPerAccount else { return all.map { Block(account: nil, seriesKey: $0, series: $1) } }
        let blocks = all.flatMap { key, series in
            // The last night's shift ends on the day after.
            let days =
                request.period.lowerBound..<request.period.upperBound.adding(days: request.unit == .shift ? 1 : 0)
            let current = series?.meter?.accounts(in: days).map(\.account) ?? [nil]
            let billed = frozen.values.flatMap { $0[key] ?? [] }.map(\.account)
            var seen: Set<String?> = []
            return (current + billed).filter {
                request.covers(account: $0) && seen.insert($0.map(Account.key)).inserted
            }.map {
                Block(account: $0, seriesKey: key, series: series)
            }
        }
        // The sort is stable, so an account's meters keep their order.
        return try database.read { try $0.language(settings) }.sorted(blocks) { [$0.account ?? ""] }
    }

    private func rows(of block: Block) throws -> [UsageRow] {
        let scope = BillingScope.building(block.series?.meter?.terms.building)
        let closedParts = frozen.filter { dates, rows in
            rows[block.seriesKey] != nil || closed.period(dates, in: scope) != nil
        }
        let rows = try database.read { transaction in
            func current(_ parts: [Range<CivilDate>], beside closed: ClosedPeriods) throws -> [UsageRow] {
                guard let series = block.series, !parts.isEmpty else { return [] }
                let report = try UsageReport(
                    transaction: transaction, series: series, settings: settings, interpolating: request.interpolates,
                    closed: closed)
                guard request.isByTimes else { return try report.rows(for: parts, perAccount: request.isPerAccount) }
                let spans = request.spans(of: series, in: try transaction.catalog())
                return try report.rows(for: spans, perAccount: request.isPerAccount)
            }
            // A single day beside a closed period is no bill, and would get all the use up to that period's reading.
            let isOfDays = request.isByTimes || request.unit == .day
            var rows = try current(
                request.parts.filter { closedParts[$0] == nil }, beside: isOfDays ? ClosedPeriods() : closed)
            for (dates, frozenRows) in closedParts {
                rows += UsageRow.overlay(
                    closed: frozenRows[block.seriesKey] ?? [], on: try current([dates], beside: closed),
                    perAccount: request.isPerAccount)
            }
            return rows
        }
        let key = block.account.map(Account.key)
        return rows.filter { !request.isPerAccount || $0.account.map(Account.key) == key }
            .sorted { ($0.fieldID ?? .unsaved, $0.period.lowerBound) < ($1.fieldID ?? .unsaved, $1.period.lowerBound) }
    }
}

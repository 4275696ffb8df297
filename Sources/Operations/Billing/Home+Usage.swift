import Platform
import ReadoutCore
import Storage

extension Home {
    /// A row for every meter and part of the period. A part that was closed shows its frozen figures.
    public func usage(_ request: UsageRequest) throws -> [UsageRow] {
        let selected = try catalog().allSeries.filter { request.covers($0) }
        let closed = try closedPeriods().filter { request.parts.contains($0.dates) }
        let isWhollyClosed = closed.count == request.parts.count
        var rows = try (isWhollyClosed ? [] : currentUsage(request, of: selected)).filter { row in
            !closed.contains { $0.dates.contains(row.period.lowerBound) }
        }
        let isFiltered = request.meterID != nil || request.templateID != nil
        let keys = Dictionary(uniqueKeysWithValues: selected.enumerated().map { ($1.key, $0) })
        for period in closed {
            var again = request
            (again.period, again.unit, again.interpolates) = (period.dates, nil, period.isInterpolated)
            let frozen = try database.read { try $0.rows(of: period, perAccount: request.isPerAccount) }
            rows += UsageRow.overlay(
                closed: frozen.filter { !isFiltered || keys[$0.seriesKey] != nil },
                on: try currentUsage(again, of: selected),
                perAccount: request.isPerAccount)
        }
        func place(_ row: UsageRow) -> (String, Int, Int, CivilDate) {
            (
                request.isPerAccount ? row.account ?? "" : "", keys[row.seriesKey] ?? .max, row.fieldID ?? 0,
                row.period.lowerBound
            )
        }
        return rows.filter { request.covers($0) }.sorted { place($0) < place($1) }
    }

    /// The records that a bill which starts or ends on this date will rest on, and those that might take their place.
    public func boundaryRecordIDs(on date: CivilDate, meterID: Int?, templateID: Int?) throws -> [Int] {
        var request = UsageRequest(period: date..<date)
        (request.meterID, request.templateID) = (meterID, templateID)
        return try catalog().allSeries.filter { request.covers($0) }.flatMap { series in
            try database.read {
                try UsageReport(transaction: $0, series: series, settings: settings).recordIDs(at: date)
            }
        }.distinct
    }

    /// Flagged records near the period that belong to no meter, and so show in no row.
    public func unassignedCount(near period: Range<CivilDate>) throws -> Int {
        let window = settings.usageWindowDays
        let span =
            zone.instant(
                on: period.lowerBound.adding(days: -window))..<zone.instant(on: period.upperBound.adding(days: window))
        var query = RecordQuery(statuses: [.flagged], period: span)
        query.isUnassigned = true
        return try database.read { try $0.count(query) }
    }

    /// Copies the records' photos under names that say what they show. Returns the records whose photo is gone.
    public func writeEvidence(of ids: [Int], to folder: FilePath) throws -> (written: Int, missing: [Refusal]) {
        try folder.createFolder()
        var (written, missing) = (0, [Refusal]())
        for record in try ids.distinct.map(record) {
            guard let photo = record.facts.photo else { continue }
            let subject = String(
                (record.meter?.code ?? record.template?.name ?? "").map { $0.isLetter || $0.isNumber ? $0 : "-" }
                    .prefix(48))
            do {
                let bytes = try Refusal.at("record \(record.id)") { try archive.bytes(of: photo) }
                try (folder / "\(subject)_\(record.time.timestamp.date)_record-\(record.id).\(photo.fileExtension)")
                    .write(bytes)
                written += 1
            } catch let refusal as Refusal {
                missing.append(refusal)
            }
        }
        return (written, missing)
    }

    private func currentUsage(_ request: UsageRequest, of selected: [Series]) throws -> [UsageRow] {
        try selected.flatMap { series in
            try database.read {
                try UsageReport(transaction: $0, series: series, settings: settings).rows(for: request)
            }
        }
    }
}

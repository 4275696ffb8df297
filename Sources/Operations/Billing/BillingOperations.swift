import Platform
import ReadoutCore
import Storage

/// Usage, account totals and closed periods.
public struct BillingOperations: Area {
    let store: Store

    /// About how many rows are held at once to be added up.
    private static let rowsPerBatchOfTotals = 20000

    /// A row for every meter and part of the period. A part that was closed shows its frozen figures.
    public func usage(_ request: UsageRequest) throws -> Batches<UsageRow> {
        try UsageListing(request, database: database, settings: settings).batches
    }

    /// Each account's use by medium, for one part of the period after another.
    public func accountTotals(_ request: UsageRequest) throws -> Batches<AccountTotal> {
        let parts = request.parts
        let rowsPerPart = max(1, request.rowCount / max(1, parts.count))
        let partsPerBatch = max(1, try Self.rowsPerBatchOfTotals / max(1, catalog().allSeries.count) / rowsPerPart)
        return Batches(Array(stride(from: 0, to: parts.count, by: partsPerBatch))) { start in
            let some = Array(parts[start...].prefix(partsPerBatch))
            var narrower = request
            (narrower.period, narrower.isPerAccount) = (some[0].lowerBound..<some[some.count - 1].upperBound, true)
            let rowsByPart = Dictionary(grouping: try usage(narrower).all()) { row in
                min(some.count - 1, some.partitionPoint { $0.upperBound > row.period.lowerBound })
            }
            return some.enumerated().flatMap { AccountTotal.all(of: rowsByPart[$0] ?? [], period: $1) }
        }
    }

    /// One account's use in each month of the last year, and in this one so far. Its readings are spread by time.
    public func monthlyUse(of account: String) throws -> [UsageRow] {
        let month = zone.timestamp(ThisProcess.now).date.monthIndex
        var request = UsageRequest(period: .first(ofMonth: month - 12) ..< .first(ofMonth: month + 1))
        request.unit = .month
        request.isPerAccount = true
        request.account = account
        request.interpolates = true
        return try usage(request).all().filter { $0.isInService && $0.usage != nil }
    }

    /// The records that a bill which starts or ends on this date will rest on, and those that might take their place.
    public func boundaryRecordIDs(on date: CivilDate, meterID: MeterID?, typeID: DeviceTypeID?) throws -> [RecordID] {
        var request = UsageRequest(period: date..<date)
        (request.meterID, request.typeID) = (meterID, typeID)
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
    public func writeEvidence(of ids: [RecordID], to folder: FilePath) throws -> (written: Int, missing: [Refusal]) {
        try folder.createFolder()
        var (written, missing) = (0, [Refusal]())
        for record in try ids.distinct.map(RecordOperations(store: store).record) {
            guard let photo = record.facts.photo else { continue }
            let subject = String(
                (record.meter?.code ?? record.template?.name ?? "").map { $0.isLetter || $0.isNumber ? $0 : "-" }
                    .prefix(48))
            do {
                let bytes = try Refusal.at(Phrase("place.record", ["record": record.id])) {
                    try archive.bytes(of: photo)
                }
                try
                    (folder / "\(subject)_\(record.localTime.timestamp.date)_record-\(record.id).\(photo.fileExtension)")
                    .write(bytes)
                written += 1
            } catch let refusal as Refusal {
                missing.append(refusal)
            }
        }
        return (written, missing)
    }
}

import Platform
import ReadoutCore
import Storage

/// Taking meters, readings, accounts and tariffs from files. A refusal lists all that is wrong, and an import can be
/// repeated.
public struct ImportOperations: Area {
    let store: Store

    /// A reading that was imported before is updated, unless a person has reviewed it since.
    public func importReadings(from path: FilePath, subject: String?, options: ImportOptions, by author: Author) throws
        -> ImportSummary
    {
        try Refusal.at("\(path)") {
            let sheet = try ReadingSheet(
                ImportFile(path, options: options), subject: subject, options: options, catalog: catalog(),
                now: author.instant)
            return try store.change(isDryRun: options.isDryRun) {
                try take(sheet, into: $0, options: options, by: author)
            }
        }
    }

    /// Known meters are updated, and an empty cell changes nothing.
    public func importMeters(from path: FilePath, options: ImportOptions, by author: Author) throws -> ImportSummary {
        try importing(path, options: options) { file, ledger in
            let catalog = try ledger.catalog()
            let layout = try MeterColumns(of: file, options: options, catalog: catalog)
            let sheet = try MeterSheet(layout, options: options, catalog: catalog)
            let changed = sheet.meters.filter { $0 != catalog.register.meter(id: $0.id) }
            var problems = sheet.problems
            try problems.collect { try ledger.save(changed) }
            try problems.refuseIfAny()
            var summary = ImportSummary(columns: layout.uses, warnings: sheet.warnings)
            summary.added = changed.count { $0.id == .unsaved }
            (summary.changed, summary.unchanged) = (changed.count - summary.added, sheet.meters.count - changed.count)
            if options.isDryRun { summary.changes = try describe(changed, before: catalog, after: ledger.catalog()) }

            let accounts = try ledger.save(sheet.accounts.sorted { $0.key < $1.key }.map(\.value))
            summary.accounts = accounts.added + accounts.changed
            if options.isDryRun { summary.changes += accounts.changes }
            if let lastReadings = layout.lastReadings {
                var options = options
                options.dateOrder = options.dateOrder ?? sheet.dateOrder
                let entries = try ReadingSheet(
                    lastReadings, subject: nil, options: options, catalog: ledger.catalog(), now: author.instant)
                let readings = try take(entries, into: ledger, options: options, by: author)
                summary.readings = readings.added + readings.changed
                summary.changes += readings.changes
                summary.warnings += readings.warnings
                if readings.flagged > 0 {
                    summary.warnings.append("\(counted(readings.flagged, "last reading")) flagged")
                }
            }
            try ledger.settle()
            var strays = RecordQuery(statuses: [.flagged])
            strays.meterFlag = .unknownMeter
            summary.flagged = try ledger.transaction.count(strays)
            return summary
        }
    }

    /// Known accounts are updated, and an empty cell changes nothing.
    public func importAccounts(from path: FilePath, options: ImportOptions) throws -> ImportSummary {
        try importing(path, options: options) { file, ledger in
            let sheet = try AccountSheet(file, options: options)
            var summary = try ledger.save(sheet.changes)
            let billed = Set(
                try ledger.catalog().register.meters.flatMap(\.tenancies).compactMap(\.account).map(Account.key))
            let idle = sheet.changes.map(\.name).filter { !billed.contains(Account.key($0)) }
            summary.columns = sheet.columns
            summary.warnings = sheet.warnings + idle.map { "no meter is billed to \($0.quoted) yet" }
            if !options.isDryRun { summary.changes = [] }
            return summary
        }
    }

    /// A row replaces the price of the same tariff, item, field and day. Prices that the file lacks stay.
    public func importTariffs(from path: FilePath, options: ImportOptions) throws -> ImportSummary {
        try importing(path, options: options) { file, ledger in
            let sheet = try TariffSheet(file, options: options)
            var summary = try ledger.save(sheet.items)
            (summary.columns, summary.warnings) = (sheet.columns, sheet.warnings + summary.warnings)
            if !options.isDryRun { summary.changes = [] }
            return summary
        }
    }

    private func importing(
        _ path: FilePath, options: ImportOptions, _ body: (ImportFile, Ledger) throws -> ImportSummary
    )
        throws -> ImportSummary
    {
        try Refusal.at("\(path)") {
            let file = try ImportFile(path, options: options)
            return try store.change(isDryRun: options.isDryRun) { try body(file, $0) }
        }
    }

    private func take(_ sheet: ReadingSheet, into ledger: Ledger, options: ImportOptions, by author: Author) throws
        -> ImportSummary
    {
        var (run, problems) = (ReadingImport(ledger: ledger, author: author), sheet.problems)
        for entry in sheet.entries {
            try problems.collect { try Refusal.at("row \(entry.rowNumber)") { try run.take(entry) } }
        }
        try problems.refuseIfAny()
        try ledger.settle()
        let flagged = try ledger.transaction.find(RecordQuery(statuses: [.flagged]))
        var summary = run.summary
        summary.flagged = flagged.count { run.written.contains($0.id) }
        (summary.columns, summary.warnings) = (sheet.columns, sheet.warnings)
        guard options.isDryRun else { return summary }
        summary.changes = try run.written.sorted().map { id in
            let record = try ledger.transaction.record(id: id)
            return "\(record.summary) on \(record.localTime.local)"
        }
        return summary
    }

    private func describe(_ meters: [Meter], before: Catalog, after: Catalog) -> [String] {
        let (oldTable, newTable) = (MeterTable(before), MeterTable(after))
        return meters.map { meter in
            let old = before.register.meter(id: meter.id).map(oldTable.details)
            return ImportSummary.change(of: "meter \(meter.code)", from: old, to: newTable.details(of: meter))
        }
    }
}

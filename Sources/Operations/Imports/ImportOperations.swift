import FoundationEssentials
import Platform
import ReadoutCore
import Storage

/// Taking meters, readings, accounts, tariffs, costs and payments from files. A refusal lists all that is wrong, and an
/// import can be repeated.
public struct ImportOperations: Area {
    /// Storing this many takes a moment, and may show further problems.
    private static let mostReadingsTried = 10_000

    let store: Store

    /// What a file is a list of.
    public enum Kind: String, CaseIterable, Sendable {
        case meters, readings, accounts, tariffs, flats, costs, payments
    }

    /// What is known already is updated, and an empty cell changes nothing.
    public func take(_ kind: Kind, from path: FilePath, options: ImportOptions, by author: Author) throws
        -> ImportSummary
    {
        let bytes = try path.read(limit: Sheet.maximumBytes)
        return try Refusal.at("\(path)") { try take(kind, bytes: bytes, options: options, by: author) }
    }

    public func take(_ kind: Kind, bytes: Data, options: ImportOptions, by author: Author) throws -> ImportSummary {
        let file = try ImportFile(bytes, options: options)
        let work: (Ledger) throws -> ImportSummary
        switch kind {
        case .meters: work = { try takeMeters(from: file, into: $0, options: options, by: author) }
        case .flats: work = { try takeFlats(from: file, into: $0, options: options) }
        case .accounts: work = { try takeAccounts(from: file, into: $0, options: options) }
        case .tariffs: work = { try takeTariffs(from: file, into: $0, options: options) }
        case .costs: work = { try takeCosts(from: file, into: $0, options: options) }
        case .payments: work = { try takePayments(from: file, into: $0, options: options) }
        case .readings:
            // It may be long, so it is parsed before the database is locked.
            let sheet = try ReadingSheet(file, options: options, catalog: catalog(), now: author.instant)
            work = { ledger in
                let run = try ReadingImport(ledger: ledger, author: author, correctsValues: true)
                return try take(sheet, by: run, isDryRun: options.isDryRun)
            }
        }
        return try store.change(isDryRun: options.isDryRun) { ledger in
            // Programs import readings all the time, and pricing closed periods twice would slow them.
            let comparesBills = kind != .payments && (options.isDryRun || kind != .readings)
            var summary = try comparingBills(in: ledger, isWanted: comparesBills) {
                try work(ledger)
            }
            if !options.isDryRun { summary.changes = [] }
            return summary
        }
    }

    /// Sets one price, given by the columns of a list of tariffs, in place of another or beside the others. Returns warnings.
    public func setPrice(_ cells: [(heading: String, text: String)], replacing old: TariffItem.Key?) throws -> [String]
    {
        let sheet = try Self.withoutRow {
            try TariffSheet(ImportFile(row: cells), options: ImportOptions()) { _ in true }
        }
        guard let price = sheet.items.first else { throw Refusal(cause: "empty-price") }
        let corrected: [TariffItem.Key: TariffItem.Key] = old.map { [price.key: $0] } ?? [:]
        return try change { ledger in
            let summary = try comparingBills(in: ledger) { try ledger.save([price], correcting: corrected) }
            return summary.billed.map(\.description)
        }
    }

    /// Adds to the summary what `body` does to the cost of closed periods.
    func comparingBills(in ledger: Ledger, isWanted: Bool = true, _ body: () throws -> ImportSummary) throws
        -> ImportSummary
    {
        guard isWanted, try !ledger.transaction.closedPeriods().all.isEmpty else { return try body() }
        let before = try ledger.transaction.closedCosts(settings: settings)
        var summary = try body()
        try ledger.settle()
        summary.billed = BilledChange.all(from: before, to: try ledger.transaction.closedCosts(settings: settings))
        return summary
    }

    private func takeMeters(from file: ImportFile, into ledger: Ledger, options: ImportOptions, by author: Author)
        throws
        -> ImportSummary
    {
        let catalog = try ledger.catalog()
        let layout = try MeterColumns(of: file, options: options, catalog: catalog)
        let sheet = try MeterSheet(layout, options: options, catalog: catalog)
        var list = try MeterListImport(ledger: ledger)
        try list.take(sheet, by: author, isDryRun: options.isDryRun)
        var summary = list.summary
        summary.columns = layout.uses
        summary.warnings = sheet.warnings + summary.warnings

        let accounts = try ledger.save(sheet.accounts.sorted { $0.key < $1.key }.map(\.value))
        summary.accounts = accounts.added + accounts.changed
        summary.changes += accounts.changes
        if !sheet.readings.isEmpty {
            let entries = try ReadingSheet(
                sheet.readings, style: sheet.style, catalog: ledger.catalog(), now: author.instant)
            let run = try ReadingImport(ledger: ledger, author: author, correctsValues: false)
            let readings = try take(entries, by: run, isDryRun: options.isDryRun)
            summary.readings = readings.added + readings.changed
            summary.changes += readings.changes
            if readings.flagged > 0 {
                summary.warnings.append(Phrase("warning.flagged-readings", ["count": readings.flagged]))
            }
        }
        try ledger.settle()
        var strays = RecordQuery(statuses: [.flagged])
        strays.meterFlag = .unknownMeter
        summary.flagged = try ledger.transaction.count(strays)
        return summary
    }

    private func takeFlats(from file: ImportFile, into ledger: Ledger, options: ImportOptions) throws -> ImportSummary {
        let transaction = ledger.transaction
        func key(_ flat: Flat.Key) -> String { "listed-flat-\(flat.building ?? "")\n\(flat.name)" }
        let sheet = try FlatSheet(file, options: options, known: transaction.flats()) {
            try transaction.state(key($0)) ?? []
        }
        try ledger.save(sheet.flats)
        for (flat, tenants) in sheet.listedTenants { try transaction.setState(key(flat), to: tenants) }
        return sheet.summary
    }

    private func takeAccounts(from file: ImportFile, into ledger: Ledger, options: ImportOptions) throws
        -> ImportSummary
    {
        let billed = Set(try ledger.transaction.tenantNames().map(Account.key))
        let sheet = try AccountSheet(file, options: options) { billed.contains(Account.key($0)) }
        var summary = try ledger.save(sheet.changes)
        let idle = sheet.changes.map(\.name).filter { !billed.contains(Account.key($0)) }
        summary.columns = sheet.columns
        summary.warnings = sheet.warnings + idle.map { Phrase("warning.idle-account", ["account": $0]) }
        return summary
    }

    /// A row replaces the price of the same tariff, item, field and day, or corrects its day or its item's name. Other
    /// prices that the file lacks stay.
    private func takeTariffs(from file: ImportFile, into ledger: Ledger, options: ImportOptions) throws -> ImportSummary
    {
        let stored = try ledger.transaction.tariffItems()
        let names = Set(stored.map { $0.name.lowercased() })
        let sheet = try TariffSheet(file, options: options) { names.contains($0.lowercased()) }
        let edit = try PriceEdit(listed: sheet.items, stored: stored)
        let undated = sheet.items.filter { sheet.undated.contains($0.key) && edit.corrected[$0.key] == nil }
        try ledger.checkClosedPast(ofUndated: undated, stored: stored)
        var summary = try ledger.save(edit.prices, correcting: edit.corrected)
        summary.columns = sheet.columns
        summary.warnings = sheet.warnings + edit.warnings
        return summary
    }

    private func take(_ sheet: ReadingSheet, by fresh: ReadingImport, isDryRun: Bool) throws -> ImportSummary {
        var run = fresh
        var problems = sheet.problems
        let ledger = run.ledger
        // A file that is refused anyway is not worth storing on trial.
        if sheet.entries.count > Self.mostReadingsTried { try problems.refuseIfAny() }
        try ledger.transaction.withLargeCache {
            for entry in sheet.entries {
                try problems.collect { try Refusal.at(row: entry.rowNumber) { try run.take(entry) } }
            }
        }
        try problems.refuseIfAny()
        try ledger.settle()
        let flagged = try ledger.transaction.find(RecordQuery(statuses: [.flagged]))
        var summary = run.summary
        summary.flagged = flagged.count { run.hasWritten($0.id) }
        (summary.columns, summary.warnings) = (sheet.columns, sheet.warnings)
        summary.skipped = sheet.skipped
        guard isDryRun else { return summary }
        summary.changes = try run.written.map { id in
            let record = try ledger.transaction.record(id: id)
            let values = record.fields.compactMap { field in field.value.map { (field.name, $0) } }
            let details =
                [("date", record.localTime.local)] + values
                + (record.flags.isEmpty ? [] : [("flags", record.flags.codes)])
            let name = record.meter?.code ?? record.template?.name ?? ""
            return ImportSummary.Change("reading", name, from: run.hasAdded(id) ? nil : [], to: details)
        }
        return summary
    }
}

import Platform
import ReadoutCore
import Storage

/// Taking meters and past readings from files. A refusal lists all that is wrong, and an import can be repeated.
public struct ImportOperations: Area {
    let store: Store

    /// A reading that was imported before is updated, unless a person has reviewed it since.
    public func importReadings(from path: FilePath, subject: String?, options: ImportOptions, by author: Author) throws
        -> ImportSummary
    {
        try Refusal.at("\(path)") {
            let sheet = try ReadingSheet(
                path, subject: subject, options: options, catalog: catalog(), now: author.instant)
            return try change { ledger in
                var (run, problems) = (ReadingImport(ledger: ledger, author: author), sheet.problems)
                for entry in sheet.entries {
                    try problems.collect { try Refusal.at("row \(entry.rowNumber)") { try run.take(entry) } }
                }
                try problems.refuseIfAny()
                try ledger.settle()
                let flagged = try ledger.transaction.find(RecordQuery(statuses: [.flagged]))
                var summary = run.summary
                (summary.flagged, summary.warnings) = (flagged.count { run.written.contains($0.id) }, sheet.warnings)
                return summary
            }
        }
    }

    /// Known meters are updated, and an empty cell changes nothing.
    public func importMeters(from path: FilePath, options: ImportOptions) throws -> ImportSummary {
        let bytes = try path.read(limit: Sheet.maximumBytes)
        return try Refusal.at("\(path)") {
            try change { ledger in
                let catalog = try ledger.catalog()
                let sheet = try MeterSheet(bytes, options: options, catalog: catalog)
                let changed = sheet.meters.filter { $0 != catalog.register.meter(id: $0.id) }
                var problems = sheet.problems
                try problems.collect { try ledger.save(changed) }
                try problems.refuseIfAny()
                try ledger.settle()
                let added = changed.count { $0.id == .unsaved }
                var strays = RecordQuery(statuses: [.flagged])
                strays.meterFlag = .unknownMeter
                return ImportSummary(
                    added: added, changed: changed.count - added, unchanged: sheet.meters.count - changed.count,
                    flagged: try ledger.transaction.count(strays), warnings: sheet.warnings)
            }
        }
    }
}

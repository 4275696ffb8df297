import Platform
import ReadoutCore
import Storage

extension Home {
    /// All or nothing. A reading that was imported before is updated, unless a person has reviewed it since.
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
}

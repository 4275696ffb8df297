import Operations
import Platform
import ReadoutCore

extension ImportSummary {
    /// Programs read the line with the counts, so all else goes to standard error unless it is a dry run.
    func print(counting noun: String, isDryRun: Bool) throws {
        let uses = columns.map {
            Sheet.key(for: $0.heading) == Sheet.key(for: $0.use) ? $0.use : "\($0.heading.quoted) → \($0.use)"
        }
        Log.info("Columns: " + uses.joined(separator: ", "))
        warnings.map(\.description).forEach(Log.warning)
        for change in changes { try Output.line(change.description) }
        for change in billed {
            if isDryRun { try Output.line(change.description) } else { Log.warning(change.description) }
        }
        try Output.line("\(counted(added, noun)) added, \(changed) changed, \(unchanged) unchanged")
        if skipped > 0 { Log.info("Skipped \(counted(skipped, "row")) with no value.") }
        if readings > 0 { Log.info("With \(counted(readings, "last reading")).") }
        if accounts > 0 { Log.info("With the details of \(counted(accounts, "account")).") }
        if isDryRun { Log.info("This was a dry run, and nothing was stored. Leave out --dry-run to import the file.") }
    }
}

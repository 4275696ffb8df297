import Operations
import Platform
import ReadoutCore

extension Command {
    static let meterImport = Command(
        name: "meter import", operands: "FILE", summary: "Register or update meters from a workbook or CSV file",
        details: """
            It needs the column id, and knows \
            \(MeterChange.Key.spellings.joined(separator: ", ")), last_reading and last_reading_on. \
            Everyday headings such as Meter, Tenant or Type are understood too, and other columns are kept as your own. \
            If any row is wrong, nothing is imported. You can safely import a file again, and an empty cell \
            changes nothing.
            """,
        options: [.dateOrder, .decimalMark] + Option.importing,
        examples: [
            "meter import meters.xlsx --dry-run", "meter import list.csv --encoding windows-1252 --column id=Zähler",
        ]
    ) { invocation in
        let summary = try invocation.home().imports.take(
            .meters, from: invocation.paths[0], options: invocation.importOptions(), by: invocation.author)
        try summary.print(counting: "meter", isDryRun: invocation.has(.dryRun))
        if summary.flagged > 0 {
            Log.info("\(counted(summary.flagged, "record")) without a known meter; choose it in `readout review`")
        }
    }
}

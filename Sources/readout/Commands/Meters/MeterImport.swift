import Operations
import Platform
import ReadoutCore

extension Command {
    static let meterImport = Command(
        name: "meter import", operands: "FILE", summary: "Register or update meters from a CSV file",
        details: """
            It needs the column id, and knows \
            \(MeterChange.Key.spellings.joined(separator: ", ")). Other columns are kept as your own. \
            If any row is wrong, nothing is imported. You can safely import a file again, and an empty cell \
            changes nothing.
            """,
        options: [.dateOrder, .decimalMark, .column], examples: ["meter import meters.csv"]
    ) { invocation in
        let summary = try invocation.home().imports.importMeters(
            from: invocation.paths[0], options: invocation.importOptions())
        summary.warnings.forEach(Log.warning)
        try Output.line(summary.counts(of: "meter"))
        if summary.flagged > 0 {
            Log.info("\(counted(summary.flagged, "record")) without a known meter; choose it in `readout review`")
        }
    }
}

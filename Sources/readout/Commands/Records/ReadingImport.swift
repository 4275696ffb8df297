import Operations
import Platform
import ReadoutCore

extension Command {
    static let readingImport = Command(
        name: "reading import", operands: "FILE", summary: "Import past readings from a workbook or CSV file",
        details: """
            The columns are meter, date (or taken_at), and value or one named after each field. The columns time and \
            note are optional. If any row is wrong, nothing is imported. You can safely import a file again.
            """,
        options: [.meter, .template, .dateOrder, .decimalMark] + Option.importing,
        examples: ["reading import 2025.csv", "reading import gas.csv --meter cellar --date-order dmy"]
    ) { invocation in
        var options = try invocation.importOptions()
        options.subject = invocation.text(.meter) ?? invocation.text(.template)
        let summary = try invocation.home().imports.take(
            .readings, from: invocation.paths[0], options: options, by: invocation.author)
        try summary.print(counting: "reading", isDryRun: invocation.has(.dryRun))
        if summary.flagged > 0 { Log.info("\(summary.flagged) of them flagged; check them with `readout review`") }
    }
}

extension Option {
    fileprivate static let meter = Option("meter", "ID", "The meter for rows that do not name one")
    fileprivate static let template = Option("template", "NAME", "Their template, if it has no meters")
}

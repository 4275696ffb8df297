import Operations
import Platform
import ReadoutCore

extension Command {
    static let export = Command(
        name: "export", summary: "Write the readings as CSV files or a workbook",
        details: """
            Flagged and rejected records are left out. An export for one meter or some dates goes to \
            exports/filtered, so that it never replaces the complete file.
            """,
        options: Option.recordFilters + [.dialect, .meterColumns, .output, .stdout, .workbook, .json],
        examples: ["export", "export --meter flat-12 --from 2026-01-01 --dialect spreadsheet --stdout"]
    ) { invocation in
        let home = try invocation.home()
        var request = ExportRequest(home.settings)
        (request.filter, request.folder) = (try invocation.recordFilter(in: home), invocation.path(.output))
        request.dialect = invocation.choice(.dialect) ?? request.dialect
        if invocation.has(.meterColumns) { request.hasMeterColumns = true }
        let types = try home.exports.deviceTypes(for: request, in: home.catalog())
        let workbook = invocation.path(.workbook)
        if workbook != nil, [.stdout, .output, .dialect].contains(where: invocation.has) {
            throw UsageError("--xlsx writes one workbook, and does not go with --stdout, --output or --dialect")
        }
        if invocation.has(.stdout) {
            guard types.count == 1 else { throw UsageError("--stdout prints one table; choose it with --template") }
            try home.exports.writeCSV(of: types[0], request, to: Output.write)
            return Log.info(ExportSummary(files: [], flagged: try home.exports.flaggedCount(request)).flaggedNotice)
        }
        if types.isEmpty {
            Log.info("Nothing to export yet; `readout meter add` registers a meter.")
        }
        let summary =
            try workbook.map { try home.exports.writeWorkbook(request, to: $0) } ?? home.exports.export(request)
        if invocation.has(.json) {
            try Output.json([summary])
        } else {
            for file in summary.files { try Output.line("\(file.path.text): \(counted(file.rows, "row"))") }
            for path in summary.shiftReports { try Output.line(path.text) }
            try Output.line(summary.flaggedNotice)
        }
        if !summary.isEmpty, workbook == nil { try home.integrations.run(.export, with: summary.json) }
    }
}

extension Option {
    fileprivate static let meterColumns = Option(
        "meter-columns", nil, "Add each meter's serial, account, location and own columns")
    fileprivate static let output = Option("output", "DIR", "Write into this folder")
    fileprivate static let stdout = Option("stdout", nil, "Print one template's table instead")
}

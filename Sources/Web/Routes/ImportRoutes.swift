import Operations
import ReadoutCore

extension Route {
    /// A preview of 100,000 readings would be of no use to anyone.
    private static let mostChangesListed = 200

    static let imports = [
        Route("POST", "/api/imports/KIND", bodyLimit: Sheet.maximumBytes) { request in
            let kind = try request.found(ImportOperations.Kind.init)
            let summary = try request.home.imports.take(
                kind, bytes: request.body, options: request.importOptions(), by: request.author)
            return Response(json: [
                "added": summary.added, "changed": summary.changed, "unchanged": summary.unchanged,
                "readings": summary.readings, "accounts": summary.accounts, "flagged": summary.flagged,
                "skipped": summary.skipped, "billed": summary.billed,
                "columns": summary.columns.map { ["heading": $0, "use": $1] as JSON },
                "warnings": summary.warnings.map(\.description), "warning_phrases": summary.warnings,
                "changes": Array(summary.changes.prefix(mostChangesListed)), "change_count": summary.changes.count,
            ])
        }
    ]
}

extension Request {
    fileprivate func importOptions() throws -> ImportOptions {
        var options = ImportOptions(dateOrder: try choice("date_order"), decimalMark: try choice("decimal_mark"))
        (options.encoding, options.sheetName, options.subject) = (text("encoding"), text("sheet"), text("meter"))
        options.isDryRun = isTrue("dry_run")
        options.columns = try value("columns") { try KeyReader(JSON(parsing: $0)).texts() } ?? []
        options.leftOut =
            try value("leave_out") {
                try KeyReader(JSON(parsing: $0)).list(count: 0...Sheet.maximumColumns).map { try $0.string() }
            } ?? []
        options.sensor = text("sensor")
        return options
    }
}

import Operations
import Platform
import ReadoutCore

extension Command {
    static let templateList = Command(
        name: "template list", summary: "List the templates", options: [.json], examples: ["template list"]
    ) { invocation in
        let home = try invocation.home()
        let catalog = try home.catalog()
        let entries = try catalog.activeTemplates.map { template in
            (
                template: template,
                meters: catalog.register.meters.count { $0.currentDevice.typeID == template.id },
                records: try home.records.count(RecordQuery(typeID: template.id))
            )
        }
        guard !invocation.has(.json) else {
            return try Output.json(
                entries.map {
                    $0.current.template.json.merging(["version": $0.current.number, "meters": $1, "records": $2])
                })
        }
        if entries.isEmpty { Log.info("No templates yet; `readout template --help` tells how to add one.") }
        try Table.print(
            ["NAME", "VERSION", "METERS", "RECORDS", "FIELDS"], numeric: ["VERSION", "METERS", "RECORDS"],
            rows: entries.map {
                [
                    .init($0.name), "\($0.current.number)", "\($1)", "\($2)",
                    .init($0.current.fields.map(\.name).joined(separator: ", ")),
                ]
            })
    }
}

import Operations
import Platform
import ReadoutCore

extension Command {
    static let templateShow = Command(
        name: "template show", operands: "NAME", summary: "Show a template with its last five records",
        options: [.json],
        examples: ["template show gas"]
    ) { invocation in
        let home = try invocation.home()
        let stored = try home.catalog().template(named: invocation.operands[0], includingRemoved: true)
        let (version, template) = (stored.current, stored.current.template)
        let records = try home.records.last(5, of: RecordQuery(typeID: stored.id))
        guard !invocation.has(.json) else {
            return try Output.json([
                template.json.merging(["version": version.number, "removed": stored.isRemoved, "records": records])
            ])
        }
        try Output.facts(
            [
                ("Template", .init(stored.name + (stored.isRemoved ? " (removed)" : ""))),
                (
                    "Version",
                    "\(version.number), made on \(home.zone.timestamp(version.createdAt).date) by \(version.createdBy)"
                ),
                ("Photos", .init(template.references.map(\.photo).joined(separator: ", "))),
                ("Medium", template.medium.map { .init($0.rawValue) }),
            ] + template.checks.map { ("Check", "\($0)") })
        try Output.line("")
        guard case .array(let entries) = template.json["fields"] else { return }
        try Table.print(
            ["FIELD", "KIND", "KEYS"],
            rows: zip(template.fields, entries).map { [.init($0.name), .init($0.kind.rawValue), keys(of: $0, in: $1)] })
        try Output.line("")
        if records.isEmpty {
            Log.info("No records yet. Put photos into \(home.settings.folders.inbox) and run `readout watch`.")
        }
        try RecordView.printList(records)
    }

    private static func keys(of field: Field, in entry: JSON) -> Table.Cell {
        guard case .object(let members) = entry else { return "" }
        let shown = members.filter { !(["name", "kind"] + field.kind.placementKeys).contains($0.key) }
        return .init(shown.map { "\($0.key)=\($0.value.text)" }.joined(separator: " "))
    }
}

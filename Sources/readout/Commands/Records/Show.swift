import Operations
import Platform
import ReadoutCore
import Storage

extension Command {
    static let show = Command(
        name: "show", operands: "ID", summary: "Show a record with its flags and every decision about it",
        options: [.json],
        examples: ["show 42"]
    ) { invocation in
        let id = try invocation.operands.recordIDs()[0]
        let home = try invocation.home()
        let record = try home.record(id: id)
        let duplicates = try home.database.read { try $0.duplicates(of: id) }.map { FilePath(bytes: $0).text }
        guard !invocation.has(.json) else {
            let photo = record.facts.photo.flatMap { $0.isPruned ? nil : home.archive.path(of: $0).text }
            return try Output.json([
                record.json.merging([
                    "photo": photo, "duplicates": duplicates, "decisions": record.decisionsJSON(zone: home.zone),
                ])
            ])
        }
        try RecordView.printDetails(of: record, in: home)
        if !record.facts.log.isEmpty || !duplicates.isEmpty { try Output.line("") }
        let rows = record.facts.log.map { decision in
            [
                home.zone.timestamp(decision.author.instant).local, decision.author.name, decision.action.rawValue,
                record.name(of: decision.subject), decision.old, decision.new, decision.author.note,
            ].map { Table.Cell($0) }
        }
        try Table.print(["WHEN", "WHO", "DID", "WHAT", "OLD", "NEW", "NOTE"], rows: rows)
        for path in duplicates { try Output.line("The same photo also came as \(path)") }
    }
}

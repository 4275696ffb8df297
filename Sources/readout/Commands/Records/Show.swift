import Operations
import Platform
import ReadoutCore

extension Command {
    static let show = Command(
        name: "show", operands: "ID", summary: "Show a record with its flags and every decision about it",
        options: [.json],
        examples: ["show 42"]
    ) { invocation in
        let id = try invocation.operands.recordIDs()[0]
        let home = try invocation.home()
        let record = try home.records.record(id: id)
        let duplicates = try home.records.duplicates(of: id).map(\.text)
        guard !invocation.has(.json) else {
            let provenance = record.facts.reading?.result.provenance
            return try Output.json([
                record.json.merging([
                    "photo": home.records.photoPath(of: record)?.text, "duplicates": duplicates,
                    "decisions": record.decisionsJSON(zone: home.zone),
                    "models": provenance?.models ?? [], "reference": provenance?.reference,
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

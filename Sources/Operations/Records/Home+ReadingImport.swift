import Platform
import ReadoutCore
import Storage

extension Home {
    /// All or nothing. A reading that was imported before is updated, unless a person has reviewed it since.
    public func importReadings(from path: FilePath, subject: String?, options: ImportOptions, by author: Author) throws
        -> ImportSummary
    {
        let sheet = try Refusal.at("\(path)") {
            try ReadingSheet(
                path, subject: subject, options: options, catalog: catalog(), zone: zone, now: author.instant)
        }
        return try change { ledger in
            var summary = ImportSummary(ignoredColumns: sheet.ignoredColumns)
            var ids: [Int] = []
            for (reading, note) in sheet.readings {
                let signed = Author(name: author.name, instant: author.instant, note: note)
                let known = try ledger.transaction.records(
                    capturedAt: reading.time.instant, meterID: reading.meter?.id, templateID: reading.template.id)
                if let record = known.first(where: { $0.facts.origin == .imported }) {
                    let entered = record.facts.decisions.filter { $0.action == .enter }
                    let old = reading.fields.compactMap { field in
                        entered.last { $0.subject == .field(id: field.id) }?.new.map { (field.id, $0) }
                    }
                    let changes = reading.valueDecisions(replacing: Dictionary(uniqueKeysWithValues: old), by: signed)
                    if changes.isEmpty || record.shows(reading.values) {
                        summary.unchanged += 1
                        continue
                    }
                    guard entered.count == record.facts.decisions.count else {
                        throw Refusal(
                            "\(path): record \(record.id) was reviewed since it was imported; change it with `readout correct`"
                        )
                    }
                    try ledger.append(changes, to: record.id)
                    ids.append(record.id)
                    summary.changed += 1
                } else if known.contains(where: { $0.shows(reading.values) }) {
                    summary.unchanged += 1
                } else {
                    ids.append(try ledger.add(reading.facts(origin: .imported, by: signed)))
                    summary.added += 1
                }
            }
            try ledger.settle()
            summary.flagged =
                Set(try ledger.transaction.find(RecordQuery(statuses: [.flagged])).map(\.id)).intersection(ids).count
            return summary
        }
    }
}

extension Record {
    fileprivate func shows(_ values: [Int: String]) -> Bool {
        values.allSatisfy { id, value in fields.contains { $0.id == id && $0.value == value } }
    }
}

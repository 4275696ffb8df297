import ReadoutCore
import Storage

/// Stores what a list says of its meters.
struct MeterListImport {
    private(set) var summary = ImportSummary()

    private let ledger: Ledger
    private let before: Catalog
    private let tariffs: Set<String>
    private let closed: [ClosedPeriod]
    private var changed: [Meter] = []
    private var replacements: [(listed: ListedMeter, replacement: Replacement)] = []
    private var factsToKeep: [(code: String, facts: ListedMeter.Facts)] = []
    private var serials = SerialIndex()

    init(ledger: Ledger) throws {
        self.ledger = ledger
        before = try ledger.catalog()
        tariffs = Set(try ledger.transaction.tariffItems().map { $0.tariff.lowercased() })
        closed = try ledger.transaction.closedPeriods().all
    }

    mutating func take(_ sheet: MeterSheet, by author: Author, isDryRun: Bool) throws {
        var problems = sheet.problems
        for listed in sheet.meters {
            try problems.collect { try Refusal.at(row: listed.rowNumber) { try plan(listed) } }
        }
        try problems.refuseIfAny()
        _ = try ledger.save(changed)
        for (listed, replacement) in replacements {
            try problems.collect {
                try Refusal.at(row: listed.rowNumber) {
                    _ = try ledger.replace(listed.code, replacement, by: author)
                }
            }
        }
        try problems.refuseIfAny()
        let after = try ledger.catalog()
        for (code, facts) in factsToKeep {
            try ledger.transaction.setState(Self.key(of: after.register.meter(code)), to: facts)
        }
        try count(sheet.meters, after: after, describing: isDryRun)
    }

    private static func key(of meter: Meter) -> String { "listed-meter-\(meter.id)" }

    private mutating func plan(_ listed: ListedMeter) throws {
        let known = before.register.find(listed.code)
        let past = try known.map(past) ?? ListedMeterEdit.Past()
        let edit = try ListedMeterEdit(listed, past: past, catalog: before)
        do {
            try serials.add(edit.meter)
        } catch {
            let namesRegister = RegisterName.splits(of: listed.code).contains { RegisterName.isCommon($0.word) }
            throw namesRegister ? Refusal(cause: "registers-need-template", ["meter": listed.code]) : error
        }
        if edit.meter != known { changed.append(edit.meter) }
        if let replacement = edit.replacement { replacements.append((listed, replacement)) }
        let facts = listed.facts.completed(by: past.listed)
        if facts != past.listed { factsToKeep.append((listed.code, facts)) }
        for cell in edit.outdated { summary.noteOutdated(cell, of: edit.meter.code, row: listed.rowNumber) }
    }

    private func past(of meter: Meter) throws -> ListedMeterEdit.Past {
        let transaction = ledger.transaction
        var past = ListedMeterEdit.Past()
        past.listed = try transaction.state(Self.key(of: meter)) ?? ListedMeter.Facts()
        past.hasReadings = try transaction.timeOfFirstRecord(of: meter.id) != nil
        past.isInClosedPeriod = try ledger.wasRead(meter, inOneOf: closed)
        past.hasPrices = meter.terms.tariffs.contains { tariffs.contains($0.name.lowercased()) }
        return past
    }

    private mutating func count(_ meters: [ListedMeter], after: Catalog, describing: Bool) throws {
        let tables = describing ? (old: MeterTable(before), new: MeterTable(after)) : nil
        for listed in meters {
            let old = before.register.find(listed.code)
            let new = try after.register.meter(listed.code)
            guard old != new else {
                summary.unchanged += 1
                continue
            }
            if old == nil { summary.added += 1 } else { summary.changed += 1 }
            guard let tables else { continue }
            summary.changes.append(
                ImportSummary.Change(
                    "meter", new.code, from: old.map(tables.old.details), to: tables.new.details(of: new)))
        }
    }
}

import ReadoutCore
import Storage

/// Stores the rows of one sheet, each at most once however often it is imported.
struct ReadingImport {
    /// Zones differ by whole quarters of an hour, and by 26 hours at most.
    private static let zoneStep = 15 * Seconds.minute
    private static let widestZoneGap = 26 * Seconds.hour

    let ledger: Ledger
    let author: Author
    /// If not, another value for a reading that was imported before is refused, since it may be a new one.
    private let correctsValues: Bool
    private(set) var summary = ImportSummary()
    /// Records are numbered in turn, so all that this import adds come after this one.
    private let lastEarlier: Int
    private var changed: Set<RecordID> = []
    /// The earlier records that a row has been matched with, which no other row may change.
    private var matched: Set<RecordID> = []

    init(ledger: Ledger, author: Author, correctsValues: Bool) throws {
        self.ledger = ledger
        self.author = author
        self.correctsValues = correctsValues
        lastEarlier = try ledger.transaction.recordCount()
    }

    /// The records that this import has added or changed, in order.
    var written: [RecordID] {
        changed.filter { !hasAdded($0) }.sorted() + (0..<summary.added).map { RecordID(lastEarlier + 1 + $0) }
    }

    func hasAdded(_ id: RecordID) -> Bool { id.number > lastEarlier }
    func hasWritten(_ id: RecordID) -> Bool { hasAdded(id) || changed.contains(id) }

    private var transaction: WritingTransaction { ledger.transaction }

    mutating func take(_ entry: ReadingSheet.Entry) throws {
        let signed = Author(name: author.name, instant: author.instant, note: entry.note)
        let id = try redate(entry, by: signed) ?? match(entry, by: signed) ?? add(entry, by: signed)
        if !hasAdded(id) { matched.insert(id) }
        try transaction.remember(entry.source, as: id)
    }

    private mutating func add(_ entry: ReadingSheet.Entry, by author: Author) throws -> RecordID {
        if !correctsValues, !entry.isPrevious { try checkIsNoMendedDate(entry.reading) }
        let id = try ledger.addPresumingSound(
            entry.reading.facts(origin: entry.isEstimate ? .estimated : .imported, by: author))
        summary.added += 1
        return id
    }

    /// A last reading whose date is typed over with an earlier one would otherwise stand on both days.
    private func checkIsNoMendedDate(_ reading: TypedReading) throws {
        guard let meter = reading.meter else { return }
        var later = RecordQuery(meterID: meter.id, period: (reading.time.instant + 1)..<Instant.distantFuture)
        later.origin = .imported
        guard let next = try transaction.records(later, limit: 1).first, !hasAdded(next.id), next.status != .rejected,
            next.shows(reading)
        else { return }
        throw Refusal(cause: "reading-on-other-day", ["record": next.id, "date": next.localTime.timestamp.date])
    }

    /// Moves the record of a row that was imported before with another order of day, month and year.
    private mutating func redate(_ entry: ReadingSheet.Entry, by author: Author) throws -> RecordID? {
        guard let id = try transaction.recordID(importedWithOtherDateAs: entry.source) else { return nil }
        let record = try transaction.record(id: id)
        guard record.facts.origin == .imported else { return nil }
        try transaction.forget(entry.source, as: id)
        guard record.time.instant != entry.reading.time.instant else {
            summary.unchanged += 1
            return id
        }
        var move = Decision(.enter, .time, old: record.time.exact, new: entry.reading.time.exact, by: author)
        move.time = entry.reading.time
        try update(record, with: [move] + record.changes(toEnter: entry.reading, by: author))
        return id
    }

    /// The record that the row already is, brought up to date. Nil if there is none.
    private mutating func match(_ entry: ReadingSheet.Entry, by author: Author) throws -> RecordID? {
        let (reading, known) = (entry.reading, try knownRecords(for: entry))
        let same = known.first { record in
            // The real reading may well be just what was estimated.
            guard !record.isEstimate || entry.isEstimate else { return false }
            return record.shows(reading)
                || (record.isImport(of: reading) && record.changes(toEnter: reading, by: author).isEmpty)
                || (record.isReviewedOrPhoto && record.hasShown(reading))
        }
        if let same {
            summary.unchanged += 1
            return same.id
        }
        let unclaimed = known.filter { !hasAdded($0.id) && !matched.contains($0.id) }
        guard let earlier = unclaimed.first(where: { $0.isImport(of: reading) }) else { return nil }
        let addsRegister = reading.values.keys.allSatisfy { id in
            earlier.enteredValues[id].map { ExactDecimal($0) == reading.values[id].flatMap { ExactDecimal($0) } }
                ?? true
        }
        guard correctsValues || addsRegister else { throw Refusal(cause: "reading-typed-over", ["record": earlier.id]) }
        try update(earlier, with: earlier.changes(toEnter: reading, by: author))
        return earlier.id
    }

    private mutating func update(_ record: Record, with decisions: [Decision]) throws {
        guard !record.isReviewedOrPhoto else {
            throw Refusal(cause: "reviewed-since-import", ["record": record.id])
        }
        try ledger.append(decisions, to: record.id)
        changed.insert(record.id)
        summary.changed += 1
    }

    /// The records that the row may be, whatever has been done to them since.
    private func knownRecords(for entry: ReadingSheet.Entry) throws -> [Record] {
        let source = entry.source
        let ids = try transaction.recordIDs(importedAs: source) + transaction.recordIDs(atTimeOf: source)
        var known = try ids.distinct.map { try transaction.record(id: $0) }
        if let meterID = source.meterID {
            // It may have been imported before its template had meters, and been adopted by this one.
            var beforeMeters = source
            beforeMeters.meterID = nil
            known += try transaction.recordIDs(importedAs: beforeMeters).map { try transaction.record(id: $0) }
                .filter { $0.meter?.id == meterID }
        }
        return try [exportedRecord(for: entry)].compactMap { $0 } + known
    }

    /// The record that an export names, unless the export is another home's.
    private func exportedRecord(for entry: ReadingSheet.Entry) throws -> Record? {
        guard let id = entry.recordID, try id.number >= 1 && id.number <= transaction.recordCount() else { return nil }
        let (record, reading) = (try transaction.record(id: id), entry.reading)
        let times = [record.facts.time] + record.facts.log.compactMap(\.time)
        let hadTime = times.map { abs($0.instant - reading.time.instant) }.contains { gap in
            entry.source.hasOffset ? gap == 0 : gap <= Self.widestZoneGap && gap % Self.zoneStep == 0
        }
        let codes =
            [record.meter?.code] + record.facts.log.filter { $0.subject == .meter }.flatMap { [$0.old, $0.new] }
        let register = try ledger.catalog().register
        let hadMeter = codes.contains { $0.flatMap(register.find)?.id == reading.meter?.id }
        return hadTime && hadMeter && record.hasShown(reading) ? record : nil
    }
}

extension Record {
    fileprivate var isReviewedOrPhoto: Bool { facts.photo != nil || facts.decisions.contains { $0.action != .enter } }

    fileprivate func isImport(of reading: TypedReading) -> Bool {
        facts.origin == .imported && reading.fields.contains { enteredValues[$0.id] != nil }
    }

    fileprivate func changes(toEnter reading: TypedReading, by author: Author) -> [Decision] {
        reading.valueDecisions(replacing: enteredValues, by: author)
    }

    fileprivate func shows(_ reading: TypedReading) -> Bool { has(reading) { [$0.value] } }

    /// Now or before a correction, as an older export has it.
    fileprivate func hasShown(_ reading: TypedReading) -> Bool {
        has(reading) { field in
            let decided = facts.log.filter { $0.subject == .field(id: field.id) }.flatMap { [$0.old, $0.new] }
            return [field.value, field.reading?.value] + decided
        }
    }

    private func has(_ reading: TypedReading, among values: (FieldState) -> [String?]) -> Bool {
        reading.values.allSatisfy { id, value in
            fields.contains { field in field.id == id && values(field).contains { field.stored.isSameValue($0, value) }
            }
        }
    }

    /// By field id.
    fileprivate var enteredValues: [FieldID: String] {
        var values: [FieldID: String] = [:]
        for decision in facts.decisions where decision.action == .enter {
            if case .field(let id) = decision.subject { values[id] = decision.new }
        }
        return values
    }
}

import Operations
import Platform
import ReadoutCore

/// Records as people see them.
enum RecordView {
    /// Up to this many records that a decision changes are listed one by one, and need no second thought.
    static let fewNeighbours = 10

    static var table: Table {
        Table(headings: ["ID", "TAKEN", "TEMPLATE", "METER", "STATUS", "VALUES", "FLAGS"], numeric: ["ID"])
    }

    static func row(_ record: Record) -> [Table.Cell] {
        [
            "\(record.id)", .init(record.localTime.local), .init(record.template?.name ?? "-"),
            .init(record.meter?.code ?? "-"),
            .init(record.status.rawValue, record.status.style), .init(record.valueSummary),
            .init(record.status == .flagged ? record.flags.codes : nil, .yellow),
        ]
    }

    static func printList(_ records: [Record]) throws {
        var table = table
        try table.print(records.map(row))
    }

    /// Everything about one record but its history.
    static func printDetails(of record: Record, in home: Home) throws {
        let photo = record.facts.photo
        let clues = record.identity.clues.map(\.rawValue).joined(separator: ", ")
        try Output.facts([
            ("Record", "\(record.id)"), ("Status", .init(record.status.rawValue, record.status.style)),
            ("Taken", "\(record.localTime.local) (\(record.time.source.explanation))"),
            ("Template", record.template.map { "\($0.name), version \(record.version?.number ?? 1)" }),
            (
                "Meter",
                record.meter.map {
                    "\([$0.code, $0.location].compactMap { $0 }.joined(separator: ", ")) (by \(clues))"
                }
            ),
            ("Dated", record.facts.sender?.claimedTime.map { .init($0.shown(in: home.zone).local) }),
            ("Sent by", record.facts.sender.map { .init($0.name) }),
            ("They typed", record.facts.sender?.typedValue.map { .init($0) }),
            ("Sent for", record.sentFor.map { .init($0.code) }),
            ("Same as", record.facts.repeatedID.map { "record \($0)" }),
            ("File", photo.map { .init(FilePath(bytes: $0.inboxPath).text) }),
            (
                "Photo",
                photo.map { _ in .init(home.records.photoPath(of: record)?.text ?? "pruned") }
                    ?? "none: \(record.facts.origin.rawValue) reading"
            ),
        ])
        if !record.fields.isEmpty { try Output.line("") }
        try Table.print(
            ["FIELD", "VALUE", "UNIT", "READ AS", "CONFIDENCE", "NOTES"], numeric: ["CONFIDENCE"],
            rows: record.fields.map(row))
        let flags = record.status == .rejected ? [] : (record.flags + record.fields.flatMap(\.flags)).distinct
        if !flags.isEmpty { try Output.line("") }
        for flag in flags { try Output.line("\(flag.rawValue): \(flag.explanation)", .yellow) }
    }

    /// What a decision has led to, for the record and for its neighbours.
    static func print(_ outcome: ReviewOutcome, asJSON: Bool = false) throws {
        if asJSON {
            try Output.json(outcome.records)
        } else {
            for record in outcome.records { try Output.line(record.summary) }
        }
        guard outcome.neighbours.count > fewNeighbours else {
            for record in outcome.neighbours { Log.info("as a result, \(record.summary)") }
            return
        }
        let flagged = outcome.neighbours.filter { $0.status == .flagged }
        let cleared = outcome.neighbours.filter { $0.status != .flagged }
        if let summary = summary(of: cleared) { Log.info("as a result, \(summary) no longer flagged") }
        if let summary = summary(of: flagged) {
            Log.warning(
                "as a result, \(summary) flagged; if the value was a slip, correct it again and they are cleared")
        }
    }

    private static func summary(of records: [Record]) -> String? {
        let times = records.map(\.localTime).sorted { $0.instant < $1.instant }
        guard let first = times.first, let last = times.last else { return nil }
        return "\(counted(records.count, "record")) from \(first.local) to \(last.local)"
    }

    private static func row(_ field: FieldState) -> [Table.Cell] {
        let others = (field.reading?.candidates ?? []).filter { $0.value != field.value && $0.confidence >= 0.01 }
            .prefix(3)
        let notes = [
            field.flags.codes.nonBlank, field.isChosenByHistory ? "chosen by the history" : nil,
            field.flags.isEmpty || others.isEmpty ? nil : "perhaps " + others.map(\.value).joined(separator: " or "),
        ]
        return [
            .init(field.name), .init(field.value ?? "?", .bold), .init(field.stored.field.unit),
            .init(field.reading.flatMap { $0.value == field.value ? nil : $0.value ?? "?" }),
            .init(field.reading?.percentage),
            .init(notes.compactMap { $0 }.joined(separator: "; "), field.flags.isEmpty ? nil : .yellow),
        ]
    }
}

extension FieldReading {
    var percentage: String { "\(Int(confidence * 100))%" }
}

extension Record.Status {
    fileprivate var style: Style { isTrusted ? .green : self == .flagged ? .yellow : .dim }
}

extension CaptureTime.Source {
    fileprivate var explanation: String {
        switch self {
        case .exif: "from the camera"
        case .fileName: "from the file's name or folder"
        case .modificationTime: "from the file's modification time, which copying may have changed"
        case .arrival: "when the tenant's photo arrived"
        case .person: "given by a person"
        }
    }
}

import ReadoutCore

/// Loading records.
extension Transaction {
    /// `identity` takes the place of the stored one.
    public func record(id: RecordID, identity: Identity? = nil) throws -> Record {
        let (facts, stored) = try factsAndIdentity(id: id)
        let verdicts = try counterRows(recordID: id).map { ($0.counter.fieldID, $0.verdict) }
        return Record(
            facts, identity: identity ?? stored, verdicts: Dictionary(uniqueKeysWithValues: verdicts),
            catalog: try catalog())
    }

    /// Refuses an id that no record has.
    public func facts(id: RecordID) throws -> RecordFacts { try factsAndIdentity(id: id).0 }

    fileprivate static let subjects: [String: Decision.Subject] = [
        "status": .status, "time": .time, "meter": .meter, "template": .template,
    ]
    fileprivate static let subjectNames = Dictionary(uniqueKeysWithValues: subjects.map { ($1, $0) })

    private func factsAndIdentity(id: RecordID) throws -> (RecordFacts, Identity) {
        let found = try all(
            """
            SELECT coalesce(sha256, (SELECT sha256 FROM records AS owner WHERE owner.id = records.photo_owner_id))
                    AS sha256,
                inbox_path, size, extension, pruned_at, origin, received_at, captured_at, capture_offset,
                capture_source, capture_is_date, arrival_flags, meter_id, meter_evidence, meter_flag, sent_by,
                sender_account, sent_for, claimed_time, typed_value, repeated_id, photo_owner_id
            FROM records WHERE id = ?
            """, id
        ) { row in
            let time = CaptureTime(
                timestamp: Timestamp(instant: row.instant("captured_at"), offset: row.integer("capture_offset")),
                source: try row.code("capture_source"),
                isBareDate: row.bool("capture_is_date"))
            var facts = RecordFacts(
                id: id, origin: try row.code("origin"), photo: row.isNull("sha256") ? nil : ArchivedPhoto(row),
                receivedAt: row.instant("received_at"), time: time, arrivalFlags: try row.codes("arrival_flags"),
                reading: row.isNull("sha256") ? nil : try newestReading(recordID: id),
                decisions: try decisions(recordID: id))
            if facts.photo != nil {
                facts.sender = try Sender(row)
                facts.photoOwnerID = row.optionalID("photo_owner_id")
                facts.repeatedID = row.optionalID("repeated_id")
            }
            return (
                facts,
                Identity(
                    meterID: row.optionalID("meter_id"), clues: try row.codes("meter_evidence"),
                    flag: try (row.codes("meter_flag") as [Flag]).first)
            )
        }
        guard let first = found.first else { throw Refusal(cause: "unknown-record", ["record": id]) }
        return first
    }

    private func newestReading(recordID: RecordID) throws -> MachineReading? {
        try all(
            """
            SELECT version_id, result, labels, models, nullif(reference, '') AS reference
            FROM readings LEFT JOIN provenances ON provenances.id = provenance_id
            WHERE record_id = ? ORDER BY readings.id DESC LIMIT 1
            """, recordID
        ) { row in
            var result: PhotoReading = try row.decoded("result")
            if !row.isNull("models") {
                result.provenance = Provenance(
                    models: try row.decoded("models"), reference: row.optionalText("reference"))
            }
            return MachineReading(
                versionID: row.optionalID("version_id"), result: result, labels: try row.decoded("labels"))
        }.first
    }

    private func decisions(recordID: RecordID) throws -> [Decision] {
        try all(
            """
            SELECT decided_at, decided_by, note, action, subject, field_id, old, new, target_id, time
            FROM decisions WHERE record_id = ? ORDER BY id
            """, recordID
        ) { row in
            var decision = Decision(
                try row.code("action"), Self.subjects[row.text("subject")] ?? .field(id: row.id("field_id")),
                old: row.optionalText("old"),
                new: row.optionalText("new"),
                by: Author(
                    name: row.text("decided_by"), instant: row.instant("decided_at"), note: row.optionalText("note")))
            decision.target = row.optionalInteger("target_id").map { Decision.Target(number: $0, of: decision.subject) }
            decision.time = row.isNull("time") ? nil : try row.decoded("time")
            return decision
        }
    }
}

extension WritingTransaction {
    /// Returns the new record's id. What is derived from the facts is still to be stored.
    public func add(_ facts: RecordFacts) throws -> RecordID { try add(facts, derived: nil) }

    /// The same with what is derived, for a record that is accepted. A large import is much quicker in one go.
    public func add(accepted record: Record) throws -> RecordID {
        precondition(record.status == .accepted)
        try noteChange(toRecordOf: record.deviceType?.id)
        return try add(record.facts, derived: record)
    }

    private func add(_ facts: RecordFacts, derived record: Record?) throws -> RecordID {
        let (time, photo, taken) = (facts.time, facts.photo, record?.time.timestamp)
        let id: RecordID = try insert(
            """
            INSERT INTO records (origin, received_at, captured_at, capture_offset, capture_source, capture_is_date,
                arrival_flags, sha256, inbox_path, size, extension, taken_at, taken_offset, template_id, meter_id,
                meter_evidence, trusted_values)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """, facts.origin.rawValue, facts.receivedAt, time.instant, time.timestamp.offset, time.source.rawValue,
            time.isBareDate, joined(facts.arrivalFlags), facts.photoOwnerID == nil ? photo?.sha256 : nil,
            photo?.inboxPath, photo?.size,
            photo?.fileExtension, taken?.instant ?? time.instant, taken?.offset ?? 0, record?.deviceType?.id,
            record?.identity.meterID, joined(record?.identity.clues ?? []), record.map(RecordDigest.values) ?? "{}")
        if let owner = facts.photoOwnerID { try run("UPDATE records SET photo_owner_id = ? WHERE id = ?", owner, id) }
        if let sender = facts.sender {
            try run(
                """
                UPDATE records SET (sent_by, sender_account, sent_for, claimed_time, typed_value) = (?, ?, ?, ?, ?)
                WHERE id = ?
                """, sender.name, sender.account, sender.meterID, sender.claimedTime.map(encoded), sender.typedValue, id
            )
        }
        if let reading = facts.reading { try append(reading, to: id, at: facts.receivedAt) }
        try append(facts.decisions, to: id)
        return id
    }

    /// Earlier readings stay. What is derived from the new one is still to be stored.
    public func append(_ reading: MachineReading, to recordID: RecordID, at instant: Instant) throws {
        let provenanceID = try id(of: reading.result.provenance)
        try run(
            "INSERT INTO readings VALUES (NULL, ?, ?, ?, ?, ?, ?)", recordID, reading.versionID, instant,
            encoded(reading.result), encoded(reading.labels), provenanceID)
    }

    /// What is derived from them is still to be stored.
    public func append(_ decisions: [Decision], to recordID: RecordID) throws {
        for decision in decisions {
            var (subject, fieldID) = (Self.subjectNames[decision.subject], FieldID?.none)
            if case .field(let id) = decision.subject { (subject, fieldID) = ("field", id) }
            try run(
                "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", recordID,
                decision.author.instant, decision.author.name, decision.author.note, decision.action.rawValue, subject,
                fieldID, decision.old, decision.new, decision.target?.number, decision.time.map(encoded))
        }
    }

    /// Stores what queries search by, and notes a record that has just become flagged. True if its status changed.
    public func storeDerived(_ record: Record) throws -> Bool {
        let (typeID, meterID, instant) = (record.deviceType?.id, record.identity.meterID, record.time.instant)
        let stored = try all("SELECT status, template_id, meter_id, taken_at FROM records WHERE id = ?", record.id) {
            (
                status: $0.text("status"), template: $0.optionalID("template_id") as DeviceTypeID?,
                meter: $0.optionalID("meter_id") as MeterID?,
                instant: $0.instant("taken_at")
            )
        }
        guard let stored = stored.first else { throw Refusal(cause: "unknown-record", ["record": record.id]) }
        let statusChanged = stored.status != record.status.rawValue
        if statusChanged, record.status == .flagged {
            try run("INSERT OR IGNORE INTO unannounced_flags VALUES (?)", record.id)
        }
        try storeOutcome(of: record)
        try noteChange(toRecordOf: typeID)
        try noteChange(toRecordOf: stored.template)
        // Setting these rewrites six indexes, even if they stay the same.
        if statusChanged || stored.template != typeID || stored.meter != meterID || stored.instant != instant {
            try run(
                "UPDATE records SET (status, template_id, meter_id, taken_at) = (?, ?, ?, ?) WHERE id = ?",
                record.status.rawValue, typeID, meterID, instant, record.id)
        }
        try run(
            """
            UPDATE records SET (taken_offset, meter_evidence, meter_flag, open_flags, trusted_values) = (?, ?, ?, ?, ?)
            WHERE id = ?
            """, record.time.timestamp.offset, joined(record.identity.clues), record.identity.flag?.rawValue ?? "",
            joined(record.flags), RecordDigest.values(of: record), record.id)
        return statusChanged
    }

    /// Others see a transaction as a whole, so once is enough for each template.
    private func noteChange(toRecordOf typeID: DeviceTypeID?) throws {
        guard let typeID, revisedTemplates.insert(typeID).inserted else { return }
        try run("UPDATE templates SET revision = revision + 1 WHERE id = ?", typeID)
    }

    /// Adds it if it is new.
    private func id(of provenance: Provenance) throws -> Int {
        let (models, reference) = (try encoded(provenance.models), provenance.reference ?? "")
        if let known = try integer("SELECT id FROM provenances WHERE models = ? AND reference = ?", models, reference) {
            return known
        }
        try run("INSERT INTO provenances VALUES (NULL, ?, ?)", models, reference)
        return lastRowID
    }
}

extension Sender {
    /// Nil for a record that has none.
    fileprivate init?(_ row: Row) throws {
        guard let name = row.optionalText("sent_by") else { return nil }
        self.init(
            name: name, account: row.optionalText("sender_account"), meterID: row.optionalID("sent_for"),
            claimedTime: row.isNull("claimed_time") ? nil : try row.decoded("claimed_time") as CaptureTime)
        typedValue = row.optionalText("typed_value")
    }
}

/// One column holds any target. The decision's subject tells which kind it is.
extension Decision.Target {
    fileprivate init(number: Int, of subject: Decision.Subject) {
        switch subject {
        case .meter: self = .meter(MeterID(number))
        case .template: self = .version(VersionID(number))
        case .status, .time, .field: self = .keeping(number)
        }
    }

    fileprivate var number: Int {
        switch self {
        case .meter(let id): id.number
        case .version(let id): id.number
        case .keeping(let count): count
        }
    }
}

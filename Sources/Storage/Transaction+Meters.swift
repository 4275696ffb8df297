import ReadoutCore

extension Transaction {
    /// Whether any record belongs to a meter.
    public func hasRecordsOfMeters() throws -> Bool {
        try integer("SELECT id FROM records WHERE meter_id IS NOT NULL LIMIT 1") != nil
    }

    /// Nil for a meter that has none.
    public func timeOfFirstRecord(of meterID: MeterID) throws -> Instant? {
        try instant(
            "SELECT taken_at FROM records INDEXED BY records_by_meter WHERE meter_id = ? ORDER BY taken_at LIMIT 1",
            meterID)
    }

    /// Another meter's records stay its own if a person, a label or a folder named it.
    public func recordsToIdentify(typeID: DeviceTypeID, changedMeterIDs: [MeterID]) throws -> [RecordID] {
        try all(
            """
            SELECT id FROM records WHERE template_id = ? AND (meter_id IN (SELECT value FROM json_each(?))
                OR NOT (meter_evidence = 'person' OR instr(meter_evidence, 'label') OR instr(meter_evidence, 'folder')))
            """, typeID, encoded(changedMeterIDs)
        ) { $0.id("id") }
    }

    /// The photos that matched no template, or whose meter is in doubt. Any meter may bear on them.
    public func homelessRecords() throws -> [RecordID] {
        try all(
            """
            SELECT id FROM records INDEXED BY records_by_status
            WHERE status = 'flagged' AND (template_id IS NULL OR meter_flag != '')
            """
        ) { $0.id("id") }
    }

    func meters() throws -> [Meter] {
        let rows = try all(
            """
            SELECT id, meter_id, template_id, serial, multiplier, installed_at, stated_format, learnt_format,
                calibrated_until
            FROM devices ORDER BY installed_at
            """
        ) { row in
            var device = Device(
                id: row.id("id"), typeID: row.id("template_id"), serial: row.optionalText("serial"),
                multiplier: row.decimal("multiplier") ?? .one, installedAt: row.optionalInstant("installed_at"))
            if !row.isNull("stated_format") { device.statedFormat = try row.decoded("stated_format") }
            if !row.isNull("learnt_format") { device.learntFormat = try row.decoded("learnt_format") }
            device.calibratedUntil = row.optionalDay("calibrated_until")
            return (row.integer("meter_id"), [device])
        }
        let devices = Dictionary(rows, uniquingKeysWith: +)
        return try all(
            """
            SELECT id, code, former_codes, medium, location, schedule, max_per_day, retired_on, tenancies, extras,
                tolerance, added_on, added_later, reversible, terms
            FROM meters
            """
        ) { row in
            var meter = Meter(code: row.text("code"), devices: devices[row.integer("id")] ?? [])
            meter.id = row.id("id")
            meter.formerCodes = try row.decoded("former_codes")
            meter.medium = row.optionalText("medium").flatMap(Medium.init(rawValue:))
            meter.location = row.optionalText("location")
            meter.schedule = try row.optionalText("schedule").map(Schedule.init)
            meter.maxPerDay = row.decimal("max_per_day")
            meter.retiredOn = try row.optionalText("retired_on").map { try CivilDate(parsing: $0) }
            meter.tenancies = try row.decoded("tenancies")
            meter.extras = try row.decoded("extras")
            meter.tolerance = row.decimal("tolerance")
            meter.addedOn = try row.optionalText("added_on").map { try CivilDate(parsing: $0) }
            meter.wasAddedLater = row.bool("added_later")
            meter.isReversible = row.bool("reversible")
            if !row.isNull("terms") { meter.terms = try row.decoded("terms") }
            return meter
        }
    }
}

extension WritingTransaction {
    /// Stores the meter with exactly these devices, and returns its id.
    @discardableResult
    public func save(_ meter: Meter) throws -> MeterID {
        let newID: MeterID = try insert(
            """
            INSERT INTO meters VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
            ON CONFLICT (id) DO UPDATE SET
            (code, former_codes, medium, location, schedule, max_per_day, retired_on, tenancies, extras, tolerance,
                    reversible, terms)
            = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?14, ?15)
            """, meter.id == .unsaved ? nil : meter.id, meter.code, encoded(meter.formerCodes), meter.medium?.rawValue,
            meter.location, meter.schedule?.description, meter.maxPerDay, meter.retiredOn?.description,
            encoded(meter.tenancies), encoded(meter.extras), meter.tolerance, meter.addedOn?.description,
            meter.wasAddedLater, meter.isReversible, meter.terms == MeterTerms() ? nil : encoded(meter.terms))
        let id = meter.id == .unsaved ? newID : meter.id
        try run("DELETE FROM devices WHERE meter_id = ?", id)
        for device in meter.devices {
            try run(
                "INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", device.id == .unsaved ? nil : device.id, id,
                device.typeID, device.serial, device.multiplier, device.installedAt, stored(device.statedFormat),
                stored(device.learntFormat), device.calibratedUntil?.number)
        }
        try catalogDidChange()
        return id
    }

    private func stored(_ format: CounterFormat) throws -> String? {
        format == CounterFormat() ? nil : try encoded(format)
    }
}

import ReadoutCore

/// One field of one device.
public struct CounterKey: Hashable, Sendable {
    public let owner: CounterOwner
    public let fieldID: FieldID

    public init(owner: CounterOwner, fieldID: FieldID) {
        self.owner = owner
        self.fieldID = fieldID
    }

    fileprivate var ownerNumber: Int {
        switch owner {
        case .device(let id): id.number
        case .template(let id): -id.number
        }
    }
}

/// One reading of a counter, with the verdict that is stored for it.
public struct CounterRow: Sendable {
    fileprivate static let columns = """
        record_id, field_id, owner, earliest, latest, value, standing, sightings, modulus, choice, flags, trusted, turn,
        has_wheels, scale, position
        """

    public let counter: CounterKey
    public let reading: CounterReading
    public let verdict: Verdict

    /// With the value at which the history takes the counter to stand.
    public var judgedReading: CounterReading {
        var judged = reading
        judged.value = verdict.position ?? verdict.choice ?? reading.value
        return judged
    }

    fileprivate init(_ row: Row) throws {
        let owner = row.integer("owner")
        counter = CounterKey(
            owner: owner > 0 ? .device(id: DeviceID(owner)) : .template(id: DeviceTypeID(-owner)),
            fieldID: row.id("field_id"))
        var reading = CounterReading(
            recordID: row.id("record_id"), span: row.instant("earliest")...row.instant("latest"),
            value: row.decimal("value") ?? .zero,
            standing: try row.code("standing"), modulus: row.decimal("modulus"))
        reading.sightings = row.isNull("sightings") ? [] : try row.decoded("sightings")
        reading.hasWheels = row.bool("has_wheels")
        reading.scale = row.integer("scale")
        self.reading = reading
        var verdict = Verdict(
            flags: try row.codes("flags"), choice: row.decimal("choice"), isTrusted: row.bool("trusted"),
            movement: Verdict.Movement(rawValue: row.integer("turn")) ?? .fall)
        verdict.position = row.decimal("position")
        self.verdict = verdict
    }
}

extension Transaction {
    /// One for each of the record's counters that takes part in the history.
    public func counterRows(recordID: RecordID) throws -> [CounterRow] {
        try all(
            "SELECT \(CounterRow.columns) FROM counter_readings WHERE record_id = ?", recordID, read: CounterRow.init)
    }

    /// In the history's order.
    public func rows(of counter: CounterKey, in span: ClosedRange<Instant>) throws -> [CounterRow] {
        try all(
            """
            SELECT \(CounterRow.columns) FROM counter_readings
            WHERE owner = ? AND field_id = ? AND earliest BETWEEN ? AND ?
            """, counter.ownerNumber, counter.fieldID, span.lowerBound, span.upperBound, read: CounterRow.init
        ).sorted { CounterReading.inOrder($0.reading, $1.reading) }
    }

    /// The time of the reading that is `steps` readings after `instant`, or before it if `steps` is negative.
    public func instant(of counter: CounterKey, steps: Int, from instant: Instant, trustedOnly: Bool = false) throws
        -> Instant?
    {
        try self.instant(
            """
            SELECT earliest FROM counter_readings WHERE owner = ? AND field_id = ? AND trusted >= ?
            AND earliest \(steps < 0 ? "< ? ORDER BY earliest DESC" : "> ? ORDER BY earliest") LIMIT 1 OFFSET ?
            """, counter.ownerNumber, counter.fieldID, trustedOnly, instant, abs(steps) - 1)
    }

    /// The times of the readings that are no plain rise.
    public func turns(of counter: CounterKey, in span: ClosedRange<Instant>) throws -> [Instant] {
        try all(
            """
            SELECT earliest FROM counter_readings INDEXED BY counter_turns
            WHERE owner = ? AND field_id = ? AND earliest BETWEEN ? AND ? AND turn
            """, counter.ownerNumber, counter.fieldID, span.lowerBound, span.upperBound
        ) { $0.instant("earliest") }
    }

    /// Whether the span holds a reading that is no plain rise, or one that only the history speaks against.
    public func hasSurprises(of counter: CounterKey, in span: ClosedRange<Instant>) throws -> Bool {
        let untrusted: RecordID? = try id(
            """
            SELECT record_id FROM counter_readings WHERE owner = ? AND field_id = ? AND earliest BETWEEN ? AND ?
                AND NOT trusted AND standing IN ('sound', 'confirmed') LIMIT 1
            """, counter.ownerNumber, counter.fieldID, span.lowerBound, span.upperBound)
        return try untrusted != nil || !turns(of: counter, in: span).isEmpty
    }

    /// The trusted readings of records that nothing holds back.
    private static let billable = """
        counter_readings CROSS JOIN records ON id = record_id
        WHERE owner = ? AND field_id = ? AND trusted AND status IN ('accepted', 'reviewed')
        """

    /// The readings that usage may rest on, in no particular order.
    public func billableEntries(of counter: CounterKey, in span: ClosedRange<Instant>) throws -> [Timeline.Entry] {
        try all(
            """
            SELECT \(CounterRow.columns), origin, sender_account IS NOT NULL AND status = 'accepted' AS is_tenants,
                iif(taken_at = captured_at, capture_source, 'person') AS time_source
            FROM \(Self.billable) AND earliest BETWEEN ? AND ?
            """, counter.ownerNumber, counter.fieldID, span.lowerBound, span.upperBound
        ) {
            let row = try CounterRow($0)
            var entry = Timeline.Entry(
                reading: row.judgedReading, origin: try $0.code("origin"), movement: row.verdict.movement)
            entry.isTenants = $0.bool("is_tenants")
            entry.isDatedByArrival = try ($0.code("time_source") as CaptureTime.Source).isOnlyArrival
            return entry
        }
    }

    /// The time of the nearest such reading before.
    public func billableInstant(of counter: CounterKey, before instant: Instant) throws -> Instant? {
        try self.instant(
            "SELECT earliest FROM \(Self.billable) AND earliest < ? ORDER BY earliest DESC LIMIT 1",
            counter.ownerNumber, counter.fieldID, instant)
    }

    /// The time of the nearest such reading after.
    public func billableInstant(of counter: CounterKey, after instant: Instant) throws -> Instant? {
        try self.instant(
            "SELECT earliest FROM \(Self.billable) AND earliest > ? ORDER BY earliest LIMIT 1", counter.ownerNumber,
            counter.fieldID, instant)
    }
}

extension WritingTransaction {
    /// It is still to be judged. If it starts out trusted, a plain rise needs no second writing.
    public func add(_ reading: CounterReading, to counter: CounterKey, isTrusted: Bool = false) throws {
        try run(
            """
            INSERT INTO counter_readings
                (record_id, field_id, owner, earliest, latest, value, standing, sightings, modulus, has_wheels, scale,
                    trusted)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """, reading.recordID, counter.fieldID, counter.ownerNumber, reading.span.lowerBound,
            reading.span.upperBound, reading.value, reading.standing.rawValue,
            reading.sightings.isEmpty ? nil : encoded(reading.sightings), reading.modulus, reading.hasWheels,
            reading.scale, isTrusted)
    }

    /// From the history alone; the record stays.
    public func remove(_ row: CounterRow) throws {
        try run(
            "DELETE FROM counter_readings WHERE record_id = ? AND field_id = ?", row.reading.recordID,
            row.counter.fieldID)
    }

    /// The record's stored status does not follow by itself. See `storeDerived`.
    public func set(_ verdict: Verdict, on row: CounterRow) throws {
        try run(
            """
            UPDATE counter_readings SET (choice, position, flags, trusted, turn) = (?, ?, ?, ?, ?)
            WHERE record_id = ? AND field_id = ?
            """, verdict.choice, verdict.position, joined(verdict.flags), verdict.isTrusted, verdict.movement.rawValue,
            row.reading.recordID, row.counter.fieldID)
    }
}

/// One value of a record as it stands now.
public struct FieldState: Sendable {
    /// The flags that object to a value, and not to how it was read.
    private static let objections: Set<Flag> = [
        .outOfRange, .failedCheck, .belowPrevious, .aboveNext, .jump, .doubtfulReset,
    ]

    public let stored: StoredField
    /// What the machine read, in the row that the value is taken from.
    public private(set) var reading: FieldReading?
    public private(set) var value: String? {
        didSet { number = value.flatMap { ExactDecimal($0) } }
    }
    /// Nil unless the value is a number.
    public private(set) var number: ExactDecimal?
    /// Open doubts.
    public private(set) var flags: [Flag]
    /// A person accepted or corrected the value.
    public let isSettled: Bool
    /// A doubt about the photo blanks the value instead of holding the record back.
    public let isDispensable: Bool
    /// See `ScaleHistory`.
    public let scale: Int
    /// The history picked the value among those that the photo supports.
    public private(set) var isChosenByHistory = false

    private init(
        stored: StoredField, reading: FieldReading?, value: String?, flags: [Flag], isSettled: Bool,
        isDispensable: Bool, scale: Int
    ) {
        self.stored = stored
        self.reading = reading
        self.value = value
        number = value.flatMap { ExactDecimal($0) }
        self.flags = flags
        self.isSettled = isSettled
        self.isDispensable = isDispensable
        self.scale = scale
    }

    public var id: FieldID { stored.id }
    public var name: String { stored.name }
    /// A value that was read clearly is never just left blank, since it may be true and alarming.
    public var holdsRecordBack: Bool {
        !flags.isEmpty && (!isDispensable || flags.allSatisfy(Self.objections.contains))
    }
    public var isNegativeCounter: Bool { stored.field.cumulative && number ?? .zero < .zero }
    public var trustedValue: String? { flags.isEmpty ? value : nil }
    public var trustedNumber: ExactDecimal? { flags.isEmpty ? number : nil }

    var options: [Sighting.Option] {
        (reading?.candidates ?? []).compactMap { candidate in
            guard let value = ExactDecimal(candidate.value), value >= .zero, stored.field.isInRange(value) else {
                return nil
            }
            return Sighting.Option(value: value, confidence: candidate.confidence)
        }
    }

    static func all(
        of facts: RecordFacts, _ readings: [FieldReading], version: TemplateVersion?, type: DeviceType, device: Device?
    ) -> [FieldState] {
        // A typed reading need not have every value, nor need one that moved to this template with its meter.
        let needsAllValues = facts.photo != nil && facts.lastDecision(on: .template)?.action != .enter
        let shown = version.map { shownFields(of: facts, readings, version: $0) } ?? type.fields
        var states = shown.map { stored in
            // A person may have corrected the code of a register, whose digits were read for its twin.
            let reading =
                readings.first { $0.name == stored.name }
                ?? version?.template.twins(of: stored.field).lazy.compactMap { twin in
                    readings.first { $0.name == twin.name }
                }.first
            let decision = facts.lastDecision(on: .field(id: stored.id))
            var state = FieldState(
                stored: type.renamed(stored), reading: reading, value: decision?.new ?? reading?.value,
                flags: decision == nil ? reading?.flags ?? (needsAllValues ? [.unreadable] : []) : [],
                isSettled: decision != nil && decision?.action != .enter,
                isDispensable: stored.field.optional || (stored.field.identifies && device != nil),
                scale: type.scales(ofField: stored.id).scale(ofVersion: version?.id, isTyped: facts.photo == nil))
            // The register has borne the serial out.
            if stored.field.identifies, let serial = device?.serial,
                state.value.map(Register.key) == Register.key(ofSerial: serial)
            {
                state.flags = []
            }
            return state
        }
        let names = shown.map(\.name)
        let doubted = Set(zip(names, states).filter { !$1.flags.isEmpty }.map(\.0))
        for index in states.indices where !doubted.isDisjoint(with: shown[index].field.when.keys) {
            if !states[index].isSettled { states[index].flags = (states[index].flags + [.doubtfulPage]).distinct }
        }
        let known = zip(names, states).compactMap { name, state in
            (state.isDispensable ? state.trustedValue : state.value).map { (name, $0) }
        }
        let values = Dictionary(uniqueKeysWithValues: known)
        let broken = version?.template.rangeAndCheckFlags(for: values) ?? shown.map(\.field).rangeFlags(for: values)
        for index in states.indices where !states[index].isSettled {
            states[index].flags = (states[index].flags + (broken[names[index]] ?? [])).distinct
        }
        // Not even a person can vouch for a counter below zero.
        for index in states.indices where type.counters.contains(where: { $0.id == states[index].id }) {
            guard let value = states[index].number, value < .zero else { continue }
            states[index].flags = (states[index].flags + [.outOfRange]).distinct
        }
        return states
    }

    /// Those that the photo's register or page has.
    private static func shownFields(of facts: RecordFacts, _ readings: [FieldReading], version: TemplateVersion)
        -> [StoredField]
    {
        guard facts.photo != nil else { return version.fields }
        func value(of name: String) -> String? {
            let decided = version.fields.first { $0.name == name }.flatMap { facts.lastDecision(on: .field(id: $0.id)) }
            return decided?.new ?? readings.first { $0.name == name }?.value
        }
        return version.fields.filter { version.template.isShown($0.field, value: value) }
    }

    /// The reading and the serial of a photo that belongs nowhere yet.
    static func shown(_ found: FoundDevice) -> [FieldState] {
        func state(_ reading: FieldReading, kind: Field.Kind, unit: String?) -> FieldState {
            let field = Field(name: reading.name, kind: kind, unit: unit)
            return FieldState(
                stored: StoredField(id: .unsaved, field: field, dialCount: 0), reading: reading, value: reading.value,
                flags: [.noTemplate] + reading.flags, isSettled: false, isDispensable: true, scale: 0)
        }
        guard let counter = found.counter else { return [] }
        return [state(counter.reading(), kind: counter.kind, unit: counter.unit)]
            + found.serials.prefix(1).map { state($0.reading, kind: .text, unit: nil) }
    }

    func applying(_ verdict: Verdict?, otherRows: [FoundCounter]) -> FieldState {
        guard let verdict else { return self }
        var state = self
        if let choice = verdict.choice {
            state.value = choice.description
            state.isChosenByHistory = verdict.isTrusted
            if verdict.isTrusted { state.flags = [] }
            if reading?.supports(choice) == false {
                state.reading = otherRows.map { $0.reading() }.first { $0.supports(choice) } ?? reading
            }
        }
        state.flags += verdict.flags
        return state
    }
}

extension FieldReading {
    /// Whether a candidate begins with these digits, wherever its point is.
    fileprivate func supports(_ value: ExactDecimal) -> Bool {
        candidates.contains { ExactDecimal($0.value).map { "\($0.units)".hasPrefix("\(value.units)") } ?? false }
    }
}

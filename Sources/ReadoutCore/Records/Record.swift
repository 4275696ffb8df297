/// A record as it stands now: its facts, with the meter's identity and the history's verdicts applied.
public struct Record: Sendable {
    /// Whether it counts, and whether a person has had a say in that.
    public enum Status: String, CaseIterable, Sendable {
        case accepted, flagged, reviewed, rejected

        public var isTrusted: Bool { self == .accepted || self == .reviewed }
    }

    public let facts: RecordFacts
    public let identity: Identity
    /// Nil while neither a template nor a meter says what the photo shows.
    public let deviceType: DeviceType?
    /// That of the template with which its values were read or typed.
    public let version: TemplateVersion?
    public let meter: Meter?
    /// The meter that its photo was handed in for, which need not be the one that it shows.
    public let sentFor: Meter?
    public let time: CaptureTime
    /// The same time in the configured zone, for showing without an offset.
    public let localTime: CaptureTime
    /// Without a `deviceType`, these only show what was found, and count for nothing.
    public let fields: [FieldState]
    /// Open doubts that belong to no field.
    public let ownFlags: [Flag]

    /// `verdicts` is by field id.
    public init(_ facts: RecordFacts, identity: Identity, verdicts: [FieldID: Verdict], catalog: Catalog) {
        self.facts = facts
        self.identity = identity
        meter = catalog.register.meter(id: identity.meterID)
        sentFor = catalog.register.meter(id: facts.meterHandedInFor(identity: identity, register: catalog.register))
        time = facts.currentTime
        localTime = time.shown(in: catalog.zone)
        let device = meter?.device(at: facts.deviceInstant)
        if let meter, let device, catalog.lacksTemplate(device) {
            deviceType = catalog.deviceType(of: device, in: meter)
            version = nil
        } else {
            deviceType = facts.typeID(in: catalog).map(catalog.deviceType)
            version = facts.version(in: catalog)
        }
        if let deviceType {
            let readings = facts.readings(by: version, of: meter)
            let otherRows = version == nil ? facts.reading?.result.found?.otherRows ?? [] : []
            fields = FieldState.all(of: facts, readings, version: version, type: deviceType, device: device)
                .map { $0.applying(verdicts[$0.id], otherRows: otherRows) }
        } else {
            fields = facts.reading?.result.found.map(FieldState.shown) ?? []
        }
        ownFlags =
            (deviceType == nil ? ([.noTemplate] + (facts.reading?.result.flags ?? [])).distinct : [])
            + (identity.flag.map { [$0] } ?? [])
            + facts.openArrivalFlags
    }

    public var id: RecordID { facts.id }
    public var template: StoredTemplate? { deviceType?.template }
    public var device: Device? { meter?.device(at: facts.deviceInstant) }

    /// Every doubt that holds the record back.
    public var flags: [Flag] { (ownFlags + fields.filter(\.holdsRecordBack).flatMap(\.flags)).distinct }

    public var status: Status {
        let last = facts.decisions.last { $0.action != .enter }?.action
        if last == .reject { return .rejected }
        if !flags.isEmpty { return .flagged }
        return last == nil ? .accepted : .reviewed
    }

    /// The device whose counters this record continues. Nil while that is unknown.
    public var counterOwner: CounterOwner? {
        guard let deviceType, identity.flag == nil else { return nil }
        return device.map { .device(id: $0.id) } ?? .template(id: deviceType.id)
    }

    /// What the record adds to the history of each of its counters, by field id.
    public var counterReadings: [FieldID: CounterReading] { isEstimate ? [:] : counterValues }

    public var isEstimate: Bool { facts.origin == .estimated }

    /// The same for an estimate too.
    public var counterValues: [FieldID: CounterReading] {
        guard status != .rejected, let deviceType else { return [:] }
        let hasDoubtfulTime = ownFlags.contains { $0 != .extraPages }
        let checked = Set(version?.template.checks.flatMap(\.fieldNames) ?? [])
        let fieldsAsRead = version?.fields ?? deviceType.fields
        var readings: [FieldID: CounterReading] = [:]
        for state in fields where deviceType.counters.contains(where: { $0.id == state.id }) {
            guard let asRead = fieldsAsRead.first(where: { $0.id == state.id }) else { continue }
            guard let value = state.number, value >= .zero, Field.canCount(value) else {
                continue
            }
            // Whose value it is hangs on the code of its register.
            let isPageOpen = fields.contains { other in
                other.holdsRecordBack
                    && fieldsAsRead.contains { $0.id == other.id && asRead.field.when[$0.name] != nil }
            }
            var reading = CounterReading(
                recordID: id, span: time.span, value: value, standing: .doubtful,
                modulus: state.stored.modulus(near: value))
            reading.scale = state.scale
            if !hasDoubtfulTime, !isPageOpen {
                let isMachines = state.reading?.value == state.value && !checked.contains(asRead.name)
                weigh(&reading, of: state, isChoosable: isMachines, hasWheels: asRead.field.kind.rules.hasWheels)
            }
            readings[state.id] = reading
        }
        return readings
    }

    /// The reading of a photo that has neither a template nor a meter without one.
    public var foundValue: String? { deviceType == nil ? fields.first(where: \.stored.field.isNumeric)?.value : nil }

    /// Whether another photo is the cure, rather than a look at this one.
    public var needsRetake: Bool {
        var poorPhoto: Set<Flag> = [.cutOff, .unreadable, .blurred, .glare, .obscured, .noValue]
        if foundValue == nil { poorPhoto.insert(.noTemplate) }
        return facts.photo != nil && (status == .rejected || !poorPhoto.isDisjoint(with: flags))
    }
}

extension RecordFacts {
    /// What the machine read of the fields of this version, or with none of the counter that it found.
    fileprivate func readings(by version: TemplateVersion?, of meter: Meter?) -> [FieldReading] {
        if let version { return reading?.versionID == version.id ? reading?.result.fields ?? [] : [] }
        guard let counter = reading?.result.found?.counter else { return [] }
        let device = meter?.device(at: deviceInstant)
        let format = device?.format ?? CounterFormat()
        var reading = counter.addingDials(to: counter.reading(as: format), as: format)
        if let unit = counter.unit, device?.mayCount(in: unit, medium: meter?.medium) == false {
            reading.flags = (reading.flags + [.otherFormat]).distinct
        }
        return [reading]
    }

    var deviceInstant: Instant { origin.deviceInstant(currentTime.instant) }
}

extension RecordFacts.Origin {
    /// A closing reading shares its instant with the new device, but belongs to the old one.
    public func deviceInstant(_ instant: Instant) -> Instant { instant - (self == .closing ? 1 : 0) }
}

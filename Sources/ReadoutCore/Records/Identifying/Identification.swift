/// Sets the meter that a photo was handed in for against the one that it shows.
struct Identification {
    /// The type of device that the meter must have. Nil for any meter.
    private(set) var typeID: DeviceTypeID?
    private var version: TemplateVersion?
    private let facts: RecordFacts
    private let catalog: Catalog
    private let names: MeterNames

    init(of facts: RecordFacts, in catalog: Catalog) {
        self.facts = facts
        self.catalog = catalog
        names = MeterNames(facts, register: catalog.register)
        version = facts.version(in: catalog)
        typeID = facts.typeID(in: catalog)
        if showsMeterWithoutTemplate {
            version = nil
            typeID = nil
        }
    }

    func identity(pastOf: MeterWeighing.PastSource) throws -> Identity {
        if names.clues == [.person] { return identity(of: names.allowed?.first, clues: [.person]) }
        if names.allowed?.isEmpty == true {
            return Identity(flag: names.mentioned.isEmpty ? .unknownMeter : .meterConflict)
        }
        var weighing = weighingBySerial(version: version)
        // Only a serial can speak against the one meter that is named.
        let isOnlyNamed = names.allowed?.count == 1
        let hasRival = weighing.entries.contains { $0.hasSerialShown && !isNamed($0) }
        if !isOnlyNamed || hasRival {
            try weighing.addPasts(for: facts, version: version, named: names.allowed, pastOf: pastOf)
        }
        var identity = outcome(of: weighing)
        guard let meter = catalog.register.meter(id: identity.meterID),
            let serial = meter.device(at: facts.deviceInstant).serial,
            let other = weighing.serials.number(contradicting: serial), try !pastOf(meter).hasShown(other)
        else { return identity }
        identity.flag = .otherSerial
        identity.clues.removeAll { $0 == .serial }
        return identity
    }

    private func outcome(of weighing: MeterWeighing) -> Identity {
        guard let allowed = names.allowed else {
            guard let winner = weighing.winner else { return Identity(flag: .unknownMeter) }
            let wasReplaced = winner.meter.device(at: facts.deviceInstant).id != winner.device.id
            return wasReplaced ? Identity(flag: .unknownMeter) : identity(of: winner.meter.id, clues: winner.clues)
        }
        if let winner = weighing.winner, winner.hasSerialShown, !isNamed(winner) {
            return Identity(flag: .meterConflict)
        }
        if allowed.count > 1 {
            guard let winner = weighing.winner, isNamed(winner) else { return Identity(flag: .meterConflict) }
            return identity(of: winner.meter.id, clues: names.clues + winner.clues)
        }
        let isBorneOut = weighing.entries.contains { $0.hasSerialShown && isNamed($0) }
        return identity(of: allowed.first, clues: names.clues + (isBorneOut ? [.serial] : []))
    }

    /// The meter must be in service, and of the right type.
    private func identity(of meterID: MeterID?, clues: [Identity.Clue]) -> Identity {
        let day = facts.currentTime.shown(in: catalog.zone).timestamp.date
        guard let meter = catalog.register.meter(id: meterID), day <= meter.retiredOn ?? day,
            typeID == nil || typeID == meter.device(at: facts.deviceInstant).typeID
        else { return Identity(flag: .meterConflict) }
        return Identity(meterID: meter.id, clues: clues)
    }

    private func isNamed(_ entry: MeterWeighing.Entry) -> Bool {
        entry.isInPlace && names.allowed?.contains(entry.meter.id) == true
    }

    private func weighingBySerial(version: TemplateVersion?) -> MeterWeighing {
        MeterWeighing(
            serials: SerialEvidence(facts, version: version), typeID: version?.typeID, at: facts.deviceInstant,
            in: catalog)
    }

    /// A meter with no template may be of a make that has been taught for others.
    private var showsMeterWithoutTemplate: Bool {
        guard version != nil, facts.reading?.result.found != nil, facts.lastDecision(on: .template) == nil,
            weighingBySerial(version: version).winner == nil
        else { return false }
        let shown = weighingBySerial(version: nil).entries.prefix(1).filter(\.hasSerialShown).map(\.meter)
        let meters = shown + names.mentioned.compactMap { catalog.register.meter(id: $0) }
        return meters.contains { catalog.lacksTemplate($0.device(at: facts.deviceInstant)) }
    }
}

extension Record {
    /// A number on its photo that is plainly a serial, though not this device's.
    public func serial(contradicting device: Device) -> String? {
        device.serial.flatMap(SerialEvidence(facts, version: version).number)?.spelling
    }
}

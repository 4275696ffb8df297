/// Whose counter a reading belongs to: one device of a meter, or a template that has no meters.
public enum CounterOwner: Hashable, Sendable {
    case device(id: DeviceID)
    case template(id: DeviceTypeID)
}

/// What is billed and reminded of as one: a meter, or a template that has no meters.
public struct Series: Sendable {
    /// One field of one device.
    public struct Stretch: Sendable {
        public let owner: CounterOwner
        public let field: StoredField
        public let scales: ScaleHistory
        public let rules: CounterRules
        public let multipliers: Multipliers
    }

    /// The newest device's.
    public let deviceType: DeviceType
    public let meter: Meter?

    public var template: StoredTemplate? { deviceType.template }
    public var fields: [StoredField] { deviceType.fields }
    public var counters: [StoredField] { deviceType.counters }
    public var name: String { meter?.code ?? deviceType.name }
    public var medium: Medium? { meter?.medium ?? deviceType.medium }
    /// Outlasts renaming.
    public var key: String { meter.map { "meter-\($0.id)" } ?? "template-\(deviceType.id)" }
    public var isInService: Bool { meter.map { $0.retiredOn == nil } ?? (template?.isRemoved == false) }

    /// As its counters count, such as in m³ where the use is billed in kWh.
    public var inOwnUnit: Series { Series(deviceType: deviceType, meter: meter?.inOwnUnit) }

    /// The counter through all devices that have had it, oldest first.
    public func stretches(of counter: StoredField, in catalog: Catalog) -> [Stretch] {
        func stretch(_ owner: CounterOwner, _ field: StoredField, of type: DeviceType, times: Multipliers) -> Stretch {
            Stretch(
                owner: owner, field: field, scales: type.scales(ofField: field.id),
                rules: CounterRules(for: field.field, meter: meter, type: type, zone: catalog.zone),
                multipliers: times
            )
        }
        guard let meter else {
            return [stretch(.template(id: deviceType.id), counter, of: deviceType, times: Multipliers(.one))]
        }
        return meter.devices.compactMap { device in
            let type = catalog.deviceType(of: device, in: meter)
            guard let field = type.counter(continuing: counter, of: deviceType) else { return nil }
            return stretch(
                .device(id: device.id), field, of: type, times: meter.multipliers(of: device, zone: catalog.zone))
        }
    }
}

extension Catalog {
    public func series(of meter: Meter) -> Series {
        Series(deviceType: deviceType(of: meter.currentDevice, in: meter), meter: meter)
    }

    /// By a meter's id, or the name of a template that has no meters.
    public func series(named name: String) throws -> Series {
        let ofMeter = register.find(name).map(series)
        guard let found = ofMeter ?? allSeries.first(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Refusal(cause: "unknown-meter-or-template", ["name": name])
        }
        return found
    }

    public var allSeries: [Series] {
        let withoutMeters = templates.filter { !register.hasMeters(typeID: $0.id) }
        return register.meters.map(series) + withoutMeters.map { Series(deviceType: DeviceType($0), meter: nil) }
    }
}

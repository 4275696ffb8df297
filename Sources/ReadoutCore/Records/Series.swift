/// Whose counter a reading belongs to: one device of a meter, or a template that has no meters.
public enum CounterOwner: Hashable, Sendable {
    case device(id: DeviceID)
    case template(id: TemplateID)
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
    public let template: StoredTemplate
    public let meter: Meter?

    public var name: String { meter?.code ?? template.name }
    public var medium: Medium? { meter?.medium ?? template.current.template.medium }
    /// Outlasts renaming.
    public var key: String { meter.map { "meter-\($0.id)" } ?? "template-\(template.id)" }
    public var isInService: Bool { meter.map { $0.retiredOn == nil } ?? !template.isRemoved }

    /// As its counters count, such as in m³ where the use is billed in kWh.
    public var inOwnUnit: Series { Series(template: template, meter: meter?.inOwnUnit) }

    /// The counter through all devices that have had it, oldest first.
    public func stretches(of counter: StoredField, in catalog: Catalog) -> [Stretch] {
        func stretch(_ owner: CounterOwner, _ field: StoredField, of model: StoredTemplate, times: Multipliers)
            -> Stretch
        {
            Stretch(
                owner: owner, field: field, scales: model.scales(ofField: field.id),
                rules: CounterRules(
                    for: field.field, meter: meter, template: model.current.template, zone: catalog.zone),
                multipliers: times
            )
        }
        guard let meter else {
            return [stretch(.template(id: template.id), counter, of: template, times: Multipliers(.one))]
        }
        return meter.devices.compactMap { device in
            guard let model = catalog.template(of: device, in: meter),
                let field = model.counter(continuing: counter, of: template)
            else { return nil }
            return stretch(
                .device(id: device.id), field, of: model, times: meter.multipliers(of: device, zone: catalog.zone))
        }
    }
}

extension StoredTemplate {
    /// This model's counter for another model's: the one of that name, or the only one of both.
    public func counter(continuing counter: StoredField, of other: StoredTemplate) -> StoredField? {
        counters.first { $0.name == counter.name }
            ?? (counters.count == 1 && other.counters.count == 1 ? counters[0] : nil)
    }
}

extension Catalog {
    public func series(of meter: Meter) -> Series? {
        template(of: meter.currentDevice, in: meter).map { Series(template: $0, meter: meter) }
    }

    /// By a meter's id, or the name of a template that has no meters.
    public func series(named name: String) throws -> Series {
        let ofMeter = register.find(name).flatMap(series)
        guard let found = ofMeter ?? allSeries.first(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Refusal(cause: "unknown-meter-or-template", ["name": name])
        }
        return found
    }

    public var allSeries: [Series] {
        register.meters.compactMap(series)
            + templates.filter { !$0.isBuiltIn && !register.hasMeters(templateID: $0.id) }.map {
                Series(template: $0, meter: nil)
            }
    }
}

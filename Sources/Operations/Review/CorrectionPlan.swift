import ReadoutCore

/// Checks a correction against its record, and turns it into decisions.
struct CorrectionPlan {
    private let correction: Correction
    private let record: Record
    private let ledger: Ledger
    private let author: Author
    private let time: CaptureTime?
    private let type: DeviceType
    /// Nil for a plain counter.
    private let version: TemplateVersion?

    init(_ correction: Correction, record: Record, ledger: Ledger, zone: Zone, author: Author) throws {
        (self.correction, self.record, self.ledger, self.author) = (correction, record, ledger, author)
        if [.closing, .opening].contains(record.facts.origin),
            correction.time ?? correction.meter ?? correction.template != nil
        {
            throw Refusal(cause: "part-of-replacement")
        }
        guard correction.serial == nil || correction.meter != nil else {
            throw Refusal(cause: "needs-meter", ["record": record.id])
        }
        let time = try correction.time.map { try CaptureTime(typed: $0, zone: zone, now: author.instant) }
        self.time = time
        type = try Self.deviceType(for: correction, of: record, at: (time ?? record.time).instant, in: ledger)
        // Naming a typed reading's own template says that its values are in today's units.
        let takesNewestVersion = correction.template != nil && record.facts.photo == nil
        version = record.deviceType?.id == type.id && !takesNewestVersion ? record.version : type.template?.current
    }

    private static func deviceType(
        for correction: Correction, of record: Record, at instant: Instant, in ledger: Ledger
    )
        throws -> DeviceType
    {
        let catalog = try ledger.catalog()
        if let name = correction.template { return try DeviceType(catalog.template(named: name)) }
        let meter = correction.meter == nil ? record.meter : correction.meter.flatMap(catalog.register.find)
        let ofMeter = meter.map { catalog.deviceType(of: $0.device(at: instant), in: $0) }
        if let own = record.template, ofMeter?.id != catalog.plainCounter.id { return DeviceType(own) }
        if let type = ofMeter ?? record.deviceType { return type }
        guard correction.meter != nil else { throw Refusal(cause: "needs-template", ["record": record.id]) }
        return try ledger.transaction.savedPlainCounter()
    }

    func decisions() throws -> [Decision] {
        var decisions: [Decision] = []
        if type.id != record.deviceType?.id || version?.id != record.version?.id {
            decisions.append(Decision(.correct, template: type.template, old: record.template?.name, by: author))
        }
        if let time {
            decisions.append(Decision(.correct, .time, old: record.time.exact, new: time.exact, by: author))
            decisions[decisions.count - 1].time = time
        }
        let values = try correction.values.map(valueDecision)
        try checkPage(of: values)
        if let code = correction.meter {
            let id = try meterID(code: code, values: values)
            if let serial = correction.serial { try setSerial(serial, of: id) }
            let name = try ledger.catalog().register.meter(id: id)?.code
            decisions.append(
                Decision(.correct, .meter, old: record.meter?.code, new: name, target: .meter(id), by: author))
        }
        return decisions + values
    }

    private func valueDecision(field name: String, text: String) throws -> Decision {
        let fields = version?.fields.map(type.renamed) ?? type.fields
        // What was found with no template is the counter, whatever the meter's template calls that.
        let isFoundReading = record.deviceType == nil && name == FoundCounter.fieldName
        // With no name, the register that the photo shows is meant.
        let shown = fields.filter { field in record.fields.contains { $0.id == field.id } }
        let field = try (name.isEmpty && !shown.isEmpty ? shown : fields).field(
            named: isFoundReading && !fields.contains { $0.name == name } ? "" : name)
        let value = try field.typedValue(text, force: correction.isForced)
        let asRead = version?.fields.first { $0.id == field.id }?.name ?? field.name
        if !correction.isForced,
            version?.template.rangeAndCheckFlags(for: [asRead: value])[asRead]?.contains(.outOfRange) == true
        {
            throw Refusal(cause: "out-of-range", ["field": field.name, "value": value])
        }
        let old = record.fields.first { $0.id == field.id }?.value
        return Decision(.correct, .field(id: field.id), old: old, new: value, by: author)
    }

    /// A value for a register that the photo does not show would be dropped without a word.
    private func checkPage(of values: [Decision]) throws {
        guard record.facts.photo != nil, let version else { return }
        func value(of name: String) -> String? {
            guard let id = version.fields.first(where: { $0.name == name })?.id else { return nil }
            return values.last { $0.subject == .field(id: id) }?.new ?? record.fields.first { $0.id == id }?.value
        }
        let named = version.fields.filter { field in values.contains { $0.subject == .field(id: field.id) } }
        guard let absent = named.first(where: { !version.template.isShown($0.field, value: value) }) else { return }
        let codes = absent.field.when.sorted { $0.key < $1.key }.map { "\($0.key)=\($0.value.printable)" }
        throw Refusal(cause: "field-on-other-page", ["field": absent.name, "codes": codes.joined(separator: " ")])
    }

    private func setSerial(_ serial: String, of id: MeterID) throws {
        let catalog = try ledger.catalog()
        guard var meter = catalog.register.meter(id: id) else { return }
        let device = meter.device(at: (time ?? record.time).instant)
        var change = MeterChange()
        change.texts[.serial] = serial
        for index in meter.devices.indices where meter.devices[index].id == device.id {
            try change.apply(to: &meter.devices[index], in: catalog)
        }
        _ = try ledger.save([meter])
    }

    private func meterID(code: String, values: [Decision]) throws -> MeterID {
        let catalog = try ledger.catalog()
        guard let meter = catalog.register.find(code) else {
            guard correction.registersMeter else {
                throw Refusal(cause: "unknown-meter.unregistered", ["meter": code])
            }
            let field = record.fields.first(where: \.stored.field.identifies)
            let serial = field.flatMap { field in
                values.last { $0.subject == .field(id: field.id) }?.new ?? field.trustedValue
            }
            let meter = Meter(
                code: try Meter.check(code: code),
                devices: [
                    Device(typeID: type.id, serial: version == nil ? record.serialToRegister : serial)
                ])
            return try ledger.save([meter])[0]
        }
        let taken = time ?? record.time
        if let retiredOn = meter.retiredOn, taken.shown(in: catalog.zone).timestamp.date > retiredOn {
            throw Refusal(cause: "meter-was-retired", ["meter": meter.code, "date": retiredOn])
        }
        guard meter.device(at: taken.instant).typeID == type.id else {
            throw Refusal(cause: "meter-of-other-template", ["meter": meter.code, "template": type.name])
        }
        return meter.id
    }
}

/// Meters with no template all share one that readout makes itself. It has the one counter `reading` and no photo, and
/// lets their records be stored, judged and billed like any others. Only the name of their export shows it.
extension Template {
    /// No template file can have this name.
    public static let builtInName = "_meters"

    /// `medium` supplies the unit until one is stated or seen.
    public static func builtIn(format: CounterFormat = CounterFormat(), medium: Medium? = nil) -> Template {
        let kind = format.kind ?? (format.digits == nil ? .segments : .drums)
        var field = Field(
            name: FoundCounter.fieldName, kind: kind, unit: format.unit ?? medium?.usualUnit,
            digits: format.decimals == nil ? nil : format.digits, decimals: format.decimals)
        field.cumulative = true
        return Template(name: builtInName, fields: [field], references: [Reference(photo: "", placements: [:])])
    }

    public var isBuiltIn: Bool { name == Self.builtInName }
}

extension StoredTemplate {
    public var isBuiltIn: Bool { name == Template.builtInName }

    /// The name for people and for JSON. Nil for the built-in one.
    public var shownName: String? { isBuiltIn ? nil : name }
}

extension Catalog {
    /// Whether the device is read with no template.
    public func lacksTemplate(_ device: Device) -> Bool { device.templateID == builtInTemplateID }

    /// Whether any meter in service has no template.
    public var hasMetersWithoutTemplate: Bool {
        guard let builtInTemplateID, register.hasMeters(templateID: builtInTemplateID) else { return false }
        return register.meters.contains { $0.retiredOn == nil && lacksTemplate($0.currentDevice) }
    }

    /// The device's template. For the built-in one, the counter has this device's digits, point and unit.
    public func template(of device: Device, in meter: Meter) -> StoredTemplate? {
        guard let shared = template(id: device.templateID) else { return nil }
        guard shared.isBuiltIn else { return shared }
        let variant = BuiltInVariant(device, of: meter)
        return builtInVariants[variant] ?? variant.template(from: shared)
    }
}

/// All that sets one device's built-in template apart from another's.
struct BuiltInVariant: Hashable {
    private let format: CounterFormat
    private let medium: Medium?

    init(_ device: Device, of meter: Meter) { (format, medium) = (device.format, meter.medium) }

    /// The few that these meters have. Every record needs its own several times, so they are made beforehand.
    static func templates(for meters: [Meter], from shared: StoredTemplate?) -> [BuiltInVariant: StoredTemplate] {
        guard let shared else { return [:] }
        let variants = meters.flatMap { meter in meter.devices.map { BuiltInVariant($0, of: meter) } }
        return Dictionary(uniqueKeysWithValues: Set(variants).map { ($0, $0.template(from: shared)) })
    }

    func template(from shared: StoredTemplate) -> StoredTemplate {
        let version = shared.current
        let own = TemplateVersion(
            id: version.id, templateID: shared.id, number: version.number,
            template: .builtIn(format: format, medium: medium), fieldIDs: version.fields.map(\.id),
            createdAt: version.createdAt, createdBy: version.createdBy)
        return StoredTemplate(
            id: shared.id, name: shared.name, isRemoved: false, versions: [own], fieldNames: shared.fieldNames)
    }
}

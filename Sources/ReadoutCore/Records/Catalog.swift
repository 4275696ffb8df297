/// All templates and meters, which are few enough to hold in memory.
public struct Catalog: Sendable {
    public let templates: [StoredTemplate]
    public let register: Register
    /// The zone in which times are shown and days begin.
    public let zone: Zone
    /// The type of all devices with no template, in no particular format.
    public let plainCounter: DeviceType
    private let versions: [VersionID: TemplateVersion]
    private let templateIndexByID: [DeviceTypeID: Int]
    private let meterIDByDeviceID: [DeviceID: MeterID]

    public init(templates: [StoredTemplate], plainCounter: DeviceType, meters: [Meter], zone: Zone = .utc) {
        self.zone = zone
        self.templates = templates
        register = Register(meters)
        self.plainCounter = plainCounter
        versions = Dictionary(uniqueKeysWithValues: templates.flatMap(\.versions).map { ($0.id, $0) })
        templateIndexByID = Dictionary(uniqueKeysWithValues: templates.enumerated().map { ($1.id, $0) })
        meterIDByDeviceID = Dictionary(meters.flatMap { meter in meter.devices.map { ($0.id, meter.id) } }) { $1 }
    }

    /// Those that photos are lined up with.
    public var activeTemplates: [StoredTemplate] { templates.filter { !$0.isRemoved } }
    public var newestVersionID: VersionID { versions.keys.max() ?? .unsaved }

    public func version(id: VersionID?) -> TemplateVersion? { id.flatMap { versions[$0] } }
    /// Removed ones too.
    public func template(id: DeviceTypeID?) -> StoredTemplate? {
        id.flatMap { templateIndexByID[$0] }.map { templates[$0] }
    }
    /// Also if the device has been replaced since.
    public func meter(withDevice id: DeviceID) -> Meter? { register.meter(id: meterIDByDeviceID[id]) }

    /// Ignores case, and refuses a name that is unknown.
    public func template(named name: String, includingRemoved: Bool = false) throws -> StoredTemplate {
        let candidates = includingRemoved ? templates : activeTemplates
        guard let template = candidates.first(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Refusal(cause: "unknown-template", ["template": name])
        }
        return template
    }
}

extension Catalog {
    /// The plain counter is among them from its first use.
    public var deviceTypes: [DeviceType] {
        (plainCounter.id == .unsaved ? [] : [plainCounter]) + templates.map(DeviceType.init)
    }

    /// Whether any meter in service has no template.
    public var hasMetersWithoutTemplate: Bool {
        register.hasMeters(typeID: plainCounter.id)
            && register.meters.contains { $0.retiredOn == nil && lacksTemplate($0.currentDevice) }
    }

    public func lacksTemplate(_ device: Device) -> Bool { device.typeID == plainCounter.id }

    public func deviceType(id: DeviceTypeID) -> DeviceType { template(id: id).map(DeviceType.init) ?? plainCounter }

    /// By the name of its export. Removed templates count too.
    public func deviceType(named name: String) throws -> DeviceType {
        try name.lowercased() == plainCounter.name
            ? plainCounter : DeviceType(template(named: name, includingRemoved: true))
    }

    /// A plain counter has this device's digits, point and unit.
    public func deviceType(of device: Device, in meter: Meter) -> DeviceType {
        template(id: device.typeID).map(DeviceType.init)
            ?? DeviceType(
                id: plainCounter.id, counterID: plainCounter.fields[0].id, format: device.format, medium: meter.medium)
    }
}

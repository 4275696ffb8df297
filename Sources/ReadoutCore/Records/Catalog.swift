/// A template as stored. Its id and those of its fields outlast any renaming.
public struct StoredTemplate: Sendable {
    public let id: TemplateID
    public let name: String
    public let isRemoved: Bool
    /// Oldest first, never empty.
    public let versions: [TemplateVersion]
    /// Today's name of each field of any version, by id.
    public let fieldNames: [FieldID: String]
    private let scaleHistories: [FieldID: ScaleHistory]

    public init(
        id: TemplateID, name: String, isRemoved: Bool, versions: [TemplateVersion], fieldNames: [FieldID: String]
    ) {
        self.id = id
        self.name = name
        self.isRemoved = isRemoved
        self.versions = versions
        self.fieldNames = fieldNames
        scaleHistories = Dictionary(
            uniqueKeysWithValues: fieldNames.keys.map { ($0, ScaleHistory(fieldID: $0, versions: versions)) })
    }

    public var current: TemplateVersion { versions[versions.count - 1] }

    /// The fields of any version as they were last defined, under today's names, the current ones first.
    public var allFields: [StoredField] {
        var seen: Set<FieldID> = []
        return versions.reversed().flatMap(\.fields).filter { seen.insert($0.id).inserted }.map(renamed)
    }

    public var counters: [StoredField] { current.fields.filter(\.field.cumulative) }

    /// The units and points that the field has had.
    public func scales(ofField id: FieldID) -> ScaleHistory {
        scaleHistories[id] ?? ScaleHistory(fieldID: id, versions: versions)
    }

    /// A field of any version, under today's name.
    public func renamed(_ stored: StoredField) -> StoredField {
        var result = stored
        result.field.name = fieldNames[stored.id] ?? stored.field.name
        return result
    }
}

/// A template as it was at one time. A record keeps the version that read it.
public struct TemplateVersion: Sendable {
    public let id: VersionID
    public let templateID: TemplateID
    public let number: Int
    public let template: Template
    public let fields: [StoredField]
    public let createdAt: Instant
    public let createdBy: String

    /// `fieldIDs` is in the order of the template's fields.
    public init(
        id: VersionID, templateID: TemplateID, number: Int, template: Template, fieldIDs: [FieldID], createdAt: Instant,
        createdBy: String
    ) {
        self.id = id
        self.templateID = templateID
        self.number = number
        self.template = template
        self.createdAt = createdAt
        self.createdBy = createdBy
        fields = zip(fieldIDs, template.fields).map {
            StoredField(
                id: $0, field: $1, dialCount: template.references[0].placements[$1.name]?.dialCount ?? 0,
                takesAnyFormat: template.isBuiltIn)
        }
    }
}

/// All templates and meters, which are few enough to hold in memory.
public struct Catalog: Sendable {
    public let templates: [StoredTemplate]
    public let register: Register
    /// The zone in which times are shown and days begin.
    public let zone: Zone
    /// Nil until the first meter with no template is registered.
    public let builtInTemplateID: TemplateID?
    let builtInVariants: [BuiltInVariant: StoredTemplate]
    private let versions: [VersionID: TemplateVersion]
    private let templateIndexByID: [TemplateID: Int]
    private let meterIDByDeviceID: [DeviceID: MeterID]

    public init(templates: [StoredTemplate], meters: [Meter], zone: Zone = .utc) {
        self.zone = zone
        self.templates = templates
        register = Register(meters)
        builtInTemplateID = templates.first(where: \.isBuiltIn)?.id
        builtInVariants = BuiltInVariant.templates(for: meters, from: templates.first(where: \.isBuiltIn))
        versions = Dictionary(uniqueKeysWithValues: templates.flatMap(\.versions).map { ($0.id, $0) })
        templateIndexByID = Dictionary(uniqueKeysWithValues: templates.enumerated().map { ($1.id, $0) })
        meterIDByDeviceID = Dictionary(meters.flatMap { meter in meter.devices.map { ($0.id, meter.id) } }) { $1 }
    }

    /// Those that photos are lined up with.
    public var activeTemplates: [StoredTemplate] { templates.filter { !$0.isRemoved && !$0.isBuiltIn } }
    public var newestVersionID: VersionID { versions.keys.max() ?? .unsaved }

    public func version(id: VersionID?) -> TemplateVersion? { id.flatMap { versions[$0] } }
    /// Removed ones too.
    public func template(id: TemplateID?) -> StoredTemplate? {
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

/// A template as stored. Its id and those of its fields outlast any renaming.
public struct StoredTemplate: Sendable {
    public let id: DeviceTypeID
    public let name: String
    public let isRemoved: Bool
    /// Oldest first, never empty.
    public let versions: [TemplateVersion]
    /// Today's name of each field of any version, by id.
    public let fieldNames: [FieldID: String]
    private let scaleHistories: [FieldID: ScaleHistory]

    public init(
        id: DeviceTypeID, name: String, isRemoved: Bool, versions: [TemplateVersion], fieldNames: [FieldID: String]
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
    var allFields: [StoredField] {
        var seen: Set<FieldID> = []
        return versions.reversed().flatMap(\.fields).filter { seen.insert($0.id).inserted }.map(renamed)
    }

    /// The units and points that the field has had.
    public func scales(ofField id: FieldID) -> ScaleHistory {
        scaleHistories[id] ?? ScaleHistory(fieldID: id, versions: versions)
    }

    /// A field of any version, under today's name.
    func renamed(_ stored: StoredField) -> StoredField {
        var result = stored
        result.field.name = fieldNames[stored.id] ?? stored.field.name
        return result
    }
}

/// A template as it was at one time. A record keeps the version that read it.
public struct TemplateVersion: Sendable {
    public let id: VersionID
    public let typeID: DeviceTypeID
    public let number: Int
    public let template: Template
    public let fields: [StoredField]
    public let createdAt: Instant
    public let createdBy: String

    /// `fieldIDs` is in the order of the template's fields.
    public init(
        id: VersionID, typeID: DeviceTypeID, number: Int, template: Template, fieldIDs: [FieldID], createdAt: Instant,
        createdBy: String
    ) {
        self.id = id
        self.typeID = typeID
        self.number = number
        self.template = template
        self.createdAt = createdAt
        self.createdBy = createdBy
        fields = zip(fieldIDs, template.fields).map {
            StoredField(id: $0, field: $1, dialCount: template.references[0].placements[$1.name]?.dialCount ?? 0)
        }
    }

    /// The fields that say which register or page is on the display.
    public var selectors: [StoredField] { fields.filter { !template.pageCodes(of: $0.name).isEmpty } }
}

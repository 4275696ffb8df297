/// What a device shows. Each template describes one type. A device with no template is a *plain counter*: it has the one
/// field `reading`, in a format of its own. The readings of one type are exported together.
public struct DeviceType: Sendable {
    /// What the export of the plain counters is called. No template can have this name.
    public static let plainCounterName = "_meters"

    public let id: DeviceTypeID
    /// Nil for a plain counter.
    public let template: StoredTemplate?
    /// As they are defined today.
    public let fields: [StoredField]

    public init(_ template: StoredTemplate) {
        id = template.id
        self.template = template
        fields = template.current.fields
    }

    /// A plain counter. `medium` supplies the unit until one is stated or seen.
    public init(id: DeviceTypeID, counterID: FieldID, format: CounterFormat = CounterFormat(), medium: Medium? = nil) {
        var field = Field(
            name: FoundCounter.fieldName, kind: format.kind ?? (format.digits == nil ? .segments : .drums),
            unit: format.unit ?? medium?.usualUnit, digits: format.decimals == nil ? nil : format.digits,
            decimals: format.decimals)
        field.cumulative = true
        self.id = id
        template = nil
        fields = [StoredField(id: counterID, field: field, dialCount: 0, takesAnyFormat: true)]
    }

    public var name: String { template?.name ?? Self.plainCounterName }
    public var counters: [StoredField] { fields.filter(\.field.cumulative) }
    /// What it measures, if its template says so.
    public var medium: Medium? { template?.current.template.medium }
    /// With those that only earlier versions of its template had.
    public var allFields: [StoredField] { template?.allFields ?? fields }

    /// The units and points that the field has had.
    public func scales(ofField id: FieldID) -> ScaleHistory {
        template?.scales(ofField: id) ?? ScaleHistory(unchanging: fields[0])
    }

    /// A field of any version, under today's name.
    public func renamed(_ stored: StoredField) -> StoredField { template?.renamed(stored) ?? stored }

    /// This type's counter for another type's: the one of that name, or the only one of both.
    public func counter(continuing counter: StoredField, of other: DeviceType) -> StoredField? {
        counters.first { $0.name == counter.name }
            ?? (counters.count == 1 && other.counters.count == 1 ? counters[0] : nil)
    }
}

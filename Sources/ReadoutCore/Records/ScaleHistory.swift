/// Which versions of a template give a field's values on the same scale. Another unit, or the point in another place,
/// makes another scale, and values on different scales are never compared, added up or exported as one column.
public struct ScaleHistory: Sendable {
    private struct Scale: Equatable {
        var unit: String?
        /// How many places the point has moved to the left since the field's first version.
        var pointShift = 0
    }

    /// In the order of their first use. The index of one is the number by which it is stored.
    private var scales: [Scale] = []
    /// The last definition of the field on each scale, and the version that it is from.
    private var definitions: [(field: StoredField, versionNumber: Int)] = []
    private var numberByVersionID: [VersionID: Int] = [:]
    /// The scale of the field's newest version.
    public private(set) var current = 0

    init(fieldID: FieldID, versions: [TemplateVersion]) {
        var (scale, previous) = (Scale(), Field?.none)
        for version in versions {
            guard let stored = version.fields.first(where: { $0.id == fieldID }) else { continue }
            scale.pointShift += previous.map { Self.pointShift(from: $0, to: stored.field) } ?? 0
            previous = stored.field
            if let unit = stored.field.unit.map(UnitSymbol.standard) {
                // The first unit that is named says what the field has always counted.
                for index in scales.indices where scales[index].unit == nil { scales[index].unit = unit }
                scale.unit = unit
            }
            current = scales.firstIndex(of: scale) ?? scales.count
            if current == scales.count {
                scales.append(scale)
                definitions.append((stored, version.number))
            }
            definitions[current] = (stored, version.number)
            numberByVersionID[version.id] = current
        }
    }

    /// Of a field that no template defines.
    init(unchanging field: StoredField) {
        scales = [Scale()]
        definitions = [(field, 1)]
    }

    public var all: Range<Int> { scales.indices }

    /// The scale of a value that was stored under this version. What a person typed has its point where they put it,
    /// so it goes with the newest scale in its unit.
    public func scale(ofVersion id: VersionID?, isTyped: Bool) -> Int {
        let own = id.flatMap { numberByVersionID[$0] } ?? current
        guard isTyped else { return own }
        let inSameUnit = all.filter { scales[$0].unit == scales[own].unit }
        return inSameUnit.max { definitions[$0].versionNumber < definitions[$1].versionNumber } ?? own
    }

    /// As it was last defined on that scale.
    public func field(onScale scale: Int) -> StoredField { definitions[scale].field }
    public func lastVersionNumber(onScale scale: Int) -> Int { definitions[scale].versionNumber }

    private static func pointShift(from old: Field, to new: Field) -> Int {
        guard let before = old.decimals, let after = new.decimals else { return 0 }
        // Drums that are added or left out at the right end leave the point where it was.
        if let oldDigits = old.digits, let newDigits = new.digits, newDigits - oldDigits == after - before { return 0 }
        // A needle's decimals only round its value.
        return new.kind.rules.content == .measure ? 0 : after - before
    }
}

/// What a meter measures.
public enum Medium: String, CaseIterable, Sendable {
    case water, gas, electricity, heat, other

    /// The unit of most meters for it. Nil where several are common.
    public var usualUnit: String? {
        switch self {
        case .water, .gas: "m³"
        case .electricity: "kWh"
        case .heat, .other: nil
        }
    }

    /// False for a unit that no meter for it shows.
    public func allows(unit: String) -> Bool {
        switch self {
        case .water: UnitSymbol.quantity(of: unit) != .energy
        case .electricity: UnitSymbol.quantity(of: unit) != .volume
        case .gas, .heat, .other: true
        }
    }
}

/// The most that a meter of which little is known is believed to count in a day. It is what a block of flats might
/// use, and so far less than what a slipped decimal point adds.
public enum DefaultLimit {
    private static let cubicMetresOfWater = 20.0
    private static let cubicMetresOfGas = 200.0
    private static let kilowattHoursOfElectricity = 2000.0
    private static let kilowattHoursOfHeat = 5000.0
    /// The day on which the clocks go back.
    private static let hours = 25.0

    /// In the counter's own unit, or without one, in the usual unit of its medium. Nil if neither says enough.
    public static func perDay(medium: Medium?, unit: String?) -> Double? {
        guard let unit = unit ?? usualUnit(of: medium), let size = UnitSymbol.roughSize(of: unit) else { return nil }
        switch UnitSymbol.quantity(of: unit) {
        case .volume: return (medium?.isWater == true ? cubicMetresOfWater : cubicMetresOfGas) / size
        case .energy: return (medium == .electricity ? kilowattHoursOfElectricity : kilowattHoursOfHeat) / size
        case .duration: return hours / size
        default: return nil
        }
    }

    private static func usualUnit(of medium: Medium?) -> String? {
        switch medium {
        case .water, .hotWater, .gas: "m³"
        case .electricity, .heat: "kWh"
        case .other, nil: nil
        }
    }
}

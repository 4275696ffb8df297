/// The units that readout knows, under their proper symbols. A template may name any other.
public enum UnitSymbol {
    /// What a unit measures.
    public enum Quantity: Sendable {
        case volume, energy, duration, power, pressure, temperature, flow
    }

    private struct Entry {
        let quantity: Quantity
        /// In cubic metres, kilowatt-hours or hours. Nil for what no counter counts.
        let size: Double?
        /// In lower case.
        let spellings: [String]

        init(_ quantity: Quantity, _ size: Double?, _ spellings: String...) {
            (self.quantity, self.size, self.spellings) = (quantity, size, spellings)
        }
    }

    private static let table: [String: Entry] = [
        "m³": Entry(.volume, 1, "m3", "m^3", "cbm"),
        "L": Entry(.volume, 0.001, "l", "litre", "litres", "liter", "liters"),
        "ft³": Entry(.volume, 0.0283, "ft3", "ft^3", "cf"),
        "gal": Entry(.volume, 0.003785, "gallon", "gallons"),
        "CCF": Entry(.volume, 2.83, "ccf"),
        "MCF": Entry(.volume, 28.3, "mcf"),
        "Wh": Entry(.energy, 0.001, "wh"),
        "kWh": Entry(.energy, 1, "kwh"),
        "MWh": Entry(.energy, 1000, "mwh"),
        "GWh": Entry(.energy, 1_000_000, "gwh"),
        "MJ": Entry(.energy, 0.278, "mj"),
        "GJ": Entry(.energy, 278, "gj"),
        "Gcal": Entry(.energy, 1163, "gcal"),
        "h": Entry(.duration, 1),
        "W": Entry(.power, nil, "w"),
        "kW": Entry(.power, nil, "kw"),
        "bar": Entry(.pressure, nil, "bar"),
        "psi": Entry(.pressure, nil, "psi"),
        "kPa": Entry(.pressure, nil, "kpa"),
        "hPa": Entry(.pressure, nil, "hpa"),
        "mmHg": Entry(.pressure, nil, "mmhg"),
        "°C": Entry(.temperature, nil, "c", "°c", "degc", "℃"),
        "°F": Entry(.temperature, nil, "f", "°f", "degf"),
        "m³/h": Entry(.flow, nil, "m3/h"),
        "L/min": Entry(.flow, nil, "l/min"),
    ]
    private static let symbolsBySpelling = Dictionary(
        uniqueKeysWithValues: table.flatMap { symbol, entry in entry.spellings.map { ($0, symbol) } })

    /// The proper symbol for a unit as people type it. An unknown one stays as it is.
    public static func standard(_ unit: String) -> String {
        // Milliwatt-hours, written properly, are not megawatt-hours written carelessly.
        unit == "mWh" ? unit : symbolsBySpelling[unit.lowercased()] ?? unit
    }

    /// Nil for an unknown unit.
    public static func quantity(of unit: String) -> Quantity? { table[standard(unit)]?.quantity }

    /// Roughly how many cubic metres, kilowatt-hours or hours it is: good for limits, never for bills.
    static func roughSize(of unit: String) -> Double? { table[standard(unit)]?.size }

    /// False only if both are given, and are not two spellings of one unit.
    public static func agree(_ first: String?, _ second: String?) -> Bool {
        guard let first, let second else { return true }
        return standard(first) == standard(second)
    }
}

public enum UnitSymbol {
    private static let spellings = [
        "m³": ["m3", "m^3", "cbm"], "ft³": ["ft3", "ft^3", "cf"], "L": ["l", "litre", "litres", "liter", "liters"],
        "gal": ["gallon", "gallons"], "CCF": ["ccf"], "MCF": ["mcf"], "Wh": ["wh"], "kWh": ["kwh"], "MWh": ["mwh"],
        "GWh": ["gwh"], "MJ": ["mj"], "GJ": ["gj"], "Gcal": ["gcal"], "W": ["w"], "kW": ["kw"], "bar": ["bar"],
        "psi": ["psi"], "kPa": ["kpa"], "hPa": ["hpa"], "mmHg": ["mmhg"], "°C": ["c", "°c", "degc", "℃"],
        "°F": ["f", "°f", "degf"], "m³/h": ["m3/h"], "L/min": ["l/min"],
    ]

    /// The proper symbol for a unit as people type it. An unknown one stays as it is.
    public static func standard(_ unit: String) -> String {
        // Milliwatt-hours, written properly, are not megawatt-hours written carelessly.
        unit == "mWh" ? unit : spellings.first { $0.value.contains(unit.lowercased()) }?.key ?? unit
    }
}

/// A unit as a device prints it beside a value, such as `mV`.
public struct PrintedUnit: Hashable, Sendable {
    /// The units that take a prefix, with the prefixes that devices really show.
    private static let prefixesByBase = [
        "V": "mk", "A": "µmk", "W": "mkM", "Wh": "kMG", "VA": "kM", "VAh": "k", "varh": "k", "var": "k", "J": "kMG",
        "Hz": "kM", "Pa": "hkM", "bar": "m", "g": "mk", "L": "m", "m": "mck", "s": "m", "N": "k", "Ω": "kM",
    ]
    private static let exponentsByPrefix: [Character: Int] = [
        "µ": -6, "m": -3, "c": -2, "h": 2, "k": 3, "M": 6, "G": 9,
    ]
    private static let withoutPrefix = [
        "m³", "ft³", "gal", "CCF", "MCF", "Gcal", "h", "min", "psi", "mmHg", "Torr", "°C", "°F", "%", "rpm", "pcs",
        "lb",
        "oz", "m³/h", "L/h", "L/min", "km/h", "mph", "ppm", "mmol/L", "mg/dL",
    ]
    /// What a meter that cycles shows between its counters.
    private static let momentaryBases: Set = [
        "V", "A", "W", "VA", "var", "Hz", "Pa", "bar", "psi", "°C", "°F", "m³/h", "L/h", "L/min",
    ]
    /// These stand for thousands and millions of whatever is counted, as in `1.2k`.
    private static let multipliers = [PrintedUnit("k", base: "", exponent: 3), PrintedUnit("M", base: "", exponent: 6)]
    private static let all: [PrintedUnit] =
        prefixesByBase.sorted { $0.key < $1.key }.flatMap { base, prefixes in
            [PrintedUnit(base, base: base)]
                + prefixes.map { PrintedUnit("\($0)\(base)", base: base, exponent: exponentsByPrefix[$0] ?? 0) }
        } + withoutPrefix.map { PrintedUnit($0, base: $0) } + [PrintedUnit("t", base: "g", exponent: 6)] + multipliers
    private static let byLowerCase = Dictionary(grouping: all) { $0.symbol.lowercased() }

    public let symbol: String
    private let base: String
    private let exponent: Int

    private init(_ symbol: String, base: String, exponent: Int = 0) {
        (self.symbol, self.base, self.exponent) = (symbol, base, exponent)
    }

    /// Nil for anything but a known unit. Case counts only where it tells milli from mega.
    public init?(_ text: String) {
        let written = UnitSymbol.standard(text.filter { $0 != " " })
        let alike = Self.byLowerCase[written == "uA" ? "µa" : written.lowercased()] ?? []
        guard let unit = alike.count == 1 ? alike.first : alike.first(where: { $0.symbol.first == written.first })
        else { return nil }
        self = unit
    }

    /// It is a bare `k` or `M`.
    public var isMultiplier: Bool { base.isEmpty }

    /// It measures how things are just now, and so is no counter's.
    public var isMomentary: Bool { Self.momentaryBases.contains(base) }

    /// It may be what is left of another unit whose prefix was overlooked.
    public var takesPrefix: Bool { Self.prefixesByBase[symbol] != nil }

    /// What a value in this unit is multiplied by to be in the other. Nil unless they differ by their prefix alone.
    public func factor(to other: PrintedUnit) -> ExactDecimal? {
        base == other.base ? .powerOfTen(exponent - other.exponent) : nil
    }
}

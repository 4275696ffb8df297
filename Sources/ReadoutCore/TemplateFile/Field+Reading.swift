extension Field {
    /// The most digits that a field may have, and the most of them after the point.
    public static let (maximumDigits, maximumDecimals) = (16, 9)

    init(_ entry: KeyReader) throws {
        guard case .object = entry.value else { throw entry.refusal("must be a group of keys with values") }
        let kind: Kind = try entry.required("kind").choice()
        try entry.allow(keys: ["name", "kind", "unit", "optional"] + kind.placementKeys + kind.valueKeys)
        self.init(name: try entry.required("name").parsed(Self.check(name:)), kind: kind)
        unit = try entry["unit"]?.parsed { unit in
            guard unit.count <= 20, unit == unit.printable else { throw Refusal("must be at most 20 plain characters") }
            return unit
        }.nonBlank
        optional = try entry["optional"]?.bool() ?? false
        if isNumeric { try readNumberKeys(entry) } else { try readTextKeys(entry) }
    }

    private mutating func readNumberKeys(_ entry: KeyReader) throws {
        let isFixed = kind.rules.content == .fixedDigits
        digits = try (isFixed ? entry.required("digits") : entry["digits"])?.integer(in: 1...Self.maximumDigits)
        decimals = try entry["decimals"]?.integer(in: 0...Swift.min(digits ?? .max, Self.maximumDecimals))
        if isFixed { decimals = decimals ?? 0 }
        min = try entry["min"]?.decimal()
        max = try entry["max"]?.decimal()
        if let min, let max, min > max { throw try entry.required("min").refusal("is greater than max") }
        cumulative = try entry["cumulative"]?.bool() ?? false
        resets = try entry["resets"]?.bool() ?? false
        maxPerDay = try entry["max_per_day"]?.decimal()
        if let maxPerDay, maxPerDay <= .zero { throw try entry.required("max_per_day").refusal("must be above 0") }
        if !cumulative, resets || maxPerDay != nil {
            throw try entry.required(resets ? "resets" : "max_per_day").refusal("needs \"cumulative\": true")
        }
    }

    private mutating func readTextKeys(_ entry: KeyReader) throws {
        identifies = try entry["identifies"]?.bool() ?? false
        pattern = try entry["pattern"]?.parsed { pattern in
            guard (1...200).contains(pattern.count) else { throw Refusal("must have 1 to 200 characters") }
            _ = try Pattern(pattern)
            return pattern
        }
    }

    /// Refuses a name that a field may not have.
    public static func check(name: String) throws -> String {
        guard !Template.fixedColumns.contains(name.lowercased()) else {
            throw Refusal("\(name.quoted) is a column of every export; choose another name")
        }
        guard ExactDecimal(name) == nil else { throw Refusal("\(name.quoted) is a number; choose a word") }
        return try SafeName.check(name)
    }
}

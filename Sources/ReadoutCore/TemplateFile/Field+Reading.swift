extension Field {
    /// The most digits that a field may have, and the most of them after the point.
    public static let (maximumDigits, maximumDecimals) = (16, 9)
    /// As a share of its region. A narrower box could hold no digit.
    private static let narrowestBox = 0.02

    init(_ entry: KeyReader) throws {
        guard case .object = entry.value else { throw entry.refusal(cause: "not-a-group") }
        let kind: Kind = try entry.required("kind").choice()
        try entry.allow(
            keys: ["name", "kind", "unit", "optional", "when", "ignore_labels"] + kind.placementKeys + kind.valueKeys)
        self.init(name: try entry.required("name").parsed(Self.check(name:)), kind: kind)
        unit = try entry["unit"]?.parsed { unit in
            guard unit.count <= 20, unit == unit.printable else { throw Refusal(cause: "field-unit-too-long") }
            return unit
        }.nonBlank
        optional = try entry["optional"]?.bool() ?? false
        ignoresLabels = try entry["ignore_labels"]?.bool() ?? false
        when = try entry["when"].map(Self.conditions) ?? [:]
        if isNumeric { try readNumberKeys(entry) } else { try readTextKeys(entry) }
        try readReminderKeys(entry)
    }

    private static func conditions(_ entry: KeyReader) throws -> [String: String] {
        guard case .object(let members) = entry.value else {
            throw entry.refusal(cause: "not-a-condition")
        }
        let codes = try members.map { name, value -> (String, String) in
            if case .number(let digits) = value { return (name, digits) }
            guard let code = try entry.required(name).string().nonBlank else {
                throw entry.refusal(cause: "condition-without-value")
            }
            return (name, code)
        }
        return Dictionary(uniqueKeysWithValues: codes)
    }

    private mutating func readNumberKeys(_ entry: KeyReader) throws {
        let isFixed = kind.rules.content == .fixedDigits
        let loneDials = entry["region"] == nil ? try entry["dials"]?.list(count: Placement.dialCounts).count : nil
        if loneDials != nil, let given = entry["digits"] {
            throw given.refusal(cause: "digits-without-drums")
        }
        let needsDigits = isFixed && loneDials == nil
        digits = try (needsDigits ? entry.required("digits") : entry["digits"])?.integer(in: 1...Self.maximumDigits)
        let places = digits ?? loneDials ?? .max
        decimals = try entry["decimals"]?.integer(in: 0...Swift.min(places, Self.maximumDecimals))
        notation = try entry["notation"]?.choice()
        if notation == .hours, let given = entry["decimals"] { throw given.refusal(cause: "not-with-hours") }
        if let given = entry["boxes"] { try readBoxes(given) }
        if isFixed { decimals = decimals ?? 0 }
        min = try entry["min"]?.decimal()
        max = try entry["max"]?.decimal()
        if let min, let max, min > max { throw try entry.required("min").refusal(cause: "min-above-max") }
        cumulative = try entry["cumulative"]?.bool() ?? false
        resets = try entry["resets"].map(Self.resets) ?? .never
        maxPerDay = try entry["max_per_day"]?.decimal()
        if let maxPerDay, maxPerDay <= .zero {
            throw try entry.required("max_per_day").refusal(cause: "not-above-zero")
        }
        if !cumulative, resets != .never || maxPerDay != nil {
            throw try entry.required(resets != .never ? "resets" : "max_per_day").refusal(cause: "needs-counter")
        }
    }

    private mutating func readBoxes(_ entry: KeyReader) throws {
        guard notation == .hours else { throw entry.refusal(cause: "needs-hours") }
        for box in try entry.list(count: 2...3) {
            let ends = try box.list(count: 2...2).map { try $0.double(in: 0...1) }
            guard ends[1] - ends[0] >= Self.narrowestBox, ends[0] >= boxes.last?.upperBound ?? 0 else {
                throw box.refusal(cause: "boxes-out-of-order")
            }
            boxes.append(ends[0]...ends[1])
        }
    }

    private static func resets(_ entry: KeyReader) throws -> Resets {
        switch entry.value {
        case .bool(let isReset): isReset ? .sometimes : .never
        case .string("always"): .always
        default: throw entry.refusal(cause: "wrong-resets")
        }
    }

    private mutating func readReminderKeys(_ entry: KeyReader) throws {
        alarmMin = try entry["alarm_min"]?.decimal()
        alarmMax = try entry["alarm_max"]?.decimal()
        if let alarmMin, let alarmMax, alarmMin > alarmMax {
            throw try entry.required("alarm_min").refusal(cause: "alarm-min-above-max")
        }
        guard let interval = entry["service_every"] else { return }
        serviceEvery = try interval.decimal()
        guard cumulative else { throw interval.refusal(cause: "needs-counter") }
        guard serviceEvery ?? .zero > .zero else { throw interval.refusal(cause: "not-above-zero") }
    }

    private mutating func readTextKeys(_ entry: KeyReader) throws {
        identifies = try entry["identifies"]?.bool() ?? false
        pattern = try entry["pattern"]?.parsed { pattern in
            guard (1...200).contains(pattern.count) else { throw Refusal(cause: "wrong-length") }
            _ = try Pattern(pattern)
            return pattern
        }
    }

    /// Refuses a name that a field may not have.
    public static func check(name: String) throws -> String {
        guard !Template.fixedColumns.contains(name.lowercased()) else {
            throw Refusal(cause: "reserved-field-name", ["name": name])
        }
        guard ExactDecimal(name) == nil else { throw Refusal(cause: "numeric-field-name", ["name": name]) }
        return try SafeName.check(name)
    }
}

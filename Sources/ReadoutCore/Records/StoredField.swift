/// A field with its lasting id, and the rules for its values.
public struct StoredField: Sendable {
    public let id: FieldID
    public var field: Field
    public let dialCount: Int
    /// Its digits and point were learnt from photos, so a person's value may differ from them.
    var takesAnyFormat = false

    public var name: String { field.name }

    /// The decimals of every value, pointer dials included. Nil if the point floats.
    public var scale: Int? {
        field.notation == nil ? field.decimals.map { $0 + (hasDialsAlone ? 0 : dialCount) } : nil
    }

    private var hasDialsAlone: Bool { field.digits == nil && dialCount > 0 }

    /// The number at which the counter shows zero again, if its digits are known.
    public func modulus(near value: ExactDecimal) -> ExactDecimal? {
        guard field.notation == nil, let digits = hasDialsAlone ? dialCount : field.digits else { return nil }
        return .powerOfTen(digits - (field.decimals ?? value.scale))
    }

    /// A value that a person typed, spelled as the machine would. `force` lets it break the field's format.
    public func typedValue(_ text: String, force: Bool = false) throws -> String {
        let value = try writtenValue(text, force: force)
        if field.cumulative, let number = ExactDecimal(value), number < .zero {
            throw Refusal(cause: "below-zero", ["field": name, "value": number])
        }
        return value
    }

    /// The same for a value from a file, where a counter below zero is flagged later instead of stopping the import.
    public func writtenValue(
        _ text: String, mark: WrittenNumber.Mark? = nil, likely: WrittenNumber.Mark? = nil, force: Bool = false
    ) throws -> String {
        try Refusal.at(name) {
            guard let text = text.nonBlank, text.count <= 200 else { throw Refusal(cause: "wrong-text-length") }
            guard field.isNumeric else {
                if !force, let pattern = field.pattern, try !Pattern(pattern).matches(text) {
                    throw Refusal(cause: "pattern-mismatch", ["text": text, "pattern": pattern])
                }
                return text
            }
            // Whoever types three digits after either mark means the decimals of a meter that has three.
            let typedMarks: [WrittenNumber.Mark] = scale == 3 ? [.point, .comma] : [.point]
            let number =
                try field.notation?.number(in: text)
                ?? WrittenNumber.parse(text, mark: mark, likely: likely.map { [$0] } ?? typedMarks)
            guard field.canHold(number) else { throw Refusal(cause: "too-many-digits", ["value": number]) }
            if takesAnyFormat { return number.description }
            if !force { try checkFormat(of: number) }
            return (scale.map(number.trimmed) ?? number).description
        }
    }

    /// Numbers are the same however many zeros they end in.
    public func isSameValue(_ first: String?, _ second: String?) -> Bool {
        guard field.isNumeric, let number = first.flatMap({ ExactDecimal($0) }) else { return first == second }
        return number == second.flatMap { ExactDecimal($0) }
    }

    private func checkFormat(of number: ExactDecimal) throws {
        // 1.000 for a field without decimals was meant as a thousand, not as one.
        if let scale, number.trimmed().scale > scale || (number.scale == 3 && scale < 3) {
            throw Refusal(cause: "too-many-decimals", ["value": number, "decimals": scale, "count": number.scale])
        }
        if let modulus = modulus(near: number), number.magnitude >= modulus {
            throw Refusal(cause: "too-large", ["value": number, "limit": modulus])
        }
    }
}

extension Field {
    /// Whether sums of such numbers, times any multiplier, stay exact.
    static func canCount(_ number: ExactDecimal) -> Bool { number.integerDigits <= maximumDigits && number.scale <= 9 }

    /// A measurement with an exponent is never added up, so it may be very small.
    func canHold(_ number: ExactDecimal) -> Bool { Self.canCount(number) || (notation == .exponent && !cumulative) }

    func isInRange(_ number: ExactDecimal) -> Bool {
        canHold(number) && number >= min ?? number && number <= max ?? number
    }
}

extension [Field] {
    /// What `min` and `max` hold against these values, by field name.
    func rangeFlags(for values: [String: String]) -> [String: [Flag]] {
        var flags: [String: [Flag]] = [:]
        for field in self where field.isNumeric {
            guard let value = values[field.name] else { continue }
            if ExactDecimal(value).map(field.isInRange) != true { flags[field.name] = [.outOfRange] }
        }
        return flags
    }
}

extension Template {
    /// What `min`, `max` and the checks hold against these values, by field name.
    public func rangeAndCheckFlags(for values: [String: String]) -> [String: [Flag]] {
        let numbers = values.compactMapValues { ExactDecimal($0) }
        var flags = fields.rangeFlags(for: values)
        for name in checks.filter({ $0.holds(for: numbers) == false }).flatMap(\.fieldNames).distinct {
            flags[name, default: []].append(.failedCheck)
        }
        return flags
    }
}

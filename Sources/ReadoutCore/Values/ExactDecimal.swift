/// A decimal number without rounding errors, which remembers how many decimals it was written with.
public struct ExactDecimal: Sendable {
    /// Parsing stops here, which leaves `Int128` room for sums and for a multiplier.
    public static let maximumDigits = 18
    public static let zero = ExactDecimal(0)
    public static let one = ExactDecimal(1)

    public let units: Int128
    /// Digits after the point.
    public let scale: Int

    public init(units: Int128, scale: Int) {
        self.units = units
        self.scale = scale
    }

    public init(_ integer: Int) { self.init(units: Int128(integer), scale: 0) }

    /// Takes an optional sign, digits and at most one point.
    public init?(_ text: some StringProtocol) { self.init(String(text), maximumDigits: Self.maximumDigits) }

    private init?(_ text: String, maximumDigits: Int) {
        let isNegative = text.utf8.first == UInt8(ascii: "-")
        var (magnitude, digits, significant, point) = (Int128(0), 0, 0, Int?.none)
        for byte in text.utf8.dropFirst(isNegative || text.utf8.first == UInt8(ascii: "+") ? 1 : 0) {
            if byte == UInt8(ascii: "."), point == nil {
                point = digits
                continue
            }
            if magnitude > 0 || byte != 48 { significant += 1 }
            guard (48...57).contains(byte), significant <= maximumDigits else { return nil }
            (magnitude, digits) = (magnitude * 10 + Int128(byte - 48), digits + 1)
        }
        let scale = digits - (point ?? digits)
        guard digits > 0, scale <= maximumDigits else { return nil }
        self.init(units: isNegative ? -magnitude : magnitude, scale: scale)
    }

    public static func powerOfTen(_ exponent: Int) -> ExactDecimal {
        exponent >= 0 ? ExactDecimal(units: ten(to: exponent), scale: 0) : ExactDecimal(units: 1, scale: -exponent)
    }

    public var magnitude: ExactDecimal { ExactDecimal(units: abs(units), scale: scale) }
    public var approximation: Double { Self.double(units) / Self.double(Self.ten(to: scale)) }
    public var integerDigits: Int { String(abs(units) / Self.ten(to: scale)).count }

    /// The same number without zeros at the end of its decimals, but with at least `minimum` decimals.
    public func trimmed(toScale minimum: Int = 0) -> ExactDecimal {
        var result = scale < minimum ? rounded(toScale: minimum) : self
        while result.scale > minimum, result.units % 10 == 0 {
            result = ExactDecimal(units: result.units / 10, scale: result.scale - 1)
        }
        return result
    }

    /// Halves round away from zero.
    public func rounded(toScale target: Int) -> ExactDecimal {
        if target >= scale { return ExactDecimal(units: units * Self.ten(to: target - scale), scale: target) }
        return ExactDecimal(units: Self.divide(units, by: Self.ten(to: scale - target)), scale: target)
    }

    /// Without the decimals beyond `target`, which are cut off and not rounded.
    public func truncated(toScale target: Int) -> ExactDecimal {
        target >= scale ? self : ExactDecimal(units: units / Self.ten(to: scale - target), scale: target)
    }

    /// The share `part / whole` of this number, with the same decimals.
    public func share(_ part: Int, of whole: Int) -> ExactDecimal {
        ExactDecimal(units: Self.divide(units * Int128(part), by: Int128(whole)), scale: scale)
    }

    /// Parts in proportion to `weights`, with this number's decimals, that add up to it exactly. The last digits that
    /// rounding down leaves over go to those who lost most by it. No weight may be negative, and one must be above 0.
    public func apportioned(by weights: [ExactDecimal]) -> [ExactDecimal] {
        let whole = weights.reduce(.zero, +)
        let exact = weights.map { weight in
            let product = units.magnitude.multipliedFullWidth(by: weight.rounded(toScale: whole.scale).units.magnitude)
            return whole.units.magnitude.dividingFullWidth(product)
        }
        var parts = exact.map { Int128($0.quotient) }
        let leftOver = Int(abs(units) - parts.reduce(0, +))
        for index in exact.indices.sorted(by: { exact[$0].remainder > exact[$1].remainder }).prefix(leftOver) {
            parts[index] += 1
        }
        return parts.map { ExactDecimal(units: $0 * units.signum(), scale: scale) }
    }

    /// The share `part / whole` of this number, rounded once, to these decimals.
    public func share(_ part: Int, of whole: Int, scale target: Int) -> ExactDecimal {
        let exact = rounded(toScale: max(scale, target))
        let divisor = Int128(whole) * Self.ten(to: exact.scale - target)
        return ExactDecimal(units: Self.divide(exact.units * Int128(part), by: divisor), scale: target)
    }

    public static func + (left: ExactDecimal, right: ExactDecimal) -> ExactDecimal {
        let scale = max(left.scale, right.scale)
        return ExactDecimal(
            units: left.rounded(toScale: scale).units + right.rounded(toScale: scale).units, scale: scale)
    }

    public static prefix func - (value: ExactDecimal) -> ExactDecimal {
        ExactDecimal(units: -value.units, scale: value.scale)
    }

    public static func - (left: ExactDecimal, right: ExactDecimal) -> ExactDecimal { left + -right }

    public static func * (left: ExactDecimal, right: ExactDecimal) -> ExactDecimal {
        ExactDecimal(units: left.units * right.units, scale: left.scale + right.scale)
    }

    private static func ten(to exponent: Int) -> Int128 {
        var result: Int128 = 1
        for _ in 0..<exponent { result *= 10 }
        return result
    }

    /// The direct way is slow, and the history takes it for each step of a counter.
    private static func double(_ number: Int128) -> Double {
        let low = Int(truncatingIfNeeded: number)
        return Int128(low) == number ? Double(low) : Double(number)
    }

    private static func divide(_ dividend: Int128, by divisor: Int128) -> Int128 {
        (dividend + dividend.signum() * (divisor / 2)) / divisor
    }
}

extension ExactDecimal: Hashable, Comparable {
    public static func == (left: ExactDecimal, right: ExactDecimal) -> Bool { (left - right).units == 0 }
    public static func < (left: ExactDecimal, right: ExactDecimal) -> Bool { (left - right).units < 0 }
    public func hash(into hasher: inout Hasher) { hasher.combine(trimmed().units) }
}

extension ExactDecimal: CustomStringConvertible {
    public var description: String {
        let digits = String(abs(units)).padded(to: scale + 1, with: "0")
        let point = scale > 0 ? ".\(digits.suffix(scale))" : ""
        return "\(units < 0 ? "-" : "")\(digits.dropLast(scale))\(point)"
    }
}

extension ExactDecimal: Codable {
    public init(from decoder: any Decoder) throws {
        let text = try String(from: decoder)
        guard let number = ExactDecimal(text, maximumDigits: 38) else {
            throw Refusal(cause: "not-a-decimal", ["text": text])
        }
        self = number
    }

    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

/// One value of a counter, as the history sees it.
public struct CounterReading: Equatable, Sendable {
    public enum Standing: String, Sendable {
        /// A person vouches for it.
        case confirmed
        /// Nothing about the photo casts doubt on it.
        case sound
        /// The photo is good but supports several values, among which the history may choose.
        case open
        case doubtful
    }

    public struct Option: Equatable, Sendable, Codable {
        public var value: ExactDecimal
        public var confidence: Double

        public init(value: ExactDecimal, confidence: Double) {
            self.value = value
            self.confidence = confidence
        }
    }

    public var recordID: Int
    public var span: ClosedRange<Int>
    public var value: ExactDecimal
    public var standing: Standing
    /// Likeliest first. Empty unless the standing is `open`.
    public var options: [Option]
    /// Where the counter rolls over, if that is known.
    public var modulus: ExactDecimal?

    public init(
        recordID: Int, span: ClosedRange<Int>, value: ExactDecimal, standing: Standing, options: [Option] = [],
        modulus: ExactDecimal? = nil
    ) {
        self.recordID = recordID
        self.span = span
        self.value = value
        self.standing = standing
        self.options = options
        self.modulus = modulus
    }

    public var instant: Int { span.lowerBound }

    /// One unit of the last digit, by which two honest readings of a rolling drum may differ.
    var unit: ExactDecimal { .powerOfTen(-value.scale) }

    func isNearlyFullTurn(_ distance: ExactDecimal) -> Bool {
        modulus.map { ($0 - distance) * ExactDecimal(5) <= $0 } ?? false
    }

    /// False in both directions for readings that cannot be ordered, such as two with the same bare date.
    func precedes(_ other: CounterReading) -> Bool { span.upperBound < other.span.lowerBound }

    /// An order that does not depend on when records arrived.
    public static func inOrder(_ left: CounterReading, _ right: CounterReading) -> Bool {
        (left.instant, left.value, left.span.upperBound, left.recordID)
            < (right.instant, right.value, right.span.upperBound, right.recordID)
    }

    func with(_ other: ExactDecimal) -> CounterReading {
        var copy = self
        copy.value = other
        return copy
    }
}

/// What the history says about one reading.
public struct Verdict: Equatable, Sendable {
    public var flags: [Flag]
    /// The option that the neighbours leave, for a reading that was open.
    public var choice: ExactDecimal?
    /// Later readings are measured against it.
    public var isTrusted: Bool
    /// It is trusted, but is no plain rise from the trusted reading before: a rollover, a reset or a step back.
    public var isTurn: Bool

    public init(flags: [Flag] = [], choice: ExactDecimal? = nil, isTrusted: Bool = false, isTurn: Bool = false) {
        self.flags = flags
        self.choice = choice
        self.isTrusted = isTrusted
        self.isTurn = isTurn
    }
}

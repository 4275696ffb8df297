/// What the machine read from one photo, with no knowledge of any other.
public struct PhotoReading: Hashable, Codable, Sendable {
    /// Nil when no template matches; `fields` is then empty.
    public var template: String?
    /// Doubts about the photo as a whole. Each field repeats those that bear on it.
    public var flags: [Flag]
    /// In the template's order.
    public var fields: [FieldReading]

    public init(template: String?, flags: [Flag], fields: [FieldReading]) {
        self.template = template
        self.flags = flags
        self.fields = fields
    }
}

public struct FieldReading: Hashable, Codable, Sendable {
    public var name: String
    /// Exact, and for numbers without leading zeros. Nil if unreadable, and then flagged.
    public var value: String?
    /// The chance that the whole value is right.
    public var confidence: Double
    public var flags: [Flag]
    /// The values that the photo supports, likeliest first. When there is a `value`, it is the first.
    public var candidates: [Candidate]
    /// Where the field is in the upright photo.
    public var outline: Quad
    /// Nil for a value that was not read from a photo.
    public var evidence: Evidence?

    public init(
        name: String, value: String?, confidence: Double, flags: [Flag], candidates: [Candidate], outline: Quad,
        evidence: Evidence? = nil
    ) {
        self.name = name
        self.value = value
        self.confidence = confidence
        self.flags = flags
        self.candidates = candidates
        self.outline = outline
        self.evidence = evidence
    }
}

/// What a confidence is worked out from. Each part runs from 0 to 1.
public struct Evidence: Hashable, Codable, Sendable {
    /// The readers' own chance for the value.
    public var chance: Double
    /// How well the photo's edges agree with the reference photo's.
    public var alignment: Double
    /// About 0.4 for a sharp field.
    public var sharpness: Double
    public var glare: Double

    public init(chance: Double, alignment: Double, sharpness: Double, glare: Double) {
        self.chance = chance
        self.alignment = alignment
        self.sharpness = sharpness
        self.glare = glare
    }
}

public struct Candidate: Hashable, Codable, Sendable {
    public var value: String
    public var confidence: Double
    /// One for each character of `value`.
    public var characterConfidences: [Double]

    public init(value: String, confidence: Double, characterConfidences: [Double]) {
        self.value = value
        self.confidence = confidence
        self.characterConfidences = characterConfidences
    }
}

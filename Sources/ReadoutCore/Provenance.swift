/// What made a reading of a photo, so that it can be told apart from one made with other models or another reference.
public struct Provenance: Hashable, Codable, Sendable {
    /// The ids of the models that had a say in any of its values, sorted. Empty if no field was found.
    public var models: [String]
    /// The SHA-256, in hexadecimal, of the reference photo that it was lined up with. Nil if there was none.
    public var reference: String?

    public init(models: [String] = [], reference: String? = nil) {
        self.models = models
        self.reference = reference
    }
}

/// Which meter a record belongs to, or why that is open. A template without meters has neither. The flag `other-serial`
/// alone goes with a meter.
public struct Identity: Equatable, Sendable {
    /// What can say which meter a photo shows. The raw values are stored, and shown in JSON.
    public enum Clue: String, Sendable {
        case person, label, serial, folder, reading, likeness
        case fileName = "file-name"
    }

    public var meterID: MeterID?
    public var clues: [Clue]
    public var flag: Flag?

    public init(meterID: MeterID? = nil, clues: [Clue] = [], flag: Flag? = nil) {
        self.meterID = meterID
        self.clues = clues
        self.flag = flag
    }

    /// `pastOf` is asked only about the meters whose past has a say.
    public init(of facts: RecordFacts, in catalog: Catalog, pastOf: MeterWeighing.PastSource) throws {
        let identification = Identification(of: facts, in: catalog)
        guard let typeID = identification.typeID else {
            self = try identification.identity(pastOf: pastOf)
            // The record's own flag says that nothing is known of the photo.
            if flag == .unknownMeter { flag = nil }
            return
        }
        let hasMeters = catalog.register.hasMeters(typeID: typeID)
        self =
            try hasMeters || facts.lastDecision(on: .meter) != nil
            ? identification.identity(pastOf: pastOf) : Identity()
    }
}

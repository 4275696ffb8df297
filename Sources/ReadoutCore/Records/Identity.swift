/// Which meter a record belongs to, or why that is open. A template without meters has neither.
public struct Identity: Equatable, Sendable {
    /// What can say which meter a photo shows. The raw values are stored, and shown in JSON.
    public enum Clue: String, Sendable {
        case person, label, serial, folder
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

    /// Each kind of clue allows some meters. Exactly one must be allowed by all kinds that are present.
    public init(of facts: RecordFacts, in catalog: Catalog) {
        let register = catalog.register
        guard let version = facts.version(in: catalog),
            register.hasMeters(templateID: version.templateID) || facts.lastDecision(on: .meter) != nil
        else {
            self.init()
            return
        }
        let clues = Self.allClues(in: facts, version: version, register: register)
        let allowed = clues.map(\.meterIDs).reduce(clues.first?.meterIDs ?? []) { $0.intersection($1) }
        guard allowed.count == 1, let meter = register.meter(id: allowed.first) else {
            self.init(flag: clues.allSatisfy(\.meterIDs.isEmpty) ? .unknownMeter : .meterConflict)
            return
        }
        let day = facts.currentTime.shown(in: catalog.zone).timestamp.date
        let isInService = meter.retiredOn.map { day <= $0 } ?? true
        guard isInService, meter.device(at: facts.deviceInstant).templateID == version.templateID else {
            self.init(flag: .meterConflict)
            return
        }
        self.init(meterID: meter.id, clues: clues.map(\.kind))
    }

    private static func allClues(
        in facts: RecordFacts, version: TemplateVersion, register: Register
    ) -> [(kind: Clue, meterIDs: Set<MeterID>)] {
        if let id = facts.lastDecision(on: .meter)?.meterID { return [(.person, [id])] }
        let labels = facts.reading?.labels ?? []
        let path = PathClues(components: facts.photo?.pathComponents ?? [], register: register)
        let serial = SerialClue(facts, version: version, register: register)
        var clues: [(kind: Clue, meterIDs: Set<MeterID>?)] = [
            (.label, labels.isEmpty ? nil : Set(labels.compactMap { register.find($0)?.id })),
            (.folder, path.folderMeterIDs), (.fileName, path.nameMeterIDs),
        ]
        // An unlisted serial does not speak against a meter whose serial was never entered.
        let expectsSerial = clues.flatMap { $0.meterIDs ?? [] }.contains {
            register.meter(id: $0)?.device(at: facts.deviceInstant).serial != nil
        }
        if let serial, expectsSerial || !serial.isUnlisted { clues.append((.serial, serial.meterIDs)) }
        return clues.compactMap { kind, ids in ids.map { (kind, $0) } }
    }
}

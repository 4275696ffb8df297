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
        let (register, version) = (catalog.register, facts.version(in: catalog))
        guard let version, !Self.showsMeterWithoutTemplate(facts, despite: version, in: catalog) else {
            let clues = Self.allClues(in: facts, version: nil, register: register)
            self.init(clues, of: facts, templateID: nil, in: catalog)
            // The record's own flag says that nothing is known of the photo.
            if flag == .unknownMeter { flag = nil }
            return
        }
        guard register.hasMeters(templateID: version.templateID) || facts.lastDecision(on: .meter) != nil else {
            self.init()
            return
        }
        let clues = Self.allClues(in: facts, version: version, register: register)
        self.init(clues, of: facts, templateID: version.templateID, in: catalog)
    }

    private typealias Allowance = (kind: Clue, meterIDs: Set<MeterID>)

    /// With a `templateID`, the meter must have that template.
    private init(_ clues: [Allowance], of facts: RecordFacts, templateID: TemplateID?, in catalog: Catalog) {
        let allowed = clues.map(\.meterIDs).reduce(clues.first?.meterIDs ?? []) { $0.intersection($1) }
        guard allowed.count == 1, let meter = catalog.register.meter(id: allowed.first) else {
            self.init(flag: clues.allSatisfy(\.meterIDs.isEmpty) ? .unknownMeter : .meterConflict)
            return
        }
        let day = facts.currentTime.shown(in: catalog.zone).timestamp.date
        let isInService = meter.retiredOn.map { day <= $0 } ?? true
        let hasTemplate = templateID.map { $0 == meter.device(at: facts.deviceInstant).templateID } ?? true
        guard isInService, hasTemplate else {
            self.init(flag: .meterConflict)
            return
        }
        self.init(meterID: meter.id, clues: clues.map(\.kind))
    }

    /// A meter with no template may be of a make that has been taught for others.
    private static func showsMeterWithoutTemplate(
        _ facts: RecordFacts, despite version: TemplateVersion, in catalog: Catalog
    ) -> Bool {
        guard facts.reading?.result.found != nil, facts.lastDecision(on: .template) == nil,
            SerialClue(facts, version: version, register: catalog.register)?.isUnlisted ?? true
        else { return false }
        return allClues(in: facts, version: nil, register: catalog.register).flatMap(\.meterIDs).contains { id in
            catalog.register.meter(id: id).map { catalog.lacksTemplate($0.device(at: facts.deviceInstant)) } ?? false
        }
    }

    private static func allClues(in facts: RecordFacts, version: TemplateVersion?, register: Register) -> [Allowance] {
        if let id = facts.lastDecision(on: .meter)?.meterID { return [(.person, [id])] }
        let labels = facts.reading?.labels ?? []
        let path = PathClues(components: facts.photo?.pathComponents ?? [], register: register)
        let serial = version.flatMap { SerialClue(facts, version: $0, register: register) }
        var clues: [(kind: Clue, meterIDs: Set<MeterID>?)] = [
            (.label, labels.isEmpty ? nil : Set(labels.compactMap { register.find($0)?.id })),
            (.folder, path.folderMeterIDs), (.fileName, path.nameMeterIDs),
        ]
        // An unlisted serial does not speak against a meter whose serial was never entered.
        let expectsSerial = clues.flatMap { $0.meterIDs ?? [] }.contains {
            register.meter(id: $0)?.device(at: facts.deviceInstant).serial != nil
        }
        if let serial, expectsSerial || !serial.isUnlisted { clues.append((.serial, serial.meterIDs)) }
        if version?.template.isBuiltIn ?? true {
            clues.append((.serial, FoundSerialClue(facts, register: register).meterIDs))
        }
        return clues.compactMap { kind, ids in ids.map { (kind, $0) } }
    }
}

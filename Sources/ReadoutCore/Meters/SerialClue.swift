/// What the serial on a photo says about its meter.
struct SerialClue {
    /// A runner-up this likely that is another meter's serial makes the reading useless.
    private static let rivalConfidence = 0.01
    /// A doubtful reading counts only if it would take this many misread characters to reach another serial.
    private static let safeDistance = 3

    private let key: String
    private let isSure: Bool
    private let rivals: Set<String>
    private let known: [(key: String, meterID: Int, isInstalled: Bool)]

    init?(_ facts: RecordFacts, version: TemplateVersion, register: Register) {
        guard let field = version.fields.first(where: \.field.identifies) else { return nil }
        let typed = facts.lastDecision(on: .field(id: field.id))?.new
        let reading = facts.reading?.result.fields.first { $0.name == field.name }
        guard let serial = typed ?? reading?.value else { return nil }
        key = Register.key(ofSerial: serial)
        isSure = typed != nil || reading?.flags.isEmpty == true
        let candidates = typed == nil ? reading?.candidates ?? [] : []
        rivals = Set(
            candidates.filter { $0.confidence >= Self.rivalConfidence }.map { Register.key(ofSerial: $0.value) })
        let instant = facts.deviceInstant
        known = register.serials.filter { $0.device.templateID == version.templateID }.map {
            ($0.key, $0.meterID, register.meter(id: $0.meterID)?.device(at: instant).id == $0.device.id)
        }
    }

    var isUnlisted: Bool { !known.contains { $0.key == key } }

    /// Nil when the serial says nothing. Empty when it is that of no meter in service.
    var meterIDs: Set<Int>? {
        let matches = known.filter { $0.key == key }
        guard !matches.isEmpty else { return isSure ? [] : nil }
        let others = known.map(\.key).filter { $0 != key }
        if others.contains(where: rivals.contains) { return nil }
        if !isSure, others.contains(where: { $0.editDistance(to: key) < Self.safeDistance }) { return nil }
        return Set(matches.filter(\.isInstalled).map(\.meterID))
    }
}

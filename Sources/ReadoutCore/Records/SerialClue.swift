/// What the serial on a photo says about its meter.
struct SerialClue {
    /// A runner-up this likely that is another meter's serial makes the reading useless.
    private static let rivalConfidence = 0.01
    /// A doubtful reading counts only if it would take this many misread characters to reach another serial.
    private static let safeDistance = 3

    private let key: String
    private let isSure: Bool
    private let rivals: Set<String>
    private let known: SerialList
    /// The meters that had a device with this serial at the time.
    private let installedMeterIDs: Set<MeterID>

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
        known = register.serials(templateID: version.templateID)
        let installed = known[key]?.filter { register.meter(id: $0.meterID)?.device(at: instant).id == $0.deviceID }
        installedMeterIDs = Set(installed?.map(\.meterID) ?? [])
    }

    var isUnlisted: Bool { known[key] == nil }

    /// Nil when the serial says nothing. Empty when it is that of no meter in service.
    var meterIDs: Set<MeterID>? {
        if isUnlisted { return isSure ? [] : nil }
        if rivals.contains(where: { $0 != key && known[$0] != nil }) { return nil }
        if !isSure, known.hasOther(than: key, within: Self.safeDistance - 1) { return nil }
        return installedMeterIDs
    }
}

/// What the numbers found anywhere on a photo say about its meter. Most are no serial, so one that is not registered
/// says nothing. Neighbours have consecutive serials, so one that is registered must be read beyond doubt.
struct FoundSerialClue {
    /// The confidence that a serial needs: when another is within `nearDistance` characters of it, and when none is.
    private static let leastConfidence = (amongSimilar: 0.6, alone: 0.02)
    private static let nearDistance = 2
    /// Another registered serial makes a reading useless if it has this share of the best one's confidence.
    private static let rivalShare = 0.005
    /// A shorter number turns up on a meter's face by chance.
    private static let shortestSerial = 5
    /// A barcode may wrap the serial in a maker's code and a check digit. So long a part is no coincidence.
    private static let shortestPartOfBarcode = 8

    /// Nil when the numbers say nothing. Empty when the serial is that of a device that was not in place at the time.
    let meterIDs: Set<MeterID>?

    init(_ facts: RecordFacts, register: Register) {
        let known = register.allSerials
        let keys = (facts.reading?.result.found?.serials ?? []).compactMap { Self.registeredKey(in: $0, known: known) }
        let installed = keys.flatMap { known[$0] ?? [] }.filter {
            register.meter(id: $0.meterID)?.device(at: facts.deviceInstant).id == $0.deviceID
        }
        meterIDs = keys.isEmpty ? nil : Set(installed.map(\.meterID))
    }

    private static func registeredKey(in serial: FoundSerial, known: SerialList) -> String? {
        var confidences: [String: Double] = [:]
        for candidate in serial.candidates {
            let listed = keys(in: candidate.value, isBarcode: serial.isBarcode).filter { known[$0] != nil }
            // 17 276700 is that serial rather than 276700.
            for key in listed where key.count == listed.map(\.count).max() {
                confidences[key, default: 0] += candidate.confidence
            }
        }
        guard let (key, confidence) = confidences.max(by: { $0.value < $1.value }),
            confidences.count(where: { $0.value > confidence * rivalShare }) == 1
        else { return nil }
        let hasSimilar = known.hasOther(than: key, within: nearDistance)
        return confidence >= (hasSimilar ? leastConfidence.amongSimilar : leastConfidence.alone) ? key : nil
    }

    /// The serials that a text may hold: any run of its words, as in `No. 2011 6020896`.
    private static func keys(in text: String, isBarcode: Bool) -> [String] {
        let pieces = isBarcode ? text.map { String($0) } : IDWords(text[...]).words
        let runs = pieces.indices.flatMap { first in pieces.indices[first...].map { pieces[first...$0].joined() } }
        let shortest = isBarcode ? min(text.count, shortestPartOfBarcode) : shortestSerial
        return runs.filter { $0.count >= max(shortest, shortestSerial) }.map(Register.key).distinct
    }
}

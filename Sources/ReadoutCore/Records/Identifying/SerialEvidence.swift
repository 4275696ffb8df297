/// What the numbers on one photo say about serials.
struct SerialEvidence {
    /// From this likelihood ratio, a number is like a serial by more than chance.
    static let resemblance = 1000.0
    /// That a meter's serial is not among the numbers that were found with no template.
    private static let missChance = 0.2
    /// That a template's field does not show it, however sure the reading is.
    private static let leastMissChance = 0.001
    /// How many listed serials are compared with each number.
    private static let shortlistLength = 24
    /// Meters that were bought together differ only in this many last digits.
    private static let digitsWithinBatch = 2
    /// How sure a number must be to speak against a serial: one that it resembles, and one that it does not.
    private static let plainIfAlike = 0.9
    private static let plainIfUnlike = 0.5
    /// A runner-up of this chance that spells the serial bears it out.
    private static let leastRunnerUp = 0.01
    /// Ratings and type numbers mostly have fewer digits, or more letters, than these.
    private static let fewestDigitsOfStranger = 7
    private static let mostLettersOfStranger = 5

    let numbers: [SeenNumber]
    /// A template's field was read with a flag.
    private var isFieldDoubted = false

    init(_ found: [FoundSerial]) {
        numbers = found.compactMap { SeenNumber($0.candidates, isCode: $0.isBarcode) }
    }

    /// With a template, only its field for the serial counts.
    init(_ facts: RecordFacts, version: TemplateVersion?) {
        guard let version else {
            self.init(facts.reading?.result.found?.serials ?? [])
            return
        }
        let field = version.fields.first(where: \.field.identifies)
        let typed = field.flatMap { facts.lastDecision(on: .field(id: $0.id))?.new }
        let reading = facts.reading?.result.fields.first { $0.name == field?.name && $0.value != nil }
        let candidates = typed.map { [Candidate(value: $0, confidence: 1, characterConfidences: [])] }
        self.init(field: candidates ?? reading?.candidates ?? [], isDoubted: typed == nil && reading?.flags != [])
    }

    private init(field candidates: [Candidate], isDoubted: Bool) {
        numbers = [SeenNumber(candidates, isSerialField: true)].compactMap { $0 }
        isFieldDoubted = isDoubted
    }

    /// The likelihood ratio of a meter whose serial is like none of the numbers.
    var ratioOfUnseen: Double {
        guard let first = numbers.first else { return 1 }
        return first.isSerialField ? max(Self.leastMissChance, 1 - first.certainty) : Self.missChance
    }

    /// The listed serials that are worth comparing.
    func shortlist(in list: SerialList) -> [String] {
        numbers.flatMap { number -> [String] in
            let texts = number.texts.map { String($0.characters) }
            let exact = number.exactKeys.keys.filter { list[$0] != nil }.sorted()
            return exact + list.keys(resembling: texts, limit: Self.shortlistLength)
        }.distinct
    }

    /// How many times likelier the numbers are on the device with this serial than on one of which nothing is known.
    func likelihoodRatio(ofKey key: String) -> Double { mixed(numbers.map { $0.likelihoodRatio(ofKey: key) }) }

    /// The same for any device that was bought together with that one.
    func likelihoodRatio(ofBatchWith key: String) -> Double {
        let characters = Array(key)
        let lastDigits = characters.indices.filter { characters[$0].isNumber }.suffix(Self.digitsWithinBatch)
        let shared = Array(characters[..<(lastDigits.first ?? characters.count)])
        return mixed(numbers.map { $0.likelihoodRatio(ofBeginning: shared) })
    }

    /// A number that is plainly a serial, on a photo that does not show this one.
    func number(contradicting serial: String) -> SeenNumber? {
        let key = Register.key(ofSerial: serial)
        if let field = numbers.first(where: \.isSerialField) {
            return isFieldDoubted || Register.key(ofSerial: field.spelling) == key ? nil : field
        }
        let digits = Register.key(ofSerial: serial.filter(\.isNumber))
        guard digits.count >= SeenNumber.shortestSerial, let other = plainNumber(inPlaceOf: serial) else { return nil }
        return numbers.contains { Self.number($0, bearsOut: digits, ratherThan: other) } ? nil : other
    }

    private func plainNumber(inPlaceOf serial: String) -> SeenNumber? {
        let key = Register.key(ofSerial: serial)
        let alike = numbers.filter { $0.likelihoodRatio(ofKey: key) >= Self.resemblance }
        if !alike.isEmpty { return alike.first { $0.certaintyOfDigits >= Self.plainIfAlike } }
        let mostLetters = max(Self.mostLettersOfStranger, serial.count(where: \.isLetter))
        let plain = numbers.filter { number in
            number.certaintyOfDigits >= Self.plainIfUnlike
                && number.texts[0].characters.count(where: \.isLetter) <= mostLetters
        }
        let length = serial.count(where: \.isNumber)
        // A code of another length is as often the owner's or the product's.
        return plain.first { $0.texts[0].digits.count == length }
            ?? plain.first { !$0.isCode && $0.texts[0].digits.count >= Self.fewestDigitsOfStranger }
    }

    /// Any one of the numbers may be the serial, or none.
    private func mixed(_ ratios: [Double]) -> Double {
        guard !ratios.isEmpty else { return 1 }
        return ratioOfUnseen + (1 - ratioOfUnseen) * ratios.reduce(0, +) / Double(ratios.count)
    }

    /// Letters are left aside, and a part will do, since a line is often read short.
    private static func number(_ number: SeenNumber, bearsOut digits: String, ratherThan other: SeenNumber) -> Bool {
        number.texts.filter { $0.chance >= leastRunnerUp }.contains { text in
            if number.isCode, text.digits.contains(digits) { return true }
            let shown = Register.key(ofSerial: text.digits)
            let isOthersToo = other.texts[0].digits.contains(shown) && other.texts[0].digits != text.digits
            if shown.count >= SeenNumber.shortestSerial, digits.contains(shown), !isOthersToo { return true }
            let runs = text.wordRuns(upTo: FoundSerial.longestSerial)
            return runs.contains { Register.key(ofSerial: $0.filter(\.isNumber)) == digits }
        }
    }
}

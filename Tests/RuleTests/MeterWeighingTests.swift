import Seeded
import Testing

@testable import ReadoutCore

/// Which meter a photo with no template shows, by its numbers, its reading and the meters' pasts.
@Suite struct MeterWeighingTests {
    private typealias Reading = [(text: String, chance: Double)]

    /// The meters are `m1` and on. `last` is each one's reading of a month ago, by its id.
    private struct Building {
        static let box = Quad(left: 0, top: 0, right: 1, bottom: 1)
        static let today = Instant(400 * Seconds.day)

        let catalog: Catalog
        var last: [String: String] = [:]
        var sharedSpots: [String: Int] = [:]

        init(_ serials: [String?]) {
            let meters = serials.enumerated().map { index, serial -> Meter in
                let device = Device(id: DeviceID(index + 1), typeID: 1, serial: serial)
                var meter = Meter(code: "m\(index + 1)", devices: [device])
                meter.id = MeterID(index + 1)
                return meter
            }
            catalog = Catalog(templates: [], plainCounter: DeviceType(id: 1, counterID: 1), meters: meters)
        }

        /// The meter's id and the flag, or `?` for neither. `value` has one decimal.
        func identify(_ numbers: Reading..., isCode: Bool = false, value: String? = nil, path: String = "a.jpg") throws
            -> String
        {
            let serials = numbers.map { reading -> FoundSerial in
                let candidates = reading.map {
                    Candidate(value: $0.text, confidence: $0.chance, characterConfidences: [])
                }
                return FoundSerial(candidates: candidates, isBarcode: isCode, outline: Self.box)
            }
            var result = PhotoReading(template: nil, flags: [], fields: [])
            result.found = FoundDevice(counter: value.map(Self.counter), serials: serials)
            let facts = RecordFacts(
                origin: .photo,
                photo: ArchivedPhoto(sha256: "", inboxPath: Array(path.utf8), size: 0, fileExtension: ""),
                receivedAt: 0, time: CaptureTime(timestamp: Zone.utc.timestamp(Self.today), source: .exif),
                arrivalFlags: [], reading: MachineReading(versionID: nil, result: result, labels: []))
            let identity = try Identity(of: facts, in: catalog, pastOf: past)
            let words: [String?] = [catalog.register.meter(id: identity.meterID)?.code, identity.flag?.rawValue]
            return words.compactMap { $0 }.joined(separator: " ").nonBlank ?? "?"
        }

        private static func counter(_ value: String) -> FoundCounter {
            let whole = Candidate(value: value.filter(\.isNumber), confidence: 0.97, characterConfidences: [])
            return FoundCounter(
                kind: .drums, unit: nil,
                layouts: [FoundCounter.Layout(digits: 7, chance: 1, pointChances: [0, 1], candidates: [whole])],
                flags: [], faults: [], outline: box,
                evidence: Evidence(chance: 1, alignment: 1, sharpness: 1, glare: 0), minimumConfidence: 0.9)
        }

        private func past(of meter: Meter) -> MeterPast {
            guard let value = last[meter.code] else { return MeterPast() }
            let time = CaptureTime(timestamp: Zone.utc.timestamp(Self.today - 30 * Seconds.day), source: .person)
            let entry = Decision(.enter, .field(id: 1), new: value, by: Author(name: "", instant: 0))
            let facts = RecordFacts(origin: .manual, receivedAt: 0, time: time, arrivalFlags: [], decisions: [entry])
            let record = Record(facts, identity: Identity(meterID: meter.id), verdicts: [:], catalog: catalog)
            return MeterPast(records: [record], sharedSpots: sharedSpots[meter.code])
        }
    }

    private let house = Building(["27252241", "27252242", "17 276700", "90001234", "123", "C07BA185317"])

    @Test func aSerialAloneCountsOnlyIfNoNeighbourCouldBeMeant() throws {
        #expect(try house.identify([("No. 27252241", 0.95)]) == "m1")
        #expect(try house.identify([("27252241", 0.95), ("27252242", 0.02)]) == "?")
        #expect(try house.identify([("27252241", 0.4)]) == "?")
        #expect(try house.identify([("80001234", 0.7), ("90001234", 0.2)]) == "m4")
        #expect(try house.identify([("2019 17 276700", 0.9)]) == "m3")
        #expect(try house.identify([("Type 123 A", 0.99)]) == "?")
        #expect(try house.identify([("90001235", 0.99)]) == "?")
        #expect(try house.identify([("127252241", 0.99)]) == "m1 other-serial")
    }

    @Test func aPartOrALookalikeWillDo() throws {
        #expect(try house.identify([("185317 P", 0.95)]) == "m6")
        #expect(try house.identify([("9OO01234", 0.8)]) == "m4")
    }

    @Test(arguments: [
        "1527252242", "https://id.example/01/09506000134352/21/27252242?17=" + String(repeating: "7x", count: 900),
    ])
    func aCodeMayWrapTheSerial(text: String) throws { #expect(try house.identify([(text, 1)], isCode: true) == "m2") }

    @Test func theReadingDecidesBetweenNeighboursButOutvotesNoPlainSerial() throws {
        var house = house
        house.last = ["m1": "8560.0", "m2": "311.5"]
        let doubtful: Reading = [("27252241", 0.5), ("27252242", 0.4)]
        #expect(try house.identify(doubtful, value: "8701.4") == "m1")
        #expect(try house.identify(doubtful, value: "318.0") == "m2")
        #expect(try house.identify(doubtful, value: "12.0") == "?")
        #expect(try !house.identify([("27252241", 0.99)], value: "318.0").hasPrefix("m2"))
    }

    @Test func aReadingAloneTellsMetersThatAreFarApart() throws {
        var home = Building([nil, nil, nil])
        home.last = ["m1": "8560.0", "m2": "311.5", "m3": "45000.0"]
        #expect(try home.identify(value: "8701.4") == "m1")
        #expect(try home.identify(value: "2000.0") == "?")
        home.last["m2"] = "8590.0"
        #expect(try home.identify(value: "8701.4") == "?")
        home.sharedSpots = ["m1": 4, "m2": 150]
        #expect(try home.identify(value: "8701.4") == "m2")
    }

    @Test func aPlainSerialThatIsNotTheMetersOwnIsFlagged() throws {
        #expect(try house.identify([("66120458", 0.8)], path: "m1/a.jpg") == "m1 other-serial")
        #expect(try house.identify([("27252247", 0.99)], path: "m1/a.jpg") == "m1 other-serial")
        #expect(try house.identify([("27252242", 0.99)], path: "m1/a.jpg") == "meter-conflict")
        #expect(try house.identify([("27252247", 0.6)], path: "m1/a.jpg") == "m1")
        #expect(try house.identify([("66120458", 0.99)], [("252241", 0.7)], path: "m1/a.jpg") == "m1")
        #expect(try house.identify([("230V 400rev/kWh 50Hz", 0.99)], path: "m3/a.jpg") == "m3")
        #expect(try house.identify([("27252247", 0.99)], [("272522", 0.7)], path: "m1/a.jpg") == "m1 other-serial")
        #expect(try house.identify([("EN 14154", 0.99)], path: "m1/a.jpg") == "m1")
    }

    /// Sequential serials and like readings. The last digit is in doubt, and its likelier reading is often wrong.
    @Test(arguments: 1...3) func noPhotoOfABatchGoesToANeighbour(seed: Int) throws {
        var dice = Dice(seed: seed)
        let serials: [String] = (0..<30).map { String(40_718_200 + $0) }
        var block = Building(serials)
        let values: [Int] = serials.map { _ in dice.roll(100...900) }
        for (index, value) in values.enumerated() { block.last["m\(index + 1)"] = "\(value).0" }
        var assigned = 0
        for (index, serial) in serials.enumerated() {
            let rival = serials[index / 10 * 10 + (index + dice.roll(1...9)) % 10]
            let chance = dice.roll(0.2...0.9)
            let reading: Reading = [(serial, chance), (rival, 0.95 - chance)].sorted { $0.1 > $1.1 }
            let meter = try block.identify(reading, value: "\(values[index] + dice.roll(1...15)).0")
            #expect(["?", "m\(index + 1)"].contains(meter))
            if meter != "?" { assigned += 1 }
        }
        #expect(assigned >= 10)
    }
}

import Seeded
import Testing

@testable import ReadoutCore

@Suite struct IdentityTests {
    private let catalog: Catalog

    init() throws {
        var serial = Field(name: "serial", kind: .text)
        serial.identifies = true
        let template = Template(name: "water", fields: [serial], references: [Reference(photo: "", placements: [:])])
        let version = TemplateVersion(
            id: 1, typeID: 1, number: 1, template: template, fieldIDs: [1], createdAt: 0, createdBy: "")
        var meters = [("flat-1", "10-035550"), ("flat-1-hot", "10-035558"), ("12", "77-900123"), ("old", "55-111222")]
            .enumerated().map { index, entry in
                var meter = Meter(
                    code: entry.0, devices: [Device(id: DeviceID(index + 1), typeID: 1, serial: entry.1)])
                meter.id = MeterID(index + 1)
                return meter
            }
        meters[3].retiredOn = try day("1970-01-01")
        catalog = Catalog(
            templates: [
                StoredTemplate(id: 1, name: "water", isRemoved: false, versions: [version], fieldNames: [1: "serial"])
            ], plainCounter: DeviceType(id: 2, counterID: 2), meters: meters)
    }

    /// The flag, or else the meter's id.
    private func identify(_ path: String = "a.jpg", serial: [(String, Double)] = [], labels: [String] = []) throws
        -> String?
    {
        let confidence = serial.first?.1 ?? 0
        let field = FieldReading(
            name: "serial", value: serial.first?.0, confidence: confidence,
            flags: confidence < 0.9 ? [.lowConfidence] : [],
            candidates: serial.map { Candidate(value: $0, confidence: $1, characterConfidences: []) },
            outline: Quad(left: 0, top: 0, right: 1, bottom: 1))
        let facts = RecordFacts(
            origin: .photo,
            photo: ArchivedPhoto(sha256: "", inboxPath: Array(path.utf8), size: 0, fileExtension: "jpg"), receivedAt: 0,
            time: CaptureTime(timestamp: Zone.utc.timestamp(Instant(9 * Seconds.day)), source: .exif), arrivalFlags: [],
            reading: MachineReading(
                versionID: 1, result: PhotoReading(template: "water", flags: [], fields: [field]), labels: labels))
        let identity = try Identity(of: facts, in: catalog) { _ in MeterPast() }
        return identity.flag?.rawValue ?? catalog.register.meter(id: identity.meterID)?.code
    }

    @Test(arguments: [
        ("Flat-1/a.jpg", "flat-1"), ("house/12/2026/a.jpg", "12"), ("flat_1 march.jpg", "flat-1"),
        ("flat-1-hot.jpg", "flat-1-hot"),
        ("12_march.jpg", "12"), ("flat-10.jpg", "unknown-meter"), ("2025/12/a.jpg", "unknown-meter"),
        ("2025-12-12.jpg", "unknown-meter"),
        ("12-03-2026.jpg", "unknown-meter"), ("12.03.2026 08.30.jpg", "unknown-meter"), ("IMG_12.jpg", "unknown-meter"),
        ("12/flat-1.jpg", "meter-conflict"),
        ("old/a.jpg", "meter-conflict"),
    ])
    func thePathNamesTheMeter(path: String, expected: String) throws { #expect(try identify(path) == expected) }

    @Test func serialsThatDifferByOneDigitAreNotConfused() throws {
        #expect(try identify(serial: [("10 035550", 0.99)]) == "flat-1")
        #expect(try identify(serial: [("10-035550", 0.95), ("10-035558", 0.04)]) == "unknown-meter")
        #expect(try identify(serial: [("10-035550", 0.7)]) == "unknown-meter")
        #expect(try identify(serial: [("10-035551", 0.99)]) == "unknown-meter")
        #expect(try identify(serial: [("77-900123", 0.5)]) == "12")
    }

    @Test func evidenceMustAgree() throws {
        #expect(try identify(labels: ["12"]) == "12")
        #expect(try identify("flat-1/a.jpg", labels: ["12", "flat-1"]) == "flat-1")
        #expect(try identify(labels: ["12", "flat-1"]) == "meter-conflict")
        #expect(try identify("flat-1/a.jpg", labels: ["12"]) == "meter-conflict")
        #expect(try identify("flat-1/a.jpg", serial: [("10-035558", 0.99)]) == "meter-conflict")
        #expect(try identify("flat-1/a.jpg", serial: [("99-999999", 0.99)]) == "other-serial")
        #expect(try identify("flat-1/a.jpg", serial: [("99-999999", 0.3)]) == "flat-1")
    }
}

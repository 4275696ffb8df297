import Foundation
import Imaging
import ReadoutCore
import Testing

@testable import Recognition

/// Reading with no template.
struct FindingTests {
    private let recognizer: Recognizer
    private let gas: Photo

    init() throws {
        recognizer = try Recognizer(settings: RecognitionSettings())
        gas = try Photo(samples.appending(path: "untaught/IMG_20260105_083000.jpg"))
    }

    @Test(arguments: [
        ("IMG_20260105_081500", "483.507", Field.Kind.drums, "m³"),
        ("IMG_20260112_082200", "20531.9", .segments, "kWh"),
    ])
    func theReadingComesWithItsKindAndUnit(name: String, value: String, kind: Field.Kind, unit: String) throws {
        let reading = try recognizer.read(.sample(name))
        #expect(reading.values == [value] && reading.fieldFlags.isEmpty && reading.template == nil)
        #expect(reading.found?.counter?.kind == kind && reading.found?.counter?.unit == unit)
    }

    @Test(arguments: [37, 90, 180, 250])
    func anyWayUpGivesTheSameValue(degrees: Int) throws {
        for (photo, value) in [(gas, "7352.418"), (try .sample("IMG_20260105_082200"), "20467.3")] {
            #expect(try recognizer.read(photo.converted("-rotate", "\(degrees)")).values == [value])
        }
    }

    @Test(arguments: [["-gravity", "center", "-background", "gray", "-extent", "400%"], ["-crop", "800x300+110+170"]])
    func farAndNearGiveTheSameValue(change: [String]) throws {
        #expect(try recognizer.read(gas.converted(change)).values == ["7352.418"])
    }

    @Test func aCarryIsSettledByTheDrumsToItsRight() throws {
        let value = try #require(try recognizer.read(.fixture("water-carry")).values.first)
        #expect(["489.999", "490.000"].contains(value))
    }

    @Test(arguments: ["water-covered", "power-blank", "power-eights", "power-error"])
    func whatShowsNoWholeReadingGivesNoneUnflagged(name: String) throws {
        let reading = try recognizer.read(.fixture(name))
        #expect(reading.fields.isEmpty ? reading.flags == [.noReading] : !reading.fieldFlags.isEmpty)
    }

    @Test func aPhotoOfNoMeterGivesNoValue() throws {
        let reading = try recognizer.read(gas.converted("-crop", "1024x330+0+438"))
        #expect(reading.fields.isEmpty && reading.flags == [.noReading])
    }

    @Test(arguments: ["600x768+0+0", "620x768+404+0"])
    func aRowThatRunsOutOfThePhotoIsFlagged(crop: String) throws {
        #expect(try recognizer.read(gas.converted("-crop", crop)).fieldFlags.contains(.cutOff))
    }

    @Test(arguments: ["gas-barcode", "volts-later"], ["100%", "45%"])
    func twoMetersAreFlaggedWhateverTheirSizes(second: String, size: String) throws {
        let path = fixtures.appending(path: "\(second).jpg").path
        let both = try gas.converted("(", path, "-resize", size, ")", "-background", "gray", "+append")
        #expect(try recognizer.read(both).fieldFlags.contains(.severalCounters))
    }

    @Test(arguments: ["water-covered", "volts-changing"])
    func aSecondMeterIsNoticedAndListedDespiteAnIllegibleDigit(second: String) throws {
        let both = try gas.converted(fixtures.appending(path: "\(second).jpg").path, "+append")
        #expect(try recognizer.read(both).fieldFlags.contains(.severalCounters))
        #expect(try recognizer.rows(in: both).count == 2)
    }

    @Test func aSecondMeterIsNoticedWhenOutOfFocus() throws {
        let path = fixtures.appending(path: "gas-barcode.jpg").path
        let both = try gas.converted("(", path, "-blur", "0x9", ")", "+append")
        #expect(try recognizer.read(both).fieldFlags.contains(.severalCounters))
    }

    @Test func theMainReadingIsNeitherAClockNorAnEmptyTariff() throws {
        let reading = try recognizer.read(.fixture("table-one-tariff"))
        #expect(reading.values == ["5217.4"] && reading.fieldFlags == [])
        #expect(try recognizer.read(.fixture("table-two-tariffs")).fieldFlags == [.severalCounters])
    }

    @Test func aRowWithGlareOnADigitMayStillBeTheOneMeant() throws {
        let spots = "ellipse 450,400 34,44 0,360 ellipse 440,512 34,44 0,360"
        let photo = try Photo.fixture("table-two-tariffs").converted("-fill", "white", "-draw", spots)
        #expect(try recognizer.read(photo).fieldFlags.contains(.severalCounters))
    }

    @Test(arguments: ["0", "90", "180"])
    func allRowsAreListedFromTheTopWithTheirLabelsAndUnits(degrees: String) throws {
        let rows = try recognizer.rows(in: Photo.fixture("table-two-tariffs").converted("-rotate", degrees))
        #expect(rows.map(\.reading.value) == ["3046.2", "5217.4", "8263.6"])
        #expect(rows.map(\.label) == ["T1", "T2", "Total"])
        #expect(rows.map(\.unit) == ["kWh", "kWh", "kWh"])
    }

    @Test(arguments: ["0", "90", "180"])
    func aValueIsFoundBesideALongerClock(degrees: String) throws {
        let photo = try Photo.fixture("value-beside-clock").converted("-rotate", degrees)
        #expect(try recognizer.rows(in: photo).map(\.reading.value) == ["48", "14:35"])
        #expect(try recognizer.read(photo).values == ["48"])
    }

    @Test(arguments: [
        ("No. 40718263", "40718263"), ("S/N: 12-3456", "12-3456"), ("Nr.7012345 -", "7012345"), (": 98765.", "98765"),
        ("N12345", "N12345"), ("SN4471902", "SN4471902"), ("W-2604815", "W-2604815"),
    ])
    func aSerialLosesItsLabelButNoLetterOfItsOwn(printed: String, serial: String) {
        #expect(SerialFinder.withoutLabel(printed) == serial)
    }

    @Test func serialsAreFoundInPrintAndInBarcodes() throws {
        func serial(_ photo: Photo) throws -> FoundSerial? {
            try recognizer.read(photo, templates: [], search: .ifNoneFits).found?.serials.first
        }
        #expect(try serial(gas)?.candidates.first?.value.hasSuffix("40718263") == true)
        let coded = try serial(Photo.fixture("gas-barcode").converted("-rotate", "30"))
        #expect(coded?.candidates.first?.value == "40718264" && coded?.isBarcode == true)
        let twice = try Photo.fixture("gas-barcode").converted("(", "+clone", ")", "-append")
        #expect(try serial(twice)?.candidates.first?.value == "40718264")
    }
}

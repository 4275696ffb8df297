import Foundation
import Imaging
import Inference
import ReadoutCore
import Testing

@testable import Reading
@testable import Recognition

struct ReadingTests {
    @Test func samplesReadAsTheyWereRendered() throws {
        let rows = try String(contentsOf: samples.appending(path: "expected.csv"), encoding: .utf8)
            .split(separator: "\n").dropFirst().map { $0.split(separator: ",").map(String.init) }
        for (file, rows) in Dictionary(grouping: rows, by: { $0[0] }) where !file.contains("0126") {
            let reading = try Devices.read(
                Photo(samples.appending(path: "photos/\(file)")), as: ["water", "power", "panel"])
            #expect(reading.template == rows[0][1], "\(file)")
            #expect(reading.values == rows.map { $0[3] }, "\(file)")
            #expect(reading.fieldFlags.isEmpty, "\(file)")
        }
    }

    @Test func aBlurredPhotoIsFlaggedAndSaysWhy() throws {
        let reading = try Devices.read(.sample("IMG_20260126_081500"), as: ["water"])
        #expect(reading.fields.map { $0.flags.contains(.blurred) } == [true, true])
    }

    @Test(arguments: [
        ("water-carry", "water", 489.9996, 0.0007), ("dials-carry", "dials", 1189.9645, 0.0007),
        ("gauge-low", "gauge", 0.7, 0.06), ("gauge-high", "gauge", 8.6, 0.12), ("scale-negative", "scale", -7.694, 0),
    ])
    func hardValuesComeOutRight(photo: String, device: String, truth: Double, tolerance: Double) throws {
        let value = try #require(Devices.read(.fixture(photo), as: [device]).fields.first?.value.flatMap(Double.init))
        #expect(abs(value - truth) <= tolerance)
    }

    @Test(arguments: ["power-blank", "power-eights", "power-error"])
    func aDisplayWithoutANumberGivesNoValue(photo: String) throws {
        let reading = try Devices.read(.fixture(photo), as: ["power"])
        #expect(reading.values == [nil])
        #expect(reading.fieldFlags.contains(.noValue))
    }

    @Test func aCoveredDrumIsNotGuessed() throws {
        let field = try #require(Devices.read(.fixture("water-covered"), as: ["water"]).fields.first)
        #expect(field.value == nil)
        #expect(field.flags.contains(.obscured))
    }

    @Test(arguments: ["774,298 810,358", "750,290 811,366"], [nil, testModels])
    func aNumberWithAStickerOnItsFirstDigitIsFlagged(corners: String, models: String?) throws {
        let photo = try Photo.sample("IMG_20260105_140000").converted(
            "-fill", "gray40", "-draw", "rectangle " + corners)
        let reading = try Devices.read(photo, as: ["panel"], settings: RecognitionSettings(textModels: models))
        #expect(reading.values.dropFirst() == ["1296", "21", "48.2"])
        #expect(reading.fields.first?.flags.contains(.obscured) == true)
    }

    @Test(arguments: [nil, testModels])
    func printKeepsSignsMarksAndAccents(models: String?) throws {
        let settings = RecognitionSettings(language: "ces", textModels: models)
        let reading = try Devices.read(.fixture("settings"), as: ["settings"], settings: settings)
        #expect(reading.values == ["-12.75", "6.35", "12408.50", "1204337", "OI-1050", "Přehřátý čítač"])
    }

    @Test func theTextModelConfirmsADisplaysDigitsButChangesNoValue() throws {
        let template = try Devices.template("power")
        let photo = try Photo.sample("IMG_20260105_082200")
        let outline = try #require(Devices.read(photo, as: ["power"]).fields.first).outline
        let located = LocatedField(
            field: template.fields[0], placement: .region(outline, dials: []),
            view: PhotoView(photo: try PhotoPyramid(photo)))
        let reader = try ModelSet.builtIn().reader(for: .segments)
        let engines = try TextEngines(language: "eng", textModels: testModels)
        let right = try reader.crossCheck(ValueChances(chances: ["20467.3": 0.6]), of: located, engines: engines)
        #expect(right.signs[.confirmed] > Sign.plain && right.certainty == 0.6)
        let wrong = try reader.crossCheck(ValueChances(chances: ["91.5": 0.6]), of: located, engines: engines)
        #expect(wrong.signs[.confirmed] == 0 && wrong.ranked.map(\.value) == ["91.5"])
    }

    @Test func runnersUpAreRankedAndAddUpToAtMostOne() throws {
        let photo = try Photo.sample("IMG_20260105_081500").converted("-gaussian-blur", "0x6")
        let field = try #require(Devices.read(photo, as: ["water"]).fields.first)
        let chances = field.candidates.map(\.confidence)
        #expect(chances.count > 1)
        #expect(chances == chances.sorted(by: >))
        #expect(chances.reduce(0, +) <= 1 + 1e-9)
        #expect(field.candidates.allSatisfy { $0.characterConfidences.count == $0.value.count })
    }

    @Test func aMissingLanguageNamesItsPackage() {
        #expect(throws: Refusal(cause: "unknown-tesseract-language", ["language": "xyz"])) {
            try Recognizer(settings: RecognitionSettings(language: "eng+xyz"))
        }
    }
}

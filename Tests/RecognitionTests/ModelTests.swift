import Foundation
import Imaging
import Platform
import ReadoutCore
import Recognition
import Testing

@testable import Inference

struct ModelTests {
    @Test func eachCardBelongsToItsWeights() throws {
        let models = try ModelSet.builtIn()
        let cards = [
            "drums": models.drums.card, "segments": models.segments.card, "print": models.print.card,
            "pointer": models.pointer.card, "finder": models.finder.card,
            "scales": models.scales.card,
        ]
        for (name, card) in cards {
            let weights = try Data(contentsOf: repository.appending(path: "Sources/Inference/Models/\(name).onnx"))
            #expect(card.id == Model.id(name: name, weights: weights))
        }
    }

    @Test func aReadingNamesItsModelsAndItsReference() throws {
        let models = try ModelSet.builtIn()
        let provenance = try Devices.read(.fixture("dials-carry"), as: ["power", "dials"]).provenance
        #expect(provenance.models == [models.drums.card.id, models.pointer.card.id])
        #expect(try provenance.reference == Devices.reference("dials").bytes.sha256)
    }

    @Test(arguments: [(nil, "tesseract-"), (testModels, "text-")])
    func aSecondReaderIsNamedToo(textModels: String?, prefix: String) throws {
        let settings = RecognitionSettings(language: "ces", textModels: textModels)
        let reading = try Devices.read(.fixture("settings"), as: ["settings"], settings: settings)
        #expect(reading.provenance.models.contains { $0.hasPrefix(prefix) })
    }

    /// Otherwise reading a photo again would count as a change to every record stored without provenance.
    @Test func aStoredReadingEqualsAFreshOne() throws {
        let fresh = try Devices.read(.sample("IMG_20260105_082200"), as: ["power"])
        #expect(try JSONDecoder().decode(PhotoReading.self, from: JSONEncoder().encode(fresh)) == fresh)
    }

    @Test func aConfidenceComesFromTheJudgesWeights() throws {
        let own = try ModelSet.builtIn()
        let json = #"{"curves": {"drums": {"bias": 0, "slope": 0}}, "shifts": {}, "risks": {}}"#
        let models = ModelSet(
            drums: own.drums, segments: own.segments, print: own.print, pointer: own.pointer,
            finder: own.finder,
            scales: own.scales, judge: try JSONDecoder().decode(Judge.self, from: Data(json.utf8)))
        let template = try PreparedTemplate(Devices.template("water"), photos: [Devices.reference("water")])
        let reading = try Recognizer(settings: .init(), models: models)
            .read(.sample("IMG_20260105_081500"), templates: [template])
        #expect(reading.values.first == "483.507")
        #expect(reading.fields.first?.confidence == 0.5)
    }

    /// A sign whose name is misspelt there, or that was added since the last fit, would count for nothing.
    @Test func theJudgeHasAWeightForEachSignAndNoOther() throws {
        struct Weights: Decodable {
            let shifts: [String: Double]
            let risks: [String: Double]
        }
        let file = try Data(contentsOf: repository.appending(path: "Sources/Inference/Models/judge.json"))
        let weights = try JSONDecoder().decode(Weights.self, from: file)
        // An ambiguity is a chance already, and counts in full.
        let weighed = Sign.allCases.filter { $0 != .ambiguous }
        #expect(Set(weights.shifts.keys).union(weights.risks.keys) == Set(weighed.map(\.rawValue)))
    }
}

import Imaging
import Locating
import ReadoutCore
import Testing

@testable import Recognition

/// Where teaching puts a field, which every later photo depends on.
struct ValueFinderTests {
    private func places(of typed: String, in photo: Photo) throws -> [Placement] {
        try ValueFinder(photo, recognizer: Recognizer(settings: .init()), triesAllAngles: false).find(typed)
            .map(\.placement)
    }

    @Test func dialsGoOnFromTheLastDrumAndNeverReplaceIt() throws {
        let photo = try Devices.reference("dials")
        #expect(try places(of: "1187.253", in: photo).map(\.dialCount) == [3])
        #expect(try places(of: "118.253", in: photo) == [])
    }

    @Test func aGaugeWhoseRimIsCutByTheFrameGivesATemplateThatWorks() throws {
        let cut = try Devices.reference("gauge").converted("-crop", "1024x618+0+150", "+repage")
        let placement = try #require(places(of: "2.5", in: cut).first)
        #expect(placement.points.allSatisfy { $0.y >= 0 })

        var template = try Devices.template("gauge")
        template.references[0].placements["pressure"] = placement
        let prepared = try PreparedTemplate(template, photos: [cut])
        let reading = try Recognizer(settings: .init()).read(.fixture("gauge-high"), templates: [prepared])
        #expect(abs(try #require(reading.fields.first?.value.flatMap { Double($0) }) - 8.6) < 0.2)
    }

    @Test(arguments: [(0.0, "black"), (4, "white")])
    func theTiltOfDimDigitsIsFoundWhateverIsPrintedBelow(degrees: Double, captionColour: String) throws {
        let ground = ["-resize", "600x600!", "-fill", "gray40", "-colorize", "100", "-font", "DejaVu-Sans-Bold"]
        let digits = ["-fill", "gray25", "-pointsize", "110", "-annotate", "+150+340", "1111"]
        let casing = ["-fill", "white", "-draw", "rectangle 0,365 600,600"]
        let caption = ["-fill", captionColour, "-pointsize", "60", "-annotate", "+150+440", "LITRES"]
        let photo = try Devices.reference("volts")
            .converted(ground + digits + casing + caption + ["-distort", "SRT", "\(degrees)"])
        let rough = Quad(left: 150, top: 260, right: 456, bottom: 340)
        let ink = try InkBox.find(near: rough, in: PhotoView(photo: PhotoPyramid(photo)))
        let slope = (ink.topRight.y - ink.topLeft.y) / ink.width
        #expect(abs(slope * 180 / .pi - degrees) < 2)
    }
}

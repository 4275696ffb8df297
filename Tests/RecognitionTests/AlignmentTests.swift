import Imaging
import Platform
import Reading
import ReadoutCore
import Seeded
import Testing

@testable import Recognition

struct AlignmentTests {
    @Test(arguments: ["37", "90", "180", "251"])
    func anyRotationReadsTheSame(degrees: String) throws {
        for (photo, device, value) in [
            ("IMG_20260105_081500", "water", "483.507"), ("IMG_20260105_082200", "power", "20467.3"),
        ] {
            let reading = try Devices.read(Photo.sample(photo).converted("-rotate", degrees), as: [device])
            #expect(reading.values.first == value)
        }
    }

    @Test(arguments: Devices.names)
    func anotherDeviceGivesNoUnflaggedValue(device: String) throws {
        // These are drawn in one and the same case.
        let makes = [["power", "scale", "volts", "oven"], ["panel", "settings"]]
        let twins = makes.first { $0.contains(device) } ?? [device]
        let reading = try Devices.read(Devices.reference(device), as: Devices.names.filter { !twins.contains($0) })
        #expect(reading.fields.allSatisfy { !$0.flags.isEmpty })
        #expect(!reading.flags.isEmpty)
    }

    @Test func theRightOneOfManyTemplatesIsChosen() throws {
        let names = Devices.names.filter { $0 != "scale" }
        for (photo, device) in [
            ("dials-carry", "dials"), ("gauge-low", "gauge"), ("settings", "settings"), ("water-carry", "water"),
        ] {
            #expect(try Devices.read(.fixture(photo), as: names).template == device)
        }
    }

    @Test func twoTemplatesOfOneDeviceAreAmbiguous() throws {
        let reading = try Devices.read(.sample("IMG_20260105_082200"), as: ["power", "scale"])
        #expect(reading.fieldFlags.contains(.ambiguousTemplate))
    }

    @Test(arguments: ["water", "power"])
    func aFieldCutByTheFrameIsFlagged(device: String) throws {
        let region = try #require(Devices.template(device).references[0].placements["reading"]).outline
        let edge = Int(region.topLeft.x + 0.8 * region.width)
        let reading = try Devices.read(Devices.reference(device).converted("-crop", "\(edge)x768+0+0"), as: [device])
        #expect(reading.fields.first?.flags.contains(.cutOff) == true)
    }

    @Test func aFurtherReferenceIsUsedWithItsOwnRegions() throws {
        var template = try Devices.template("power")
        let screen = try #require(Devices.template("panel").references[0].placements["total"])
        template.references.insert(Reference(photo: "other.jpg", placements: ["reading": screen]), at: 0)
        let prepared = try PreparedTemplate(template, photos: [Devices.reference("panel"), Devices.reference("power")])
        let reading = try Recognizer(settings: .init()).read(.sample("IMG_20260105_082200"), templates: [prepared])
        #expect(reading.values == ["20467.3"])
        #expect(try reading.provenance.reference == Devices.reference("power").bytes.sha256)
    }

    /// The thinnest that are taken for photos at all.
    @Test(arguments: ["1x1!", "200x2!", "2x200!", "3000x30!", "9x900!"])
    func aSliverOfAPhotoMatchesNothing(size: String) throws {
        let reading = try Devices.read(
            Photo.sample("IMG_20260105_081500").converted("-resize", size), as: Devices.names)
        #expect(reading.template == nil && reading.fields.isEmpty && reading.flags.contains(.noTemplate))
    }

    @Test func aResultDoesNotDependOnEarlierPhotos() throws {
        let templates = [try PreparedTemplate(Devices.template("water"), photos: [Devices.reference("water")])]
        let (recognizer, photo) = (try Recognizer(settings: .init()), try Photo.sample("IMG_20260112_081500"))
        let first = try recognizer.read(photo, templates: templates)
        _ = try recognizer.read(.fixture("water-carry"), templates: templates)
        #expect(try recognizer.read(photo, templates: templates) == first)
    }

    @Test func keptFeaturesAreUsedAndReadTheSame() throws {
        let photo = try Photo.sample("IMG_20260105_081500").converted("-rotate", "37")
        func prepare(_ features: [[UInt8]]) throws -> PreparedTemplate {
            try PreparedTemplate(Devices.template("water"), photos: [Devices.reference("water")], features: features)
        }
        let (fresh, recognizer) = (try prepare([]), try Recognizer(settings: .init()))
        let expected = try recognizer.read(photo, templates: [fresh])
        #expect(try recognizer.read(photo, templates: [prepare(fresh.features)]) == expected)
        #expect(try prepare([[]]).features == [[]])
        #expect(try prepare([[1, 2, 3]]).features == fresh.features)
    }

    @Test(arguments: [("water", "IMG_20260105_081500"), ("panel", "IMG_20260105_140000")])
    func aTemplateThatIsStudiedLateReadsTheSame(device: String, photo: String) throws {
        let readings = try [false, true].map { lazily in
            let template = try PreparedTemplate(
                Devices.template(device), photos: [Devices.reference(device)], lazily: lazily)
            return try Recognizer(settings: .init()).read(.sample(photo), templates: [template])
        }
        #expect(readings[0].template == device && readings[0] == readings[1])
    }

    /// The second place is where four tiles of the largest search meet.
    @Test(arguments: ["SouthEast", "Center"])
    func aSmallDeviceInAWidePhotoIsFound(place: String) throws {
        let photo = try Photo.sample("IMG_20260105_081500")
            .converted("-rotate", "20", "-background", "gray", "-gravity", place, "-extent", "6000x4500")
        #expect(try Devices.read(photo, as: ["water"]).values.first == "483.507")
    }

    @Test func aMappingTakesCornersToCornersAndBack() {
        var dice = Dice(seed: 1)
        for _ in 0..<200 {
            let (from, to) = (quad(&dice), quad(&dice))
            let mapping = Homography(from: from, to: to)
            #expect(mapping(from).farthestCorner(from: to) < 1e-6)
            #expect(mapping.inverse(to).farthestCorner(from: from) < 1e-6)
        }
    }

    private func quad(_ dice: inout Dice) -> Quad {
        Quad(left: 0, top: 0, right: 900, bottom: 400).map {
            $0 + Point(x: dice.roll(-80.0...80), y: dice.roll(-80.0...80))
        }
    }
}

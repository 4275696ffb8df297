import Foundation
import Imaging
import ReadoutCore
import Testing

@testable import Recognition

/// A template whose only reference photo shows the day register, and photos of the night register.
@Suite struct TwinRegisterTests {
    private func night(_ changes: [String], unit: String = "kWh") throws -> FieldReading {
        let register = """
            "kind": "segments", "cumulative": true, "region": [[213, 361], [695, 313], [708, 445], [226, 493]]
            """
        let json = """
            {"name": "tariffs", "photo": "day-1.jpg", "fields": [
              {"name": "code", "kind": "text", "region": [[195, 290], [330, 276], [337, 345], [203, 359]]},
              {"name": "day", "when": {"code": "1.8.1"}, "unit": "kWh", \(register)},
              {"name": "night", "when": {"code": "1.8.2"}, "unit": "\(unit)", \(register)}]}
            """
        let template = try PreparedTemplate(Template(json: Data(json.utf8)), photos: [.fixture("day-1")])
        let photo = try Photo.fixture("night-2").converted(changes)
        return try #require(
            try Recognizer(settings: .init()).read(photo, templates: [template]).fields.first { $0.name == "night" })
    }

    /// Copies an empty part of the display over another.
    private static func covering(_ place: String, with ground: String) -> [String] {
        ["(", "+clone", "-crop", ground, "+repage", ")", "-geometry", place, "-composite"]
    }

    private static let megawattHours =
        covering("+765+382", with: "116x54+760+322")
        + ["-font", "DejaVu-Sans", "-pointsize", "44", "-fill", "#1c2822", "-annotate", "+766+426", "MWh"]

    @Test func aGoodPhotoPasses() throws {
        let read = try night([])
        #expect(read.value == "1870.6" && read.flags == [])
    }

    @Test func anotherUnitIsFlagged() throws {
        #expect(try night(Self.megawattHours).flags.contains(.otherUnit))
    }

    @Test func aLostPointIsFlagged() throws {
        #expect(try night(Self.covering("+607+429", with: "20x22+720+440")).flags != [])
    }

    @Test func aRegisterWithAUnitOfItsOwnIsNoTwin() throws {
        let read = try night(Self.megawattHours, unit: "MWh")
        #expect(read.value == "1870.6" && read.flags == [])
    }
}

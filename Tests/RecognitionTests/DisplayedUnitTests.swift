import Imaging
import ReadoutCore
import Testing

@testable import Recognition

/// A backlit meter that cycles through its values, and lights some letters of "kVAWh" for each.
struct DisplayedUnitTests {
    /// The sample with its own unit painted over, and these letters at their left edges, right after the digits.
    private func meter(showing letters: [Int: String], shade: String = "gray15") throws -> Photo {
        let words = letters.flatMap { ["-draw", "text \($0.key),285 '\($0.value)'"] }
        let blank = ["-fill", "rgb(160,160,148)", "-draw", "polygon 700,290 792,287 794,368 700,372"]
        let print = ["-font", "DejaVu-Sans", "-pointsize", "38", "-fill", shade]
        let backlight = ["-channel", "RB", "-evaluate", "multiply", "0.1", "+channel", "-evaluate", "multiply", "1.3"]
        return try Devices.reference("power").converted(blank + print + words + backlight)
    }

    private func flags(of photo: Photo, taughtOn reference: Photo, unit: String?) throws -> [Flag] {
        var template = try Devices.template("power")
        template.fields[0].unit = unit
        let prepared = try PreparedTemplate(template, photos: [reference])
        let field = try #require(Recognizer(settings: .init()).read(photo, templates: [prepared]).fields.first)
        #expect(field.value == "20418.6")
        return field.flags
    }

    private static let energy = [676: "k", 698: "W", 762: "h"]
    private static let power = [676: "k", 698: "W"]

    @Test(arguments: [power, [:], [698: "V"], [730: "A"], [676: "k", 698: "V", 730: "A", 762: "h"]])
    func otherLettersOfTheUnitAreFlagged(letters: [Int: String]) throws {
        let found = try flags(of: meter(showing: letters), taughtOn: meter(showing: Self.energy), unit: "kWh")
        #expect(found == [.otherUnit])
    }

    @Test func aFurtherLetterIsFlagged() throws {
        let found = try flags(of: meter(showing: Self.energy), taughtOn: meter(showing: Self.power), unit: "kW")
        #expect(found == [.otherUnit])
    }

    @Test func lettersThatAreOffButShowFaintlyAreFlagged() throws {
        let faint = try meter(showing: Self.energy, shade: "rgb(148,148,137)")
        #expect(try flags(of: faint, taughtOn: meter(showing: Self.energy), unit: "kWh") == [.otherUnit])
    }

    @Test(arguments: [("kWh", []), ("kVA", [.otherUnit])] as [(String, [Flag])])
    func aCountersUnitMayHaveBeenTooBlurredToTeach(unit: String, expected: [Flag]) throws {
        let blank = ["-fill", "rgb(160,160,148)", "-draw", "polygon 700,290 792,287 794,368 700,372"]
        let print = ["-font", "DejaVu-Sans-Bold", "-pointsize", "30", "-fill", "gray5", "-annotate", "+702+335"]
        let blur = ["-region", "92x50+698+300", "-blur", "0x4.5", "+region"]
        let blurred = try Devices.reference("power").converted(blank + print + ["kWh"] + blur)
        let sharp = try Devices.reference("power").converted(blank + print + [unit])
        #expect(try flags(of: sharp, taughtOn: blurred, unit: nil) == expected)
    }

    @Test(arguments: [["-blur", "0x4"], ["-rotate", "20"], ["-resize", "40%"], ["-evaluate", "multiply", "0.4"]])
    func theSameUnitOnAWorsePhotoIsNotFlagged(change: [String]) throws {
        let reference = try meter(showing: Self.energy)
        #expect(try flags(of: reference.converted(change), taughtOn: reference, unit: "kWh") == [])
    }
}

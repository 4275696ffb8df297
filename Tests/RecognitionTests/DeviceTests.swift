import Imaging
import ReadoutCore
import Seeded
import Testing

@testable import Recognition

/// Photos that look like a good one, and are not.
@Suite struct DeviceTests {
    private func field(_ photo: Photo, as name: String) throws -> FieldReading {
        try #require(try Devices.read(photo, as: [name]).fields.first)
    }

    private func untaught(_ photo: Photo) throws -> FieldReading {
        try #require(try Recognizer(settings: .init()).read(photo).fields.first)
    }

    @Test(arguments: [
        ("volts-later", "volts", "11.08"), ("volts-milli", "volts", "0.3840"), ("oven-later", "oven", "207.4"),
        ("clock-later", "clock", "30996"),
    ])
    func aGoodPhotoIsReadInTheFieldsOwnUnit(photo: String, template: String, value: String) throws {
        let read = try field(.fixture(photo), as: template)
        #expect(read.value == value && read.flags == [])
    }

    @Test(arguments: [
        ("volts-hertz", "volts", Flag.otherUnit), ("panel-thousands", "panel", .otherUnit),
        ("panel-other-page", "panel", .otherLabel), ("oven-dark-middle", "oven", .obscured),
        ("oven-dark-end", "oven", .obscured), ("gauge-other-range", "gauge", .doubtfulScale),
    ])
    func otherWordsAndDarkDigitsAreFlagged(photo: String, template: String, flag: Flag) throws {
        #expect(try field(.fixture(photo), as: template).flags.contains(flag))
    }

    @Test(arguments: ["m³", nil])
    func aUnitThatWasBlurredOnTheReferenceIsNotTakenForMillions(unit: String?) throws {
        let blurred = try Devices.reference("water").converted("-region", "70x70+750+305", "-blur", "0x9", "+region")
        let sharp = try blurred.converted("-font", "DejaVu-Sans", "-pointsize", "32", "-annotate", "+768+358", "M")
        var template = try Devices.template("water")
        template.fields[0].unit = unit
        let prepared = try PreparedTemplate(template, photos: [blurred])
        let reading = try Recognizer(settings: .init()).read(sharp, templates: [prepared])
        #expect(reading.values.first == "482.116" && reading.fieldFlags == [])
    }

    @Test(arguments: [(0, []), (nil, [.lowConfidence])] as [(Int?, Set<Flag>)])
    func aMarkInACountIsTakenForThousands(decimals: Int?, flags: Set<Flag>) throws {
        var template = try Devices.template("panel")
        template.fields[0].decimals = decimals
        let prepared = try PreparedTemplate(template, photos: [Devices.reference("panel")])
        let reading = try Recognizer(settings: .init()).read(.fixture("panel-thousands-mark"), templates: [prepared])
        #expect(reading.values.first == "1317")
        #expect(reading.fieldFlags == flags)
    }

    @Test func aFieldMayIgnoreItsLabels() throws {
        var template = try Devices.template("volts")
        template.fields[0].ignoresLabels = true
        let prepared = try PreparedTemplate(template, photos: [Devices.reference("volts")])
        let reading = try Recognizer(settings: .init()).read(.fixture("volts-hertz"), templates: [prepared])
        #expect(reading.values == ["49.97"] && reading.fieldFlags == [])
    }

    @Test(arguments: [("volts-changing", "volts", ["7.249", "7.250"]), ("water-hand", "water", ["483.807"])])
    func damagedDigitsAreReadRightOrFlagged(photo: String, template: String, values: [String]) throws {
        for read in [try field(.fixture(photo), as: template), try untaught(.fixture(photo))] {
            #expect(!read.flags.isEmpty || values.contains(read.value ?? ""), "\(read.value ?? "")")
        }
    }

    /// The cells of the 2, the 0 and the 4 in 20418.6. Any two of these digits together make an 8.
    private static let cells = ["+160+250", "+247+247", "+335+244"]

    private func power(turning cell: Int, into other: Int) throws -> Photo {
        let copy = ["(", "+clone", "-crop", "80x128" + Self.cells[other], "+repage", ")"]
        let blend = ["-geometry", Self.cells[cell], "-compose", "blend", "-define", "compose:args=50", "-composite"]
        return try Devices.reference("power").converted(copy + blend)
    }

    @Test(arguments: [(0, 1), (0, 2), (1, 0), (2, 0)])
    func aDigitThatIsHalfTurnedIntoAnotherIsNotReadAsAnEight(cell: Int, other: Int) throws {
        let photo = try power(turning: cell, into: other)
        #expect(try field(photo, as: "power").flags.contains(.obscured))
        #expect(try untaught(photo).flags.contains(.obscured))
    }

    /// With this much contrast, a half-lit segment is nearly as dark as a lit one.
    private static let deepShadow = ["-gamma", "0.5"]

    @Test(arguments: [(0, 1), (1, 0), (1, 2), (2, 1)])
    func aHalfLitSegmentIsSeenInDeepShadow(cell: Int, other: Int) throws {
        let photo = try power(turning: cell, into: other).converted(Self.deepShadow)
        for read in [try field(photo, as: "power"), try untaught(photo)] { #expect(read.flags != []) }
    }

    @Test func aTrueEightPassesInDeepShadow() throws {
        let photo = try Devices.reference("power").converted(Self.deepShadow)
        for read in [try field(photo, as: "power"), try untaught(photo)] {
            #expect(read.value == "20418.6" && read.flags == [])
        }
    }

    @Test func aDarkDigitIsFlaggedWithNoTemplate() throws {
        #expect(try untaught(.fixture("oven-dark-middle")).flags != [])
    }

    @Test(arguments: [
        ("IMG_20260112_081500", "water", "485.962"), ("IMG_20260112_082200", "power", "20531.9"),
        ("IMG_20260105_140000", "panel", "1317"),
    ])
    func aMirrorImageIsReadRightOrFlagged(photo: String, template: String, value: String) throws {
        let mirrored = try Photo.sample(photo).converted("-flop")
        for reading in [try Devices.read(mirrored, as: [template]), try Recognizer(settings: .init()).read(mirrored)] {
            let isFlagged = !reading.flags.isEmpty || !reading.fieldFlags.isEmpty
            #expect(isFlagged || reading.values.first == value, "\(reading.values)")
        }
    }

    @Test(arguments: [("gauge-low", 0.7, "100%"), ("gauge-high", 8.6, "70%x100%"), ("gauge-set-pointer", 3.1, "100%")])
    func aGaugeIsReadWithAndWithoutATemplate(name: String, pressure: Double, view: String) throws {
        let photo = try Photo.fixture(name).converted("-resize", view)
        for read in [try field(photo, as: "gauge"), try untaught(photo)] {
            #expect(abs(try #require(read.value.flatMap { Double($0) }) - pressure) < 0.2)
            #expect(read.flags == [])
        }
    }

    private func gauge(captioned caption: String) throws -> Photo {
        try Devices.reference("gauge").converted(
            "-font", "DejaVu-Sans", "-pointsize", "34", "-fill", "#202024", "-annotate", "+470+510", caption)
    }

    @Test(
        arguments: [("WS-4", "bar", []), ("psi", nil, [.doubtfulScale, .lowConfidence])]
            as [(String, String?, Set<Flag>)])
    func aGaugesUnitIsReadUnlessItHasTwo(caption: String, unit: String?, flags: Set<Flag>) throws {
        let reading = try Recognizer(settings: .init()).read(gauge(captioned: caption))
        #expect(reading.values == ["2.5"] && reading.found?.counter?.unit == unit)
        #expect(reading.fieldFlags == flags)
    }

    @Test(arguments: ["45", "90", "180", "250"])
    func aGaugeThatIsScrewedInAskewIsReadWithItsFactor(degrees: String) throws {
        let turning = ["-background", "gray", "-rotate", degrees]
        let plain = try untaught(.fixture("gauge-high").converted(turning))
        #expect(abs(try #require(plain.value.flatMap { Double($0) }) - 8.6) < 0.2 && plain.flags == [])
        let multiplied = try untaught(gauge(captioned: "×1000").converted(turning))
        #expect(abs(try #require(multiplied.value.flatMap { Double($0) }) - 2500) < 200)
    }

    @Test func aFactorOnAGaugeIsAppliedAndFlagged() throws {
        let read = try untaught(gauge(captioned: "×1000"))
        #expect(abs(try #require(read.value.flatMap { Double($0) }) - 2500) < 200)
        #expect(read.flags == [.doubtfulScale])
    }

    @Test(arguments: [("2500", 10_000.0, "bar"), ("2.5", 10, nil)] as [(String, Double, String?)])
    func aGaugeIsTaughtWithItsFactorOrWithout(typed: String, lastMark: Double, unit: String?) throws {
        let finder = try ValueFinder(gauge(captioned: "×1000"), recognizer: Recognizer(settings: .init()))
        let found = try #require(finder.find(typed).first)
        guard case .gauge(_, let marks) = found.placement else { throw Mishap("it is no gauge") }
        #expect(marks.last?.value == lastMark && found.field.unit == unit)
    }

    @Test func ofTwoScalesTheOuterIsReadAlthoughItIsWrittenAlongTheRim() throws {
        let read = try untaught(.fixture("gauge-two-scales"))
        #expect(abs(try #require(read.value.flatMap { Double($0) }) - 34) < 2)
        #expect(read.flags.contains(.doubtfulScale))
    }

    @Test(arguments: [("34", 100.0), ("235", 700)])
    func theTypedValueChoosesBetweenTwoScales(typed: String, lastMark: Double) throws {
        let finder = try ValueFinder(.fixture("gauge-two-scales"), recognizer: Recognizer(settings: .init()))
        let found = try #require(finder.find(typed).first)
        guard case .gauge(_, let marks) = found.placement else { throw Mishap("it is no gauge") }
        #expect(marks.last?.value == lastMark)
    }

    @Test func aGaugeSeenFromFarToTheSideIsFlagged() throws {
        let read = try field(Photo.fixture("gauge-high").converted("-resize", "66%x100%"), as: "gauge")
        #expect(read.value != nil && read.flags.contains(.weakAlignment))
    }

    @Test func aNeedlesLongTailIsNotReadForItsCoveredTip() throws {
        let photo = try Photo.fixture("gauge-high")
            .converted("-stroke", "#202024", "-strokewidth", "14", "-draw", "line 455,376 300,349")
        #expect(try field(photo, as: "gauge").flags == [])
        let covered = try photo.converted("-fill", "#d8d8d4", "-draw", "rectangle 485,320 690,450")
        #expect(try field(covered, as: "gauge").flags.contains(.obscured))
    }

    @Test func aGaugeWhoseNumbersCannotBeReadIsFlagged() throws {
        #expect(try untaught(Photo.fixture("gauge-low").converted("-blur", "0x11")).flags.contains(.doubtfulScale))
    }

    @Test func anotherMakeWithTheSameCounterAndTypefaceMatchesNoTemplate() throws {
        let gas = try Photo(samples.appending(path: "untaught/IMG_20260105_083000.jpg"))
        #expect(try Devices.read(gas, as: ["water"]).template == nil)
    }

    @Test func oneDialOfACounterIsNoGauge() throws {
        let placement = try Devices.template("clock").references[0].placements.values.first
        guard case .dials(let dials) = placement, let dial = dials.first else { throw Mishap("it has no dials") }
        let radius = (dial.zero - dial.center).length * 1.4
        let crop = "\(Int(2 * radius))x\(Int(2 * radius))+\(Int(dial.center.x - radius))+\(Int(dial.center.y - radius))"
        let reading = try Recognizer(settings: .init()).read(Devices.reference("clock").converted("-crop", crop))
        #expect(reading.fields.allSatisfy { !$0.flags.isEmpty })
    }

    @Test func dialsAloneAreReadWithNoTemplateButTheirPointIsLeftOpen() throws {
        let read = try untaught(.fixture("clock-later"))
        #expect(read.value == "30996" && read.flags == [.doubtfulPoint])
    }
}

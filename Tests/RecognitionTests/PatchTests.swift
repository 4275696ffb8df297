import Foundation
import Imaging
import Inference
import ReadoutCore
import Testing

@testable import Reading
@testable import Recognition

/// Patches in the colour of what they lie on.
struct PatchTests {
    private static let devices = [
        ("IMG_20260105_140000", "panel", "1317"), ("IMG_20260112_082200", "power", "20531.9"),
    ]

    /// With the colour at one spot painted over a box, as a camera's privacy mask is.
    private func masked(_ photo: Photo, over box: Quad, like spot: Point) throws -> Photo {
        try photo.converted(
            "(", "+clone", "-crop", "1x1+\(Int(spot.x))+\(Int(spot.y))", "+repage",
            "-scale", "\(Int(box.width))x\(Int(box.height))!", ")",
            "-geometry", "+\(Int(box.topLeft.x))+\(Int(box.topLeft.y))", "-composite", "-quality", "95")
    }

    @Test(arguments: devices, 0..<6)
    func aMaskAnywhereOnAValueLeavesItRightOrFlagged(device: (String, String, String), step: Int) throws {
        let (photo, template, value) = (try Photo.sample(device.0), device.1, device.2)
        let outline = try #require(Devices.read(photo, as: [template]).fields.first).outline
        let width = 0.6 / outline.aspect
        let left = (1 - width) * Double(step) / 5
        let box = Quad(around: outline.part(left: left, top: 0, right: left + width, bottom: 1).corners)
        let ground = outline.part(left: left, top: 0, right: left + width, bottom: 0.1).center
        let field = try #require(Devices.read(masked(photo, over: box, like: ground), as: [template]).fields.first)
        #expect(field.value == value || !field.flags.isEmpty, "\(field.value ?? "")")
    }

    @Test func aMaskThatHidesExactlyTheFirstDigitIsSeen() throws {
        let digit = Quad(left: 774, top: 298, right: 810, bottom: 358)
        let photo = try masked(.sample("IMG_20260105_140000"), over: digit, like: Point(x: 765, y: 328))
        let reading = try Devices.read(photo, as: ["panel"])
        #expect(reading.values.dropFirst() == ["1296", "21", "48.2"])
        #expect(reading.fields.first?.flags.contains(.obscured) == true)
    }

    @Test(arguments: devices, [["-quality", "15"], ["-median", "5"], ["-evaluate", "multiply", "1.5"]])
    func aGroundThatIsSmoothAllOverHidesNothing(device: (String, String, String), smoothing: [String]) throws {
        let reading = try Devices.read(Photo.sample(device.0).converted(smoothing), as: [device.1])
        #expect(reading.values.first == device.2)
    }

    @Test func aMaskIsSeenOnABacklitGroundWithHardlyAnyGrain() throws {
        let green = ["-resize", "400x64!", "-fill", "rgb(0,170,16)", "-colorize", "100"]
        let grain = ["-seed", "1", "-channel", "G", "-attenuate", "0.025", "+noise", "Gaussian", "+channel"]
        let stroke = ["-fill", "rgb(0,70,8)", "-draw", "rectangle 200,20 206,44", "-quality", "100"]
        let plain = try Photo.sample("IMG_20260105_140000").converted(green + grain + stroke)
        let covered = try plain.converted(
            "-fill", "rgb(0,170,16)", "-draw", "rectangle 150,0 195,64", "-quality", "100")
        let band = Quad(left: 0, top: 0, right: 400, bottom: 64)
        #expect(try !FlatPatch.isFound(in: band, of: PhotoView(photo: PhotoPyramid(plain))))
        #expect(try FlatPatch.isFound(in: band, of: PhotoView(photo: PhotoPyramid(covered))))
    }

    @Test func aNumberWithLeadingZerosIsNeverShorterThanTheReferences() throws {
        let (photo, reader) = (try Photo.fixture("day-1"), try ModelSet.builtIn().reader(for: .segments))
        let view = PhotoView(photo: try PhotoPyramid(photo))
        let field = Field(name: "day", kind: .segments)
        let outline = try #require(Recognizer(settings: .init()).read(photo).fields.first).outline
        var located = LocatedField(field: field, placement: .region(outline, dials: []), view: view)
        located.appearance = try reader.appearance(of: located)
        #expect(try reader.read(located).isPlain)
        let (spacing, pitch) = (located.appearance.spacing, try #require(located.appearance.spacing.pitch))
        let last = try #require(spacing.last)
        located.appearance.spacing = DigitSpacing(
            (0...spacing.count).reversed().map { ("0", last - Double($0) * pitch) })
        #expect(try reader.read(located).signs[.emptyCell] == 1)
    }
}

import Foundation
import Imaging
import ReadoutCore
import Testing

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
        #expect(reading.values == [nil, "1296", "21", "48.2"])
        #expect(reading.fields.first?.flags.contains(.obscured) == true)
    }

    @Test(arguments: devices, [["-quality", "15"], ["-median", "5"], ["-evaluate", "multiply", "1.5"]])
    func aGroundThatIsSmoothAllOverHidesNothing(device: (String, String, String), smoothing: [String]) throws {
        let reading = try Devices.read(Photo.sample(device.0).converted(smoothing), as: [device.1])
        #expect(reading.values.first == device.2)
    }
}

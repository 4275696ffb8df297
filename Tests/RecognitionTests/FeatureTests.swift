import Glibc
import Imaging
import ReadoutCore
import Seeded
import Testing

struct FeatureTests {
    private func features(of image: Raster) throws -> Features {
        Features(try Features.spots(in: image, limit: 600, mapping: Homography(scale: 1)))
    }

    @Test(arguments: 1...6)
    func spotsAreFoundAgainAtAnotherSizeAndAngle(seed: Int) throws {
        var dice = Dice(seed: seed)
        let image = try PhotoPyramid(Devices.reference("water")).overview(side: 400)
        let (angle, scale) = (dice.roll(0...2 * Double.pi), dice.roll(0.6...1.5))
        let (along, across, middle) = (scale * cos(angle), scale * sin(angle), image.bounds.center)
        let truth = Homography(scale: 1, shift: middle * -1)
            .then(Homography([along, -across, middle.x, across, along, middle.y, 0, 0, 1]))
        let turned = try image.warped(by: truth.inverse, width: image.width, height: image.height)

        let matches = try features(of: image).matches(in: features(of: turned))
        let right = matches.count { (truth($0.from) - $0.to).length < 2 }
        #expect(right >= 50 && right * 2 > matches.count, "\(right) of \(matches.count)")
    }

    @Test func mirroredSpotsAreThoseOfTheMirrorImage() throws {
        let photo = try PhotoPyramid(Devices.reference("water"))
        let (image, mirrorImage) = (
            try photo.overview(side: 400), try PhotoPyramid(mirroring: photo).overview(side: 400)
        )
        let spots = try Features.spots(in: image, limit: 600, mapping: Homography(scale: 1))
        let mirrored = Features(spots.map { $0.mirrored(at: image.bounds.center.x) })
        let matches = try mirrored.matches(in: features(of: mirrorImage))
        // A place with two main directions has two spots, but only one match.
        #expect(matches.count { $0.from.distance(to: $0.to) < 2 } * 4 > Set(spots.map(\.point)).count * 3)
    }

    @Test(arguments: [(1, 1), (13, 13), (14, 900), (64, 64)])
    func aBlankOrTinyImageHasNone(width: Int, height: Int) throws {
        let blank = Raster(
            width: width, height: height, channels: 1, pixels: Array(repeating: 90, count: width * height))
        #expect(try features(of: blank).bytes.isEmpty)
    }
}

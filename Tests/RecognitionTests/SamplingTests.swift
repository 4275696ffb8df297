import Foundation
import ReadoutCore
import Seeded
import Testing

@testable import Imaging

struct SamplingTests {
    /// The level at a point, worked out the plain way.
    private func level(of image: Raster, at point: Point, channel: Int) -> Double {
        let x = min(max(0, point.x - 0.5), Double(image.width - 1))
        let y = min(max(0, point.y - 0.5), Double(image.height - 1))
        var sum = 0.0
        for (row, down) in [(y.rounded(.down), 1 - (y - y.rounded(.down))), (y.rounded(.up), y - y.rounded(.down))] {
            let across = x - x.rounded(.down)
            for (column, share) in [(x.rounded(.down), 1 - across), (x.rounded(.up), across)] {
                let index = (Int(row) * image.width + Int(column)) * image.channels + channel
                sum += Double(image.pixels[index]) * share * down
            }
        }
        return sum
    }

    @Test(arguments: [1, 3], [(1, 1), (1, 9), (2, 2), (70, 45)])
    func aWarpBlendsNeighboursAndRepeatsTheBorder(channels: Int, size: (width: Int, height: Int)) throws {
        var dice = Dice(seed: size.width)
        let pixels = (0..<size.width * size.height * channels).map { _ in UInt8(dice.roll(0...255)) }
        let image = Raster(width: size.width, height: size.height, channels: channels, pixels: pixels)
        let seen = Quad(left: -9, top: -9, right: 80, bottom: 55).map {
            $0 + Point(x: dice.roll(-8.0...8), y: dice.roll(-8.0...8))
        }
        let mapping = Homography(from: Quad(left: 0, top: 0, right: 75, bottom: 20), to: seen)
        let warped = try image.warped(by: mapping, width: 75, height: 20)
        let errors = warped.pixels.enumerated().map { index, own -> Double in
            let (column, row) = (index / channels % 75, index / channels / 75)
            let point = mapping(Point(x: Double(column) + 0.5, y: Double(row) + 0.5))
            return abs(Double(own) - level(of: image, at: point, channel: index % channels))
        }
        #expect(try #require(errors.max()) < 1.6)
    }

    @Test(arguments: [Double.nan, .infinity, 0, 1e30])
    func aSenselessMappingStaysInsideTheImage(entry: Double) throws {
        let image = Raster(width: 8, height: 8, channels: 3, pixels: Array(repeating: 77, count: 192))
        let warped = try image.warped(by: Homography(Array(repeating: entry, count: 9)), width: 40, height: 3)
        #expect(Set(warped.pixels) == [77])
    }

    /// The finer sizes are decoded in grey and never turned, so they take another way than `raster` does.
    @Test(arguments: [
        "TopLeft", "TopRight", "BottomRight", "BottomLeft", "LeftTop", "RightTop", "RightBottom", "LeftBottom",
    ])
    func aCloseCropOfALargePhotoIsUprightAndInColour(orientation: String) throws {
        let photo = try Photo.sample("IMG_20260105_081500").converted("-resize", "2001x1503!", "-orient", orientation)
        let place = Homography(scale: 1, shift: Point(x: 600, y: 500))
        let expected = try photo.raster(reduction: 1).warped(by: place, width: 700, height: 500)
        let crop = try PhotoPyramid(photo).sample(place, width: 700, height: 500)
        let errors = zip(crop.pixels, expected.pixels).map { abs(Int($0) - Int($1)) }
        #expect(errors.reduce(0, +) < errors.count)
    }

    @Test func gradientsAreFoundBetweenPixelsAndNotBeyondThem() throws {
        let ramp = (UInt8(0)..<20).flatMap { row in (UInt8(0)..<20).map { column -> UInt8 in 3 * column + 5 * row } }
        let field = try GradientField(Raster(width: 20, height: 20, channels: 1, pixels: ramp), sigma: 0.8)
        let found = field.at([[9.3, 11.8], [-1, 5], [5, 19.6], [.nan, 5]])
        #expect(abs(found[0].x - 3) < 0.01 && abs(found[0].y - 5) < 0.01)
        #expect(found[1...] == [.zero, .zero, .zero])
    }

    @Test func aSqueezeIsTheSameAtAnyAngleAndInAMirror() {
        var dice = Dice(seed: 4)
        func turn(_ angle: Double) -> Homography {
            Homography([cos(angle), -sin(angle), 0, sin(angle), cos(angle), 0, 0, 0, 1])
        }
        for _ in 0..<50 {
            let ratio = dice.roll(1.0...3)
            let squeeze = Homography(scaleX: dice.pick([-2, 2]), scaleY: 2 * ratio)
            let mapping = turn(dice.roll(0.0...7)).then(squeeze).then(turn(dice.roll(0.0...7)))
            #expect(abs(mapping.squeeze(at: Point(x: 30, y: 40), over: 10) - ratio) < 1e-6)
        }
    }
}

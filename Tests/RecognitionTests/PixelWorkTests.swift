import Inference
import ReadoutCore
import Seeded
import Testing

@testable import Imaging

struct PixelWorkTests {
    /// The sizes are below, at and across the edges of the tiles in which an image is turned.
    @Test(arguments: 1...8, [(1, 1), (128, 256), (301, 131), (2, 400)])
    func everyPixelGoesWhereExifSays(number: Int, size: (width: Int, height: Int)) throws {
        var dice = Dice(seed: 7)
        let pixels = (0..<size.width * size.height * 3).map { _ in UInt8(dice.roll(0...255)) }
        let upright = try Orientation(exif: number)
            .upright(Raster(width: size.width, height: size.height, channels: 3, pixels: pixels))
        let swapsSides = number >= 5
        try #require(upright.width == (swapsSides ? size.height : size.width))
        let expected = (0..<upright.width * upright.height).flatMap { index in
            let (x, y) = (index % upright.width, index / upright.width)
            var (column, row) = swapsSides ? (y, x) : (x, y)
            if [2, 3, 7, 8].contains(number) { column = size.width - 1 - column }
            if [3, 4, 6, 7].contains(number) { row = size.height - 1 - row }
            let start = (row * size.width + column) * 3
            return pixels[start..<start + 3]
        }
        let isSame = upright.pixels == expected
        #expect(isSame)
    }

    /// The shadow is so deep that the ink at one end is lighter than the paper at the other.
    @Test(arguments: [false, true], [16, 400])
    func aShadowedLineBecomesBlackOnWhite(isLightOnDark: Bool, width: Int) throws {
        let height = 64
        func isInk(_ x: Int, _ y: Int) -> Bool { (5..<11).contains(x % 30) && (12..<52).contains(y) }
        let pixels = (0..<width * height).map { index in
            let (x, y) = (index % width, index / width)
            let level = 230 - x * 150 / 400 - (isInk(x, y) ? 60 : 0)
            return UInt8(isLightOnDark ? 255 - level : level)
        }
        let line = try Raster(width: width, height: height, channels: 1, pixels: pixels).binarizedLine()
        #expect(Set(line.pixels) == [0, 255])
        for x in stride(from: 8, to: width, by: 15) {
            #expect(line.pixels[32 * width + x] == (isInk(x, 32) ? 0 : 255), "column \(x)")
            #expect(line.pixels[3 * width + x] == 255, "column \(x)")
        }
    }

    @Test func tesseractReadsALineThatIsHalfInShadow() throws {
        let photo = try Photo.sample("IMG_20260105_140000")
        let field = try #require(Devices.read(photo, as: ["panel"]).fields.first { $0.value == "1296" })
        let box = Quad(around: field.outline.corners)
        let edge = box.topLeft.x + 0.7 * box.width
        let shadowed = try photo.converted("-fill", "rgba(0,0,0,0.6)", "-draw", "rectangle 0,0 \(edge),5000")
        let view = PhotoView(photo: try PhotoPyramid(shadowed))
        let engines = try TextEngines(language: "eng", textModels: nil)
        #expect(try engines.tesseract(field.outline, in: view).text == "1296")
    }
}

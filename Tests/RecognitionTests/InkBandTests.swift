import Imaging
import ReadoutCore
import Testing

@testable import Reading

struct InkBandTests {
    private let band = Quad(left: 0, top: 0, right: 600, bottom: 40)

    /// What is kept of a grainy box with these marks, each a colour and a rectangle as ImageMagick takes them.
    private func kept(_ marks: [(colour: String, corners: String)]) throws -> ClosedRange<Double> {
        let box = ["-resize", "600x40!", "-fill", "gray90", "-colorize", "100", "-seed", "1"]
        let grain = ["-attenuate", "0.3", "+noise", "Gaussian"]
        let drawing = marks.flatMap { ["-fill", $0.colour, "-draw", "rectangle \($0.corners)"] }
        let photo = try Photo.sample("IMG_20260105_140000").converted(box + grain + drawing)
        let inked = try InkBand.withoutEmptyEnds(band, in: PhotoView(photo: try PhotoPyramid(photo)))
        return inked.topLeft.x...inked.topLeft.x + inked.width
    }

    @Test func emptyEndsGoButRoomForAHiddenCharacterStays() throws {
        let range = try kept([("black", "280,7 284,33"), ("black", "320,7 324,33")])
        #expect((225...245).contains(range.lowerBound) && (360...380).contains(range.upperBound))
    }

    @Test func aPaleMinusFarFromItsDigitsStays() throws {
        #expect(try kept([("gray55", "60,19 74,21"), ("black", "500,7 504,33")]).lowerBound < 60)
    }
}

import Imaging
import ReadoutCore
import Testing

@testable import Reading

/// Finding the label beside a field.
struct WordTests {
    /// A light label on a screen, from about 150 to 250, with further marks as ImageMagick takes them.
    private func words(beside marks: [String], outside values: [Quad] = []) throws -> [Quad] {
        let screen = ["-resize", "384x38!", "-fill", "gray50", "-colorize", "100"]
        let label = [
            "-font", "DejaVu-Sans-Bold", "-pointsize", "16", "-fill", "gray80", "-annotate", "+150+25", "GOOD PARTS",
        ]
        let photo = try Photo.sample("IMG_20260105_140000").converted(screen + label + marks)
        let patch = Patch(image: try PhotoPyramid(photo).overview(side: 384, inGrey: false))
        return try patch.words(noHigherThan: 34, outside: values).filter { $0.aspect > 1.5 }
    }

    private func isLabel(_ box: Quad) -> Bool { abs(box.topLeft.x - 150) < 5 && (95...125).contains(box.width) }

    @Test func theDarkSideOfABoxDoesNotHideALightLabel() throws {
        let found = try words(beside: ["-fill", "black", "-draw", "rectangle 350,0 355,38 rectangle 20,0 25,38"])
        #expect(found.map(isLabel) == [true])
    }

    @Test func theDarkDigitsOfAnotherFieldDoNotHideALightLabel() throws {
        let value = ["-fill", "black", "-pointsize", "24", "-annotate", "+20+28", "88888"]
        let found = try words(beside: value, outside: [Quad(left: 10, top: 2, right: 120, bottom: 36)])
        #expect(found.map(isLabel) == [true])
    }
}

import Imaging
import Inference
import Reading
import ReadoutCore
import Testing

struct RangeSignTests {
    @Test(arguments: [("999", "999"), (">999", nil), ("> 999", nil), ("<0.5", nil)])
    func aNumberBeyondAnInstrumentsRangeIsNoValue(text: String, value: String?) throws {
        let box = ["-resize", "600x80!", "-fill", "navy", "-colorize", "100", "-fill", "gray88"]
        let print = ["-fill", "black", "-font", "DejaVu-Sans", "-pointsize", "40", "-gravity", "center"]
        let steps: [[String]] = [box, ["-draw", "rectangle 150,4 449,75"], print, ["-annotate", "+0+0", text]]
        let photo = try Photo.sample("IMG_20260105_140000").converted(Array(steps.joined()))
        let region = Quad(left: 156, top: 17, right: 444, bottom: 63)
        let located = LocatedField(Field(name: "level", kind: .number), at: region, in: try PhotoPyramid(photo))
        let values = try ModelSet.builtIn().reader(for: .number).read(located)
        #expect((values.flags.contains(.noValue) ? nil : values.likeliest) == value)
    }
}

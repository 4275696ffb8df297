import Imaging
import Inference
import Reading
import ReadoutCore
import Seeded
import Testing

@testable import Locating
@testable import Recognition

/// From a row's rough place to its ends, with no template.
struct TracingTests {
    private let recognizer: Recognizer

    init() throws { recognizer = try Recognizer(settings: RecognitionSettings()) }

    private func gas() throws -> Photo { try Photo(samples.appending(path: "untaught/IMG_20260105_083000.jpg")) }

    @Test(arguments: 1...12)
    func aDisplaysRowIsTracedFromABadlyPlacedMark(seed: Int) throws {
        var dice = Dice(seed: seed)
        let photo = try PhotoPyramid(.sample("IMG_20260105_082200"))
        let truth = RowPlace(
            center: Point(x: 500, y: 311), direction: Point(x: 494, y: -17).unit, length: 494, height: 118, pitch: 86)
        var rough = truth
        rough.height *= dice.roll(0.7...1.6)
        rough.length *= dice.roll(0.6...1.1)
        rough.center = truth.center + truth.direction.turned * (dice.roll(-0.2...0.2) * truth.height)
        rough.direction = truth.direction.turned(by: dice.roll(-0.015...0.015))
        let tracer = DisplayTracer(model: try ModelSet.builtIn().segments, view: PhotoView(photo: photo))
        let row = try #require(try tracer.trace(near: rough).first)
        #expect(row.extents[0].digits == 6)
        let seen = row.place.box(length: row.place.length, height: row.place.height)
        let wanted = truth.box(length: truth.length, height: truth.height)
        #expect(seen.farthestCorner(from: wanted) < 0.2 * truth.height)
    }

    /// Both rows lie between 225 and 790.
    @Test(arguments: Array(stride(from: 0, through: 160, by: 20)), [false, true])
    func aRowIsRightOrFlaggedWhereverTheEdgeCutsIt(depth: Int, isAtLeft: Bool) throws {
        let crop = isAtLeft ? "1024x768+\(235 + depth)+0" : "\(780 - depth)x768+0+0"
        for (photo, value) in [(try gas(), "7352.418"), (try .sample("IMG_20260105_082200"), "20467.3")] {
            let reading = try recognizer.read(photo.converted("-crop", crop))
            #expect(reading.values == [value] || !reading.fieldFlags.isEmpty, "\(reading.values)")
        }
    }

    /// The frame round the drums shows that none is missing, although there is no room for one more.
    @Test(arguments: ["810x768+0+0", "1024x768+205+0"])
    func aWholeCounterCloseToTheEdgeIsAccepted(crop: String) throws {
        let reading = try recognizer.read(gas().converted("-crop", crop))
        #expect(reading.values == ["7352.418"])
        #expect(reading.fieldFlags.isEmpty)
    }

    /// What is left of the counter reads as a whole value, and its first drum could have shown anything.
    @Test func aCounterThatHasLostExactlyItsFirstDrumIsFlagged() throws {
        #expect(try recognizer.read(gas().converted("-crop", "1024x768+298+0")).fieldFlags.contains(.cutOff))
    }
}

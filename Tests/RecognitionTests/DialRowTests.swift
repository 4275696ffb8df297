import Imaging
import ReadoutCore
import Testing

@testable import Locating

/// Which of the dials in a photo make up its counter.
struct DialRowTests {
    private static let radius = 40.0

    private func hub(at center: Point) -> Hub {
        let right = Point(x: Self.radius, y: 0)
        return Hub(toPhoto: Homography(origin: center, right: right, down: right.turned), strength: 1)
    }

    @Test(arguments: [[0.0, 0, 0, 0, 0], [64, 16, 0, 16, 64], [0, 40, 0, 40, 0]])
    func dialsInALineAnArcOrAZigzagAreOneCounter(levels: [Double]) {
        let centers = levels.enumerated().map { Point(x: Double($0.offset) * 100, y: $0.element) }
        let rows = DialRows([2, 0, 4, 1, 3].map { hub(at: centers[$0]) }).alone
        #expect(rows.first?.map(\.center) == centers)
    }

    @Test func theTestDialsBelowACounterAreNoPartOfIt() {
        let counter = [0.0, 90, 180, 270].map { Point(x: $0, y: 0) }
        let testDials = [Point(x: -30, y: 110), Point(x: 65, y: 110)]
        #expect(DialRows((testDials + counter).map(hub)).alone.first?.map(\.center) == counter)
    }
}

import Glibc
import Imaging
import Inference
import Reading
import ReadoutCore

/// The middle of a round scale, with the size and shape in which a photo shows that.
public struct Hub {
    /// From a circle of radius 1 round (0, 0), which is the scale seen from the front, to the photo.
    public let toPhoto: Homography
    /// From 0 to 1.
    public let strength: Double

    public var center: Point { toPhoto(Point(x: 0, y: 0)) }
    /// The mean, in pixels of the photo.
    public var radius: Double { toPhoto(Self.square(1)).area.squareRoot() / 2 }

    /// The same, with its top this many turns further clockwise.
    func turned(by turns: Double) -> Hub {
        let right = Point(x: 1, y: 0).turned(by: turns)
        let turning = Homography(origin: Point(x: 0, y: 0), right: right, down: right.turned)
        return Hub(toPhoto: turning.then(toPhoto), strength: strength)
    }

    /// Reaches this many radii from the middle.
    static func square(_ reach: Double) -> Quad { Quad(left: -reach, top: -reach, right: reach, bottom: reach) }
}

/// The scale finder's answer for one part of a photo.
struct ScaleMap {
    /// The raw values are the network's classes, as `tools/training/learning/scale_finder.py` has them.
    enum Marking: Int {
        case gauge, dial, number
    }

    /// A number on a gauge's face, in the coordinates of the view.
    struct Number {
        let place: RowPlace
        let tick: Point
    }

    /// A mark in cells of the map, with the network's answers for it.
    private typealias Peak = (place: Point, heat: Double, answers: [Double])

    /// Its further classes. Sizes are logarithms of cells, and the way to a tick is in pairs of cells.
    private static let (offset, logRadius, squeeze) = (3, 5, 6)
    private static let (logHeight, logWidth, direction, toTick) = (8, 9, 10, 12)
    private static let leastHeat = 0.15

    private let map: CellMap
    private let view: PhotoView

    /// `area` is an upright box in the view. See `CellMap`.
    init(of area: Quad, in view: PhotoView, scale: Double, by model: Model) throws {
        map = try CellMap(of: RowPlace(filling: area), in: view, scale: scale, by: model)
        self.view = view
    }

    /// The strongest first.
    func hubs(_ marking: Marking) -> [Hub] {
        peaks(marking).map { place, heat, answers in
            let squeeze = Point(x: answers[Self.squeeze], y: answers[Self.squeeze + 1])
            let toMap = SideView.mapping(center: place, radius: exp(answers[Self.logRadius]), squeeze: squeeze)
            return Hub(toPhoto: toMap.then(map.toView).then(view.mapping), strength: heat)
        }
    }

    var numbers: [Number] {
        let cell = map.toView(Point(x: 1, y: 0)).distance(to: map.toView(Point(x: 0, y: 0)))
        return peaks(.number).map { place, _, answers in
            let (height, width) = (exp(answers[Self.logHeight]) * cell, exp(answers[Self.logWidth]) * cell)
            let direction = Point(x: answers[Self.direction], y: answers[Self.direction + 1])
            return Number(
                place: RowPlace(
                    center: map.toView(place), direction: direction.unit, length: width, height: height, pitch: height),
                tick: map.toView(place + Point(x: answers[Self.toTick], y: answers[Self.toTick + 1]) * 2))
        }
    }

    /// The cells that are marked more strongly than all round them, each averaged with those.
    private func peaks(_ marking: Marking) -> [Peak] {
        func heat(_ cell: Int) -> Double { map[cell, marking.rawValue] }
        return map.cells.filter { heat($0) >= Self.leastHeat }.compactMap { cell -> Peak? in
            let near = map.neighbours(of: cell)
            guard near.max(by: { heat($0) < heat($1) }) == cell else { return nil }
            let weights = near.map { pow(heat($0), 3) }
            let total = weights.reduce(0, +)
            func mean(_ answer: (Int) -> Double) -> Double {
                zip(near, weights).reduce(0) { $0 + answer($1.0) * $1.1 } / total
            }
            let answers = map.answers.map { index in mean { map[$0, index] } }
            let middle = Point(x: mean { map.center(of: $0).x }, y: mean { map.center(of: $0).y })
            return (middle + Point(x: answers[Self.offset], y: answers[Self.offset + 1]), heat(cell), answers)
        }.sorted { $0.heat > $1.heat }
    }
}

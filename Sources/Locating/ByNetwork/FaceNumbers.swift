import Imaging
import Inference
import Reading
import ReadoutCore

/// The numbers on a gauge's face, and the runs that they form, with the face held one way up.
struct FaceNumbers {
    /// The numbers stand between these distances from the hub, in radii of the scale.
    private static let reaches = 0.3...1.4
    /// With this merit, no other way to hold the numbers is tried.
    private static let firmMerit = 18.0
    /// A number is printed at its tick, but not exactly. This is the say of where the network saw the tick itself.
    private static let sayOfTick = 0.7
    /// In turns: a face that leans less than this is read no better when it is set upright.
    private static let slightLean = 0.025
    /// A scale's gap may be hidden among stray numbers, or lie in a corner. Then the face is also turned by these.
    private static let otherTurns = [2, 6, 4, 1, 7, 3, 5].map { Double($0) / 8 }
    /// What has fewer is a screw or a knob, and not worth another look.
    private static let fewestNumbers = 3
    private static let (up, right) = (Point(x: 0, y: -1), Point(x: 1, y: 0))

    /// Turned as the face was held.
    let hub: Hub
    let found: [ScaleMap.Number]
    private(set) var numbers: [ScaleNumber] = []
    /// The best first.
    private(set) var runs: [NumberedScale] = []
    /// The direction of the numbers that are not written along the rim.
    private var level = FaceNumbers.right
    private let face: PhotoView
    private let models: ModelSet

    /// The directions in which the words on the face may run: as the numbers do, and across the middle of the scale.
    var levels: [Point] {
        guard let marks = runs.first?.completed(among: numbers).marks, let first = marks.first, let last = marks.last
        else { return [level] }
        let ofScale = Self.right.turned(by: (first.turn + last.turn) / 2)
        let difference = level.turns(to: ofScale).remainder(dividingBy: 1)
        return abs(difference) > Self.slightLean ? [level, ofScale] : [level]
    }

    private var merit: Double { runs.first?.merit ?? 0 }

    /// A gauge is often screwed in askew, and the network boxes real numbers well only if they are about upright.
    static func best(at hub: Hub, in photo: PhotoPyramid, models: ModelSet) throws -> FaceNumbers {
        var best = try FaceNumbers(at: hub, in: photo, levels: levels(of:), models: models)
        guard best.found.count >= fewestNumbers else { return best }
        func hold(_ turned: Hub) throws {
            let other = try FaceNumbers(at: turned, in: photo, levels: { _ in [right] }, models: models)
            if other.merit > best.merit { best = other }
        }
        if abs(best.lean) > slightLean { try hold(hub.turned(by: best.lean)) }
        for turn in otherTurns where best.merit < firmMerit { try hold(hub.turned(by: turn)) }
        try best.read(along: [best.level], closely: true)
        return best
    }

    private init(
        at hub: Hub, in photo: PhotoPyramid, levels: ([ScaleMap.Number]) -> [Point], models: ModelSet
    ) throws {
        let close = HubFinder.closeGauge
        (self.hub, self.models, face) = (hub, models, PhotoView(photo: photo, mapping: hub.toPhoto))
        found = try ScaleMap(of: Hub.square(close.reach), in: face, scale: close.radius, by: models.scales).numbers
            .filter { Self.reaches.contains($0.place.center.length) }
        try read(along: levels(found), closely: false)
    }

    /// Of two scales on one face, the outer is often written along the rim and the inner level. So each number is read
    /// both ways, and the runs show which reading fits. It keeps the best of the levels.
    private mutating func read(along levels: [Point], closely: Bool) throws {
        let alongRim = try found.map { try read($0, along: $0.place.center.unit.turned, closely: closely) }
        (numbers, runs) = ([], [])
        for tried in levels where merit < Self.firmMerit {
            let seen = try zip(found, alongRim).map { try read($0, along: tried, closely: closely).or($1) }
            let seenRuns = NumberedScale.all(among: seen)
            if seenRuns.first?.merit ?? 0 > merit { (numbers, runs, level) = (seen, seenRuns, tried) }
        }
    }

    private func read(_ number: ScaleMap.Number, along direction: Point, closely: Bool) throws -> ScaleNumber {
        var line = number.place
        line.direction = direction
        let spoke = number.tick.unit * Self.sayOfTick + line.center.unit * (1 - Self.sayOfTick)
        return try ScaleNumber(at: line, turn: Self.up.turns(to: spoke), in: face, closely: closely, models: models)
    }

    /// In turns clockwise, from -0.5 to 0.5. Most scales leave their widest gap at the bottom.
    private var lean: Double {
        let turns = found.map { Self.up.turns(to: $0.place.center) }.sorted()
        guard let first = turns.first,
            let (start, end) = zip(turns, turns.dropFirst() + [first + 1]).max(by: { $0.1 - $0.0 < $1.1 - $1.0 })
        else { return 0 }
        return ((start + end) / 2 - 0.5).remainder(dividingBy: 1)
    }

    /// The ways in which the numbers may be level: as the network sees them on average, with the photo, or upside down.
    private static func levels(of numbers: [ScaleMap.Number]) -> [Point] {
        // The small start is the answer if there are none, or they cancel out.
        let common = numbers.reduce(Point(x: 1e-6, y: 0)) { $0 + $1.place.direction }.unit
        return [common, right, common * -1]
    }
}

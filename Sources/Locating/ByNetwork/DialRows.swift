import Imaging
import Reading
import ReadoutCore

/// The ways in which the pointer dials that were found in a photo may make up a counter.
public struct DialRows {
    /// The dials of one counter differ in size by less than this factor.
    private static let sameSize = 1.45
    /// The next dial is at most this many radii away.
    private static let widestGap = 3.8
    /// The cosine of the sharpest bend in a row. Dials that stand in a zigzag make about 45°.
    private static let leastStraightness = 0.5
    /// Fewer dials are no counter by themselves.
    public static let fewestAlone = 3

    private let hubs: [Hub]

    public init(_ hubs: [Hub]) { self.hubs = hubs }

    /// Without the specks and screws that differ in size from the first hub, which is the plainest.
    public init(sizedAsFirstOf hubs: [Hub]) {
        self.hubs = hubs.filter { Self.areAlike($0, hubs[0]) }
    }

    /// Of all dials that were found.
    public var count: Int { hubs.count }

    /// The longest row of dials as a counter of its own, most significant first. Its dials turn in alternate directions
    /// or all clockwise, and it may be upside down. The commonest way comes first.
    public var alone: [[Dial]] {
        let rows = hubs.flatMap { first in neighbours(of: first).map { self.row(from: first, by: $0) } }
        guard let row = rows.max(by: { $0.count < $1.count }), row.count >= Self.fewestAlone else { return [] }
        let longest = (row[row.count - 1].center - row[0].center).unit
        let rightwards = longest * (longest.x < 0 ? -1 : 1)
        return [rightwards, rightwards * -1].flatMap { along in
            Self.turnings(of: row.sorted { $0.center.dot(along) < $1.center.dot(along) }, up: along.turned * -1)
        }
    }

    /// Each run of this many dials that may give the decimals after a row of drums. They lie in an arc round the
    /// drums' face, or in a line.
    public func beside(_ drums: Quad, count: Int) -> [[Dial]] {
        let up = (drums.topLeft + drums.topRight - drums.bottomLeft - drums.bottomRight).unit
        let near = hubs.filter { $0.center.distance(to: drums.center) < 2 * drums.width && !drums.contains($0.center) }
        let around = near.sorted { up.turns(to: $0.center - drums.center) < up.turns(to: $1.center - drums.center) }
        guard around.count >= count else { return [] }
        return (count > 1 ? [around, around.reversed()] : [around]).flatMap { order in
            (0...order.count - count).flatMap { Self.turnings(of: Array(order[$0..<$0 + count]), up: up).reversed() }
        }
    }

    /// The dials that follow one another from the first on, in a line or an arc. A meter's test dials stand off it.
    private func row(from first: Hub, by second: Hub) -> [Hub] {
        var row = [first, second]
        while row.count < hubs.count {
            let end = row[row.count - 1]
            let heading = (end.center - row[row.count - 2].center).unit
            let ahead = neighbours(of: end).first { next in
                (next.center - end.center).unit.dot(heading) > Self.leastStraightness
                    && !row.contains { $0.center == next.center }
            }
            guard let ahead else { break }
            row.append(ahead)
        }
        return row
    }

    /// The nearest first.
    private func neighbours(of hub: Hub) -> [Hub] {
        let near = hubs.filter { other in
            let distance = other.center.distance(to: hub.center)
            return distance > 0 && distance < Self.widestGap * hub.radius && Self.areAlike(other, hub)
        }
        return near.sorted { $0.center.distance(to: hub.center) < $1.center.distance(to: hub.center) }
    }

    private static func areAlike(_ one: Hub, _ other: Hub) -> Bool {
        max(one.radius / other.radius, other.radius / one.radius) < sameSize
    }

    /// With the last dial clockwise and the others in turn; the other way about; and all clockwise.
    private static func turnings(of row: [Hub], up: Point) -> [[Dial]] {
        let radius = row.map(\.radius).sorted()[row.count / 2]
        let rules: [(Int) -> Bool] = [{ $0 % 2 == 0 }, { $0 % 2 == 1 }, { _ in true }]
        return rules.map { isClockwise in
            row.enumerated().map { index, hub in
                Dial(center: hub.center, zero: hub.center + up * radius, clockwise: isClockwise(row.count - 1 - index))
            }
        }.distinct
    }
}

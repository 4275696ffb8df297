import Glibc
import Imaging
import Inference
import Reading
import ReadoutCore

/// A row of characters that the finder has marked.
public struct MarkedRow {
    public var place: RowPlace
    /// From 0 to 1.
    public internal(set) var strength: Double
    /// For a counter or display: how much more it looks like drums than like segments, from 0 to 1.
    let drumShare: Double
}

/// The finder's answer for one part of a photo, from which rows are traced.
struct RowMap {
    /// The first answers for a cell, as `tools/training/learning/finder.py` has them: whether the centre line of such a
    /// row runs through it.
    enum Marking: Int {
        case drums, segments, number, unit
    }

    /// A cell of the map, and how strongly it is marked.
    private typealias Cell = (index: Int, heat: Double)

    /// The further answers: the cosine and sine of the row's doubled angle, and of its direction of reading.
    private static let (axis, direction) = (4, 6)
    /// The logarithms of the digits' height and pitch in cells.
    private static let (logHeight, logPitch) = (8, 9)
    /// A row has a cell that is marked this strongly.
    private static let leastHeat = 0.12
    /// In shares of a row's strongest cell: which cells belong to it, and which reach its ends.
    private static let (memberShare, endShare) = (0.3, 0.5)
    /// The cells' own spread gives the angle better than the network once it is this many times longer than wide.
    private static let leastElongation = 3.0

    private let map: CellMap

    /// See `CellMap`.
    init(of area: RowPlace, scale: Double, in photo: PhotoPyramid, by model: Model) throws {
        map = try CellMap(of: area, in: PhotoView(photo: photo), scale: scale, by: model)
    }

    /// The rows of any of these markings, the strongest first.
    func rows(_ markings: Marking...) -> [MarkedRow] {
        var heats = map.cells.map { cell in markings.reduce(0) { $0 + map[cell, $1.rawValue] } }
        var rows: [MarkedRow] = []
        let seeds = heats.indices.filter { heats[$0] >= Self.leastHeat }.sorted { heats[$0] > heats[$1] }
        for seed in seeds where heats[seed] > 0 {
            rows.append(row(of: take(around: seed, from: &heats)))
        }
        // What is left at the rim of a strong row is no row of its own.
        return rows.oneForEachPlace(\.place)
    }

    /// The marked cells that hang together with the seed and lie in line with it. The seed comes first.
    private func take(around seed: Int, from heats: inout [Double]) -> [Cell] {
        var cells = [(index: seed, heat: heats[seed])]
        let (along, least) = (axis(of: cells), heats[seed] * Self.memberShare)
        let halfWidth = max(1.2, exp(mean(Self.logHeight, over: cells)) * 0.6)
        heats[seed] = 0
        var next = 0
        while next < cells.count {
            for neighbour in map.neighbours(of: cells[next].index)
            where heats[neighbour] > least {
                // The angle at one cell is only rough, so the room widens with the distance.
                let offset = map.center(of: neighbour) - map.center(of: seed)
                let across = abs(offset.cross(along))
                guard across < halfWidth + 0.2 * offset.length else { continue }
                // Where the marks grow stronger again away from the line, the next row of a table begins.
                let step = across - abs((map.center(of: cells[next].index) - map.center(of: seed)).cross(along))
                if across > halfWidth, step > 0.5, heats[neighbour] > cells[next].heat { continue }
                cells.append((neighbour, heats[neighbour]))
                heats[neighbour] = 0
            }
            next += 1
        }
        return cells
    }

    private func row(of cells: [Cell]) -> MarkedRow {
        let total = cells.reduce(0) { $0 + $1.heat }
        let middle = cells.reduce(Point(x: 0, y: 0)) { $0 + map.center(of: $1.index) * ($1.heat / total) }
        var along = longAxis(of: cells, around: middle) ?? axis(of: cells)
        let reading = Point(
            x: mean(Self.direction, over: cells), y: mean(Self.direction + 1, over: cells))
        if along.dot(reading) < 0 { along = along * -1 }
        let reaches = cells.filter { $0.heat > cells[0].heat * Self.endShare }.map {
            (map.center(of: $0.index) - middle).dot(along)
        }
        let (start, end) = ((reaches.min() ?? 0) - 0.5, (reaches.max() ?? 0) + 0.5)
        let (from, to) = (map.toView(middle + along * start), map.toView(middle + along * end))
        let length = from.distance(to: to)
        let pixelsPerCell = length / (end - start)
        let place = RowPlace(
            center: (from + to) * 0.5, direction: (to - from) * (1 / length), length: length,
            height: exp(mean(Self.logHeight, over: cells)) * pixelsPerCell,
            pitch: exp(mean(Self.logPitch, over: cells)) * pixelsPerCell)
        let drums = mean(Marking.drums.rawValue, over: cells)
        let segments = mean(Marking.segments.rawValue, over: cells)
        return MarkedRow(place: place, strength: min(1, cells[0].heat), drumShare: drums / max(1e-9, drums + segments))
    }

    /// The angle as the network gives it.
    private func axis(of cells: [Cell]) -> Point {
        let angle = atan2(mean(Self.axis + 1, over: cells), mean(Self.axis, over: cells)) / 2
        return Point(x: cos(angle), y: sin(angle))
    }

    /// The direction in which the cells spread most. Nil if they do not spread much more that way.
    private func longAxis(of cells: [Cell], around middle: Point) -> Point? {
        // Each cell has a spread of its own, or a line of two would count as endlessly thin.
        let ownSpread = 0.25
        var (xx, yy, xy) = (0.0, 0.0, 0.0)
        for (index, heat) in cells {
            let offset = map.center(of: index) - middle
            xx += heat * (offset.x * offset.x + ownSpread)
            yy += heat * (offset.y * offset.y + ownSpread)
            xy += heat * offset.x * offset.y
        }
        let difference = Point(x: xx - yy, y: 2 * xy)
        let elongation = ((xx + yy + difference.length) / (xx + yy - difference.length)).squareRoot()
        let angle = atan2(difference.y, difference.x) / 2
        return elongation > Self.leastElongation ? Point(x: cos(angle), y: sin(angle)) : nil
    }

    private func mean(_ index: Int, over cells: [Cell]) -> Double {
        cells.reduce(0) { $0 + $1.heat * $1.heat * map[$1.index, index] }
            / cells.reduce(0) { $0 + $1.heat * $1.heat }
    }
}

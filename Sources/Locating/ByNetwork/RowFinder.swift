import Imaging
import Inference
import Reading
import ReadoutCore

/// A row from close by and level, with what else shows there.
public struct CloseLook {
    public let row: MarkedRow
    /// The other counters and rows of displays. From afar, the rows of one display merge.
    public let neighbours: [MarkedRow]
    /// The strongest first.
    public let units: [MarkedRow]
}

/// Finds rows of digits in a photo with the finder network: first in the whole photo, then from close by.
public final class RowFinder {
    /// The size of print that a search for numbers is made for.
    public enum PrintSize {
        case usual, small, large

        /// In pixels of the input: the height of the reading's digits, and the length of the whole photo. The lengths
        /// are those at which readings are sought too.
        fileprivate var look: (readingHeight: Double, photoSide: Double) {
            switch self {
            case .usual: (19, RowFinder.overviewSides[2])
            case .small: (30, RowFinder.distantSide)
            case .large: (11, RowFinder.overviewSides[1])
            }
        }
    }

    /// The finder knows digits from about 6 to 26 pixels high. With the photo at these lengths, it meets all from
    /// a quarter of the photo down to an eightieth.
    public static let overviewSides = [96.0, 224, 480]
    /// The same, for a meter that is far away.
    public static let distantSide = 864.0
    /// In pixels of the input: the digits' height in a close look, and the most that the row may be long.
    private static let (closeHeight, closeLength) = (15.0, 200.0)
    /// In the same pixels: the room at each end of the row, and the height of the look.
    private static let (closeMargin, closeRows) = (56.0, 128.0)
    /// A look is taken again if it shows the row this many times longer or higher, or shorter or lower.
    private static let surprise = 1.25
    /// In the same pixels: the side of the look for print round a reading.
    private static let faceSide = 544.0

    private let photo: PhotoPyramid
    private let model: Model
    /// By the length of the photo in them.
    private var overviews: [Double: RowMap] = [:]

    public init(photo: PhotoPyramid, models: ModelSet) { (self.photo, model) = (photo, models.finder) }

    /// The counters and displays that show with the photo at these lengths: each place once, the strongest first.
    public func readings(atSides sides: [Double]) throws -> [MarkedRow] {
        let all = try sides.flatMap { try overview(side: $0).rows(.drums, .segments) }
        return all.sorted { $0.strength > $1.strength }.filter { photo.bounds.contains($0.place.center) }
            .oneForEachPlace(\.place)
    }

    /// Nil if the row proves to be nothing.
    public func closeLook(at rough: MarkedRow) throws -> CloseLook? {
        guard let first = try look(at: rough) else { return nil }
        let changes = [first.row.place.length / rough.place.length, first.row.place.height / rough.place.height]
        guard changes.contains(where: { max($0, 1 / $0) > Self.surprise }) else { return first }
        return try look(at: first.row) ?? first
    }

    private func look(at row: MarkedRow) throws -> CloseLook? {
        var area = row.place
        let scale = min(Self.closeHeight / area.height, Self.closeLength / area.length)
        (area.length, area.height) = (area.length + 2 * Self.closeMargin / scale, Self.closeRows / scale)
        let map = try RowMap(of: area, scale: scale, in: photo, by: model)
        var rows = map.rows(.drums, .segments).filter { photo.bounds.contains($0.place.center) }
        // The next row of a table may meet the place too, and be marked more strongly.
        func fit(of mark: MarkedRow) -> Double {
            let across = abs((mark.place.center - row.place.center).cross(mark.place.direction))
            return mark.strength / (1 + across / row.place.height)
        }
        let meeting = rows.indices.filter { rows[$0].place.meets(row.place) }
        guard let index = meeting.max(by: { fit(of: rows[$0]) < fit(of: rows[$1]) }) else { return nil }
        var own = rows.remove(at: index)
        // One look alone is unsteady, most of all on a short row.
        own.strength = (own.strength + row.strength) / 2
        return CloseLook(row: own, neighbours: rows, units: map.rows(.unit))
    }

    /// The long printed numbers on the face that holds a reading, and those that show in an overview.
    public func numbers(around reading: RowPlace?, ofSize size: PrintSize) throws -> [MarkedRow] {
        guard let reading else { return try overview(side: size.look.photoSide).rows(.number) }
        // Every search for a reading has taken the overviews, so they cost nothing. The distant look would.
        let isOverview = Self.overviewSides.contains(size.look.photoSide)
        let anywhere = isOverview ? try overview(side: size.look.photoSide).rows(.number) : []
        let scale = size.look.readingHeight / reading.height
        let face = partOfPhoto(within: Self.faceSide / scale / 2, of: reading)
        let near = try RowMap(of: face, scale: scale, in: photo, by: model).rows(.number)
        let all = near + anywhere.filter { far in !near.contains { $0.place.meets(far.place) } }
        return all.filter { photo.bounds.contains($0.place.center) }
    }

    /// A box that is level with the row.
    private func partOfPhoto(within reach: Double, of row: RowPlace) -> RowPlace {
        func span(along axis: Point) -> (middle: Point, length: Double) {
            let offsets = photo.bounds.corners.map { min(reach, max(-reach, ($0 - row.center).dot(axis))) }
            let start = offsets.min() ?? 0
            let end = offsets.max() ?? 0
            return (axis * ((start + end) / 2), end - start)
        }
        let along = span(along: row.direction)
        let down = span(along: row.direction.turned)
        return RowPlace(
            center: row.center + along.middle + down.middle, direction: row.direction, length: along.length,
            height: down.length, pitch: row.pitch)
    }

    private func overview(side: Double) throws -> RowMap {
        if let known = overviews[side] { return known }
        let scale = side / max(photo.bounds.width, photo.bounds.height)
        let map = try RowMap(of: RowPlace(filling: photo.bounds), scale: scale, in: photo, by: model)
        overviews[side] = map
        return map
    }
}

import Imaging
import Inference
import Reading
import ReadoutCore

/// Turns a row that the finder has marked into fields that can be read.
public struct RowTracer {
    /// One way to take a marked row.
    public typealias Attempt = (kind: Field.Kind, place: RowPlace)

    /// The share of a row's marked length that its digits usually fill at least.
    private static let leastCoverage = 0.75
    /// A row is short below this length, in heights.
    private static let shortRow = 2.3

    private let models: ModelSet
    private let photo: PhotoPyramid

    public init(photo: PhotoPyramid, models: ModelSet) { (self.photo, self.models) = (photo, models) }

    /// The likeliest first. The finder may mistake a row's kind.
    public static func attempts(at marked: MarkedRow) -> [Attempt] {
        let asDrums: [Attempt] = [(.drums, marked.place)]
        let asDisplay: [Attempt] = displayPlaces(near: marked.place).map { (.segments, $0) }
        return marked.drumShare > 0.5 ? asDrums + asDisplay.prefix(1) : asDisplay + asDrums
    }

    /// The rows along the mark. If together they are much shorter than it, they have probably lost digits.
    public func trace(_ attempt: Attempt, of marked: MarkedRow) throws -> [TracedRow] {
        var rows = try trace(attempt, in: PhotoView(photo: photo))
        guard let first = rows.first?.place, let last = rows.last?.place else { return [] }
        let length = first.center.distance(to: last.center) + (first.length + last.length) / 2
        for index in rows.indices { rows[index].likeness *= min(1, length / marked.place.length / Self.leastCoverage) }
        return rows
    }

    /// The same row with left and right swapped.
    public func mirrorImage(of row: TracedRow) throws -> TracedRow? {
        var place = row.place
        place.direction.y = -place.direction.y
        let mirror = PhotoView(photo: photo, mapping: Homography(mirroringAt: place.center.x))
        return try trace((row.kind, place), in: mirror).first { $0.place.meets(place) }
    }

    private func trace(_ attempt: Attempt, in view: PhotoView) throws -> [TracedRow] {
        guard attempt.kind == .drums else {
            return try DisplayTracer(model: models.segments, view: view).trace(near: attempt.place)
        }
        return try DrumTracer(model: models.drums, view: view).trace(near: attempt.place).map { [$0] } ?? []
    }

    /// A display of two or three digits is nearly square, so the finder often mistakes its angle.
    private static func displayPlaces(near place: RowPlace) -> [RowPlace] {
        let isShort = place.length < shortRow * place.height
        let directions = isShort ? [place.direction, place.direction.turned] : [place.direction]
        return directions.map { direction in
            RowPlace(
                center: place.center, direction: direction, length: max(place.length, shortRow * place.height),
                height: place.height, pitch: place.pitch)
        }
    }
}

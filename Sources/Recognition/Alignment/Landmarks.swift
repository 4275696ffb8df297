import Imaging
import ReadoutCore

/// All that is kept of a reference photo for finding it again.
final class Landmarks: Sendable {
    let bounds: Quad
    let surroundings: Surroundings
    /// From coarse to fine.
    let edgeModels: [EdgeModel]
    let features: Features
    /// Four-sided outlines that hold the fields.
    let windows: [(outline: Quad, sketch: Sketch)]
    /// Of the whole photo.
    let sketch: Sketch
    /// The band that the digits of the largest counter or segment display fill.
    let digits: (kind: Field.Kind, band: Quad)?

    /// `features` are those found earlier for the same photo and placements.
    init(_ reference: PhotoPyramid, placements: [Placement], kinds: [Field.Kind], features: Features?) throws {
        var surroundings = Surroundings(placements, in: reference.bounds)
        let fields = surroundings.fields
        let outlines = placements.map(\.outline)
        let holding = try Windows.find(in: reference).filter { window in
            window.area < 10 * fields.area
                && outlines.contains { window.contains($0.center) && window.area > 0.7 * $0.area }
        }
        let windows = holding.prefix(3)
        if kinds.allSatisfy({ $0 == .segments }) {
            surroundings.window = windows.first { window in outlines.allSatisfy { window.contains($0.center) } }
        }
        let steadiness = { [surroundings] (point: Point) in surroundings.isChanging(point) ? 0.0 : 1 }
        self.windows = try windows.map { ($0, try Sketch(window: $0, of: reference, weight: steadiness)) }
        sketch = try Sketch(reference.bounds, of: reference, weight: steadiness)
        digits = try zip(kinds, outlines).filter { [.drums, .segments].contains($0.0) }.max { $0.1.area < $1.1.area }
            .map {
                let view = AlignedPhoto(photo: reference, mapping: Homography(scale: 1))
                return ($0, try view.inkBox(near: $1.part(left: 0, top: 0.1, right: 1, bottom: 0.9)))
            }
        (bounds, self.surroundings) = (reference.bounds, surroundings)
        edgeModels = try [(96, 3), (192, 4), (384, 6)].map { side, spacing in
            try EdgeModel(reference, surroundings: surroundings, side: side, spacing: spacing)
        }
        self.features = try features ?? Self.features(of: reference, surroundings: surroundings)
    }

    /// A change to what this finds needs a new `PreparedTemplate.featureFormat`.
    private static func features(of reference: PhotoPyramid, surroundings: Surroundings) throws -> Features {
        let area = surroundings.area
        let step = max(0.8, max(area.width, area.height) / 560)
        let frame = Homography(scale: step, shift: area.topLeft)
        let patch = try reference.sample(
            frame, width: max(8, Int(area.width / step)), height: max(8, Int(area.height / step)), inGrey: true)
        let overview = try reference.overview(side: 560)
        let near = try Features.spots(in: patch, limit: 700, mapping: frame)
        let far = try Features.spots(in: overview, limit: 500, mapping: reference.mapping(from: overview))
        return Features(
            near.filter { !surroundings.isChanging($0.point) } + far.filter { !area.contains($0.point) })
    }

    /// Whether a camera could have made this view, with the fields at least partly in it.
    func isPossible(_ mapping: Homography, in photo: Quad) -> Bool {
        let (fields, seen) = (surroundings.fields, mapping(surroundings.fields))
        let stretch = (seen.width / fields.width) / (seen.height / fields.height)
        guard seen.couldBeRectangle, mapping(surroundings.area).isConvexClockwise, (0.5...2).contains(stretch) else {
            return false
        }
        let length = max(seen.width, seen.height)
        return length > 24 && length < 2.5 * max(photo.width, photo.height)
            && photo.overshoot(of: seen.center) < length / 4
    }
}

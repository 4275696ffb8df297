import Imaging
import Reading
import ReadoutCore

/// All that is kept of a reference photo for finding it again.
public final class Landmarks: Sendable {
    /// The edge patterns' lengths in pixels, from coarse to fine, and the distance between the edges that each keeps.
    private static let edgeSizes = [(side: 96.0, spacing: 3), (side: 192.0, spacing: 4), (side: 384.0, spacing: 6)]
    /// Features are found in images this long, which may enlarge the photo only a little.
    private static let (featureSide, finestFeatureStep) = (560, 0.8)
    /// The most features kept round the fields, and elsewhere.
    private static let mostFeatures = (near: 700, far: 500)
    /// From further to the side than this squeezes or stretches them, fields cannot be read.
    private static let possibleStretch = 0.5...2.0
    /// The fields are at least this many pixels long, and at most this many times the photo.
    private static let (leastLength, mostLengthInPhotos) = (24.0, 2.5)

    let bounds: Quad
    let surroundings: Surroundings
    /// From coarse to fine.
    let edgePatterns: [EdgePattern]
    let features: Features
    /// Of the whole photo.
    let sketch: Sketch
    /// Of the largest counter or segment display.
    let digits: DigitBand?

    /// The distinctive spots, as bytes that may be kept.
    public var featureBytes: [UInt8] { features.bytes }

    /// `features` are those found earlier for the same photo and placements.
    public init(_ reference: PhotoPyramid, placements: [Placement], fields: [Field], features: Features?) throws {
        var surroundings = Surroundings(placements, in: reference.bounds)
        let outlines = placements.map(\.outline)
        if fields.allSatisfy(\.kind.rules.isBehindGlass) {
            surroundings.window = try DisplayWindow.find(round: outlines, in: reference)
        }
        let steadiness = { [surroundings] (point: Point) in surroundings.isChanging(point) ? 0.0 : 1 }
        sketch = try Sketch(of: reference, weight: steadiness)
        digits = try DigitBand(largestOf: fields, at: outlines, in: reference)
        (bounds, self.surroundings) = (reference.bounds, surroundings)
        edgePatterns = try Self.edgeSizes.map { side, spacing in
            try EdgePattern(reference, surroundings: surroundings, side: side, spacing: spacing)
        }
        self.features = try features ?? Self.features(of: reference, surroundings: surroundings)
    }

    /// Whether a camera could have made this view, with the fields at least partly in it.
    func isPossible(_ mapping: Homography, in photo: Quad) -> Bool {
        let (fields, seen) = (surroundings.fields, mapping(surroundings.fields))
        let stretch = (seen.width / fields.width) / (seen.height / fields.height)
        guard seen.couldBeRectangle, mapping(surroundings.area).isConvexClockwise,
            Self.possibleStretch.contains(stretch)
        else { return false }
        let length = max(seen.width, seen.height)
        return length > Self.leastLength && length < Self.mostLengthInPhotos * max(photo.width, photo.height)
            && photo.overshoot(of: seen.center) < length / 4
    }

    /// The ways to lay the largest counter on a row that was found in a photo.
    func mappings(onto row: TracedRow, in photo: Quad) -> [Homography] {
        digits?.mappings(onto: row).filter { isPossible($0, in: photo) } ?? []
    }

    /// A change to what this finds needs a new `PreparedReference.featureFormat`.
    private static func features(of reference: PhotoPyramid, surroundings: Surroundings) throws -> Features {
        let area = surroundings.area
        let step = max(finestFeatureStep, max(area.width, area.height) / Double(featureSide))
        let (frame, width, height) = surroundings.patch(step: step)
        let patch = try reference.sample(frame, width: width, height: height, inGrey: true)
        let overview = try reference.overview(side: featureSide)
        let near = try Features.spots(in: patch, limit: mostFeatures.near, mapping: frame)
        let far = try Features.spots(in: overview, limit: mostFeatures.far, mapping: reference.mapping(from: overview))
        return Features(near.filter { !surroundings.isChanging($0.point) } + far.filter { !area.contains($0.point) })
    }
}

import Imaging
import Reading
import ReadoutCore

/// The ways to guess where reference photos lie in a photo. Each gives only its likeliest guesses, so that more
/// references cost little.
struct Guesser {
    /// How far a feature may be from where a mapping puts it, in pixels of the reduced photo.
    private static let featureTolerance = 3.0
    /// Fitting a perspective takes longest where there is none. Even from the side, this many spots agree without it.
    private static let inliersWorthPerspective = 5
    /// The most references that a way of guessing follows up, and the share of the best one's merit that they need.
    private static let (shortlist, leastShareOfBest): (Int, Float) = (3, 0.25)
    /// The size of a row is found only roughly, and the edges pull in no more than a few percent.
    private static let zoomsOfRow = [1, 0.88, 1.14]
    /// Photos whose shapes differ by less than this share may come from one camera.
    private static let sameShape = 0.02

    let photo: PhotoPyramid
    let references: [Landmarks]

    /// A device that is nearly symmetric also lines up with its mirror image. These are the places in this photo that
    /// such an alignment, found in the photo's own mirror image, points to.
    func byMirroring(_ alignment: Alignment) throws -> [Guess] {
        let mapping = alignment.fit.mapping.then(Homography(mirroringAt: photo.bounds.center.x))
        return try references.enumerated().flatMap { index, landmarks in
            let axes = [landmarks.surroundings.fields, landmarks.surroundings.window].compactMap { $0?.center.x }
            return try axes.map { try slid((index, Homography(mirroringAt: $0).then(mapping))) }
        }
    }

    /// A fixed camera sees the device where the reference has it, or nearly so once it has been nudged.
    func inPlace() throws -> [Guess] {
        let sketch = try Sketch(of: photo)
        let sameShape = references.indices.filter {
            let size = references[$0].bounds.bottomRight
            return abs(size.y / size.x * Double(photo.photo.width) / Double(photo.photo.height) - 1) < Self.sameShape
        }
        return try Self.best(by: sameShape.map { references[$0].sketch.likeness(to: sketch) }).map { rank in
            let index = sameShape[rank]
            return try slid((index, Homography(scale: photo.bounds.width / references[index].bounds.width)))
        }
    }

    /// The views on which distinctive spots agree.
    func bySpots(_ sighting: SpotSearch.Sighting) -> [Recognition] {
        let (features, tolerance) = (Features(sighting.spots), Self.featureTolerance * sighting.step)
        return Self.best(by: features.kinship(with: references.map(\.features))).flatMap { index in
            func views(from matches: [Features.Match], isNear: Bool) -> [Recognition] {
                let plain = Homography.fit(matches, tolerance: 2 * tolerance, perspective: false)
                let isPromising = plain?.inliers ?? 0 >= Self.inliersWorthPerspective
                let fits = [
                    isPromising ? Homography.fit(matches, tolerance: tolerance, perspective: true) : nil, plain,
                ]
                return fits.compactMap { $0 }.filter { references[index].isPossible($0.mapping, in: photo.bounds) }
                    .map {
                        Recognition(reference: index, mapping: $0.mapping, inliers: $0.inliers, isNearFields: isNear)
                    }
            }
            let matches = references[index].features.matches(in: features)
            // The background shifts against the device as the camera moves, so nearby matches are also tried alone.
            let near = matches.filter { references[index].surroundings.area.contains($0.from) }
            return views(from: near, isNear: true)
                + (near.count < matches.count ? views(from: matches, isNear: false) : [])
        }
    }

    /// The counters that are found with no template show where the device is, at any angle.
    func byCounters(_ counters: [TracedRow]) throws -> [Guess] {
        try counters.flatMap { row -> [Guess] in
            let mappings = references.enumerated().flatMap { index, landmarks in
                landmarks.mappings(onto: row, in: photo.bounds).map { (index, $0) }
            }
            let zoomed = Self.zoomsOfRow.flatMap { zoom in
                let center = row.place.center
                return mappings.map { ($0, $1.then(Homography(scale: zoom, shift: center * (1 - zoom)))) }
            }
            return try zoomed.map(slid)
        }
    }

    private func slid(_ guess: Guess) throws -> Guess {
        (guess.reference, try references[guess.reference].edgePatterns[0].slide(guess.mapping, in: photo))
    }

    /// The best, and the next ones unless they lag far behind it.
    private static func best(by merits: [Float]) -> [Int] {
        let ranked = merits.indices.sorted { merits[$0] > merits[$1] }.prefix(shortlist)
        return ranked.filter { $0 == ranked[0] || merits[$0] > merits[ranked[0]] * leastShareOfBest }
    }
}

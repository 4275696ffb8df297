import Imaging
import ReadoutCore

/// Finds the distinctive spots of one photo, at each size at most once.
final class SpotSearch {
    /// What one search found.
    struct Sighting {
        let spots: [Features.Spot]
        /// How many of the photo's pixels one of the searched image's spans.
        let step: Double
    }

    /// The length to which the photo is reduced, and the most spots kept.
    struct Size: Hashable {
        let side: Int
        let limit: Int

        /// Each takes about three times as long as the one before.
        static let small = Size(side: 320, limit: 600)
        static let medium = Size(side: 560, limit: 1500)
        static let large = Size(side: 1080, limit: 3000)
    }

    let photo: PhotoPyramid
    private let original: SpotSearch?
    private var known: [Size: Sighting] = [:]

    init(photo: PhotoPyramid) { (self.photo, original) = (photo, nil) }

    /// For the photo's mirror image, whose spots are those of the original.
    init(mirroring original: SpotSearch) {
        (photo, self.original) = (PhotoPyramid(mirroring: original.photo), original)
    }

    func sighting(at size: Size) throws -> Sighting {
        if let seen = try original?.sighting(at: size) {
            return Sighting(spots: seen.spots.map { $0.mirrored(at: photo.bounds.center.x) }, step: seen.step)
        }
        if let seen = known[size] { return seen }
        let overview = try photo.overview(side: size.side)
        let spots = try Features.spots(in: overview, limit: size.limit, mapping: photo.mapping(from: overview))
        let seen = Sighting(spots: spots, step: photo.bounds.width / Double(overview.width))
        known[size] = seen
        return seen
    }
}

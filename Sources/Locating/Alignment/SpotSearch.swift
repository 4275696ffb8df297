import Imaging
import ReadoutCore

/// Finds the distinctive spots of one photo, in the whole of it or where a reference photo seems to lie.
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

    func whole(at size: Size) throws -> Sighting {
        if let seen = try original?.whole(at: size) {
            return Sighting(spots: seen.spots.map { $0.mirrored(at: photo.bounds.center.x) }, step: seen.step)
        }
        if let seen = known[size] { return seen }
        let overview = try photo.overview(side: size.side)
        let spots = try Features.spots(in: overview, limit: size.limit, mapping: photo.mapping(from: overview))
        let seen = Sighting(spots: spots, step: photo.bounds.width / Double(overview.width))
        known[size] = seen
        return seen
    }

    /// Seen as a reference photo was taken, which `mapping` lays on this photo. With the distance and the angle undone,
    /// several times as many spots of the same device agree.
    func framed(like reference: Quad, by mapping: Homography) throws -> Sighting {
        let step = max(reference.width, reference.height) / Double(Size.medium.side)
        let frame = Homography(scale: step).then(mapping)
        let patch = try photo.sample(
            frame, width: Int(reference.width / step), height: Int(reference.height / step), inGrey: true)
        let spots = try Features.spots(in: patch, limit: Size.medium.limit, mapping: frame)
        return Sighting(
            spots: spots.filter { photo.bounds.contains($0.point) },
            step: step * (mapping(reference).area / reference.area).squareRoot())
    }
}

import Imaging
import Reading
import ReadoutCore

/// Finds the distinctive spots of one photo, in the whole of it or round a counter.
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

    /// A close look is a square, this many times as long as the counter in its middle. That takes in a meter's face.
    private static let closeLook = (lengths: 3.0, size: Size(side: 480, limit: 1200))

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

    /// It sees a device as well whether it is near or far, for a fraction of what the large search takes.
    func around(_ counter: RowPlace) throws -> Sighting {
        let (length, size) = (Self.closeLook.lengths * counter.length, Self.closeLook.size)
        let frame = Homography(
            from: Quad(left: 0, top: 0, right: Double(size.side), bottom: Double(size.side)),
            to: counter.box(length: length, height: length))
        let spots = try spots(through: frame, width: size.side, height: size.side, limit: size.limit)
        return Sighting(spots: spots, step: length / Double(size.side))
    }

    /// Seen as a reference photo was taken, which `mapping` lays on this photo. With the distance and the angle undone,
    /// several times as many spots of the same device agree.
    func framed(like reference: Quad, by mapping: Homography) throws -> Sighting {
        let step = max(reference.width, reference.height) / Double(Size.medium.side)
        let spots = try spots(
            through: Homography(scale: step).then(mapping), width: Int(reference.width / step),
            height: Int(reference.height / step), limit: Size.medium.limit)
        return Sighting(spots: spots, step: step * (mapping(reference).area / reference.area).squareRoot())
    }

    private func spots(through frame: Homography, width: Int, height: Int, limit: Int) throws -> [Features.Spot] {
        let patch = try photo.sample(frame, width: width, height: height, inGrey: true)
        return try Features.spots(in: patch, limit: limit, mapping: frame).filter { photo.bounds.contains($0.point) }
    }
}

import Imaging

/// A mapping from a reference photo to a photo, and how well their edges agree under it.
struct Fit {
    /// Detail counts for more, since many devices share their outline.
    private static let weight = (outline: 0.4, detail: 0.6)

    let mapping: Homography
    /// Agreement of all edges: near 1 for the same scene, near 0 for another.
    let outline: Double
    /// Agreement of lettering and other detail, which tells look-alike outlines apart.
    let detail: Double

    var score: Double { Self.weight.outline * outline + Self.weight.detail * detail }
}

/// Where the reference photo with this place in the list may lie, before the edges have had their say.
typealias Guess = (reference: Int, mapping: Homography)

/// Where one reference photo may lie in a photo.
struct Alignment {
    /// The reference's place in the list that was searched.
    let reference: Int
    let fit: Fit
    /// The score at the size before, which is all that a blurred photo can earn.
    var coarserScore = 0.0
}

/// A view of one reference photo on which some distinctive spots agree. It is rough, since they may lie in any plane.
struct Recognition {
    /// So many distinctive spots agree on a device that may be of the same make, and on one that surely is. Two makes
    /// with the same typeface have reached 24.
    private static let inliersOfSameMake = (perhaps: 12, surely: 30)

    let reference: Int
    let mapping: Homography
    /// How many spots agree.
    let inliers: Int
    /// Only the spots round the fields were asked.
    let isNearFields: Bool

    var guess: Guess { (reference, mapping) }
    var isPerhapsSameMake: Bool { inliers >= Self.inliersOfSameMake.perhaps }
    var isSurelySameMake: Bool { inliers >= Self.inliersOfSameMake.surely }
}

import Imaging

/// One place where a reference photo may lie in a photo.
public struct Location {
    /// The reference's place in the list that was sought.
    public let reference: Int
    /// It was found in the photo's mirror image.
    public let isMirrored: Bool
    /// The photo in the coordinates of the reference.
    public let view: PhotoView
    /// The spots show that it is the right device, and its counter lies on one that the finder sees.
    public internal(set) var isOnCounter = false
    let alignment: Alignment

    init(_ alignment: Alignment, reference: Int, in photo: PhotoPyramid, isMirrored: Bool = false) {
        let toPhoto = isMirrored ? Homography(mirroringAt: photo.bounds.center.x) : Homography(scale: 1)
        view = PhotoView(photo: photo, mapping: alignment.fit.mapping.then(toPhoto))
        (self.alignment, self.reference, self.isMirrored) = (alignment, reference, isMirrored)
    }

    /// From 0 to 1: the share of the reference's edges that line up.
    public var score: Double { alignment.fit.score }
    /// The same for coarse edges, which is all that a blurred photo can earn.
    public var coarseScore: Double { alignment.coarserScore }
}

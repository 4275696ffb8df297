import ReadoutCore

/// A photo seen in other coordinates: those of a reference photo, say, or turned so that its lines run level.
public struct PhotoView {
    public let photo: PhotoPyramid
    /// From the view's coordinates to the photo's pixels.
    public let mapping: Homography

    /// Without a mapping, the photo is seen as it is.
    public init(photo: PhotoPyramid, mapping: Homography = Homography(scale: 1)) {
        self.photo = photo
        self.mapping = mapping
    }

    /// A region seen squarely, in colour, stretched to this size. Beyond the photo, its border pixels repeat.
    public func crop(_ region: Quad, width: Int, height: Int) throws -> Raster {
        let frame = Homography(from: Quad(left: 0, top: 0, right: Double(width), bottom: Double(height)), to: region)
        return try photo.sample(frame.then(mapping), width: width, height: height)
    }

    /// Whether all of a region is inside the photo's frame.
    public func shows(_ region: Quad) -> Bool { mapping(region).corners.allSatisfy(photo.bounds.contains) }
}

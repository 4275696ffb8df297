import Imaging
import ReadoutCore

/// A photo seen in the coordinates of a reference photo.
struct AlignedPhoto {
    let photo: PhotoPyramid
    /// From the reference to the photo.
    let mapping: Homography

    func crop(_ region: Quad, width: Int, height: Int) throws -> Raster {
        let frame = Homography(from: Quad(left: 0, top: 0, right: Double(width), bottom: Double(height)), to: region)
        return try photo.sample(frame.then(mapping), width: width, height: height)
    }

    /// Whether all of a region is inside the photo's frame.
    func shows(_ region: Quad) -> Bool { mapping(region).corners.allSatisfy(photo.bounds.contains) }
}

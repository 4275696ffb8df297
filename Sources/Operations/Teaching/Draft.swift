import Dispatch
import Imaging
import ReadoutCore

/// A photo on which someone is drawing a template. Any number of threads may use it at once.
public final class Draft: @unchecked Sendable {
    public static let tileSide = 1024
    private static let overviewSide = 2048

    public let id = String(UInt64.random(in: 0 ... .max), radix: 36)
    public let photo: Photo
    /// The template that is being changed.
    public let origin: StoredTemplate?
    private let pyramid: PhotoPyramid
    private let pyramidQueue = DispatchQueue(label: "readout.draft")

    init(photo: Photo, origin: StoredTemplate?) throws {
        (self.photo, self.origin, pyramid) = (photo, origin, try PhotoPyramid(photo))
    }

    /// The whole photo, small enough for a screen.
    public func overview() throws -> Raster {
        try pyramidQueue.sync { try pyramid.overview(side: Self.overviewSide, inGrey: false) }
    }

    /// A part of the photo, pixel for pixel.
    public func tile(left: Int, top: Int) throws -> Raster {
        try pyramidQueue.sync {
            try pyramid.sample(
                Homography(scale: 1, shift: Point(x: Double(left), y: Double(top))),
                width: min(Self.tileSide, photo.width - left), height: min(Self.tileSide, photo.height - top))
        }
    }
}

import ReadoutCore

/// A photo at the sizes that reading it turns out to need. It decodes no finer than it is asked to sample.
public final class PhotoPyramid {
    /// The first decoding is at least this long on its longer side, which is enough for most work.
    private static let workingSide = 900
    /// Samples further apart than this many pixels would skip detail, so a halved image serves them better.
    private static let widestStep = 1.6

    public let photo: Photo
    private let firstReduction: Int
    private var colour: [Int: Raster] = [:]
    private var grey: [Int: Raster] = [:]
    /// For a mirror image, the pyramid that it is one of.
    private var original: PhotoPyramid?

    public init(_ photo: Photo) throws {
        self.photo = photo
        firstReduction = [8, 4, 2].first { max(photo.width, photo.height) / $0 >= Self.workingSide } ?? 1
        _ = try level(firstReduction, inGrey: false)
    }

    /// The same photo with left and right swapped. It looks at the original, and holds no pixels of its own.
    public init(mirroring original: PhotoPyramid) {
        (photo, firstReduction, self.original) = (original.photo, original.firstReduction, original)
    }

    public var bounds: Quad { Quad(left: 0, top: 0, right: Double(photo.width), bottom: Double(photo.height)) }

    /// An image of this size, whose points `mapping` takes to the full-size photo.
    public func sample(_ mapping: Homography, width: Int, height: Int, inGrey: Bool = false) throws -> Raster {
        if let original {
            let mirrored = mapping.then(Homography(mirroringAt: bounds.center.x))
            return try original.sample(mirrored, width: width, height: height, inGrey: inGrey)
        }
        let covered = mapping(Quad(left: 0, top: 0, right: Double(width), bottom: Double(height)))
        let step = min(covered.width / Double(width), covered.height / Double(height))
        var reduction = 1
        while Double(reduction) * Self.widestStep <= step, reduction < 256 { reduction *= 2 }
        let source = try level(reduction, inGrey: inGrey)
        return try source.warped(by: mapping.then(self.mapping(from: source).inverse), width: width, height: height)
    }

    /// The whole photo, no longer than `side`.
    public func overview(side: Int, inGrey: Bool = true) throws -> Raster {
        if let image = try original?.overview(side: side, inGrey: inGrey) {
            let mirror = Homography(mirroringAt: image.bounds.center.x)
            return try image.warped(by: mirror, width: image.width, height: image.height)
        }
        let longest = max(photo.width, photo.height)
        var reduction = 1
        while longest / (reduction * 2) >= side { reduction *= 2 }
        let scale = min(1, Double(side) / Double(longest))
        return try level(reduction, inGrey: inGrey).resized(
            width: max(1, Int(Double(photo.width) * scale)), height: max(1, Int(Double(photo.height) * scale)))
    }

    /// From an image of the whole photo to the photo at full size.
    public func mapping(from image: Raster) -> Homography {
        Homography(
            scaleX: Double(photo.width) / Double(image.width), scaleY: Double(photo.height) / Double(image.height))
    }

    private func level(_ reduction: Int, inGrey: Bool) throws -> Raster {
        if let known = (inGrey ? grey : colour)[reduction] { return known }
        let image: Raster
        if reduction > firstReduction {
            image = try halved(level(reduction / 2, inGrey: inGrey))
        } else if inGrey {
            image = try level(reduction, inGrey: false).grey()
        } else {
            image = try Stopwatch.time(.decoding) { try decode(reduction) }
        }
        if inGrey { grey[reduction] = image } else { colour[reduction] = image }
        return image
    }

    /// Formats other than JPEG come at full size, so the sizes on the way down are kept too.
    private func decode(_ reduction: Int) throws -> Raster {
        var image = try photo.raster(reduction: reduction)
        var actual = Int((Double(photo.width) / Double(image.width)).rounded())
        while actual < reduction {
            colour[actual] = image
            image = try halved(image)
            actual *= 2
        }
        return image
    }

    private func halved(_ image: Raster) throws -> Raster {
        try image.resized(width: (image.width + 1) / 2, height: (image.height + 1) / 2)
    }
}

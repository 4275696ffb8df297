import ReadoutCore

/// A photo at the sizes that reading it turns out to need. It decodes no finer than it is asked to sample.
///
/// Sizes above the first are kept in grey, which takes a third of the memory. Their colours come from the first.
public final class PhotoPyramid {
    /// The photo at one size.
    private struct Level {
        let image: Raster
        /// From its points to those of the upright photo at full size.
        let mapping: Homography

        func halved() throws -> Level {
            Level(image: try image.halved(), mapping: Homography(scale: 2).then(mapping))
        }

        func inGrey() throws -> Level { Level(image: try image.grey(), mapping: mapping) }

        func sample(_ toPhoto: Homography, width: Int, height: Int) throws -> Raster {
            try image.warped(by: toPhoto.then(mapping.inverse), width: width, height: height)
        }
    }

    /// The first decoding is at least this long on its longer side, which is enough for most work.
    private static let workingSide = 900
    /// Samples further apart than this many pixels would skip detail, so a halved image serves them better.
    private static let widestStep = 1.6
    /// No sample is taken from a level that is reduced more than this.
    private static let greatestReduction = 256

    public let photo: Photo
    private let firstReduction: Int
    /// By their reduction.
    private var (colour, grey): ([Int: Level], [Int: Level]) = ([:], [:])
    /// For a mirror image, the pyramid that it is one of.
    private var original: PhotoPyramid?

    public init(_ photo: Photo) throws {
        self.photo = photo
        firstReduction = [8, 4, 2].first { max(photo.width, photo.height) / $0 >= Self.workingSide } ?? 1
        try Stopwatch.time(.decoding, decodeFirst)
    }

    /// The same photo with left and right swapped. It looks at the original, and holds no pixels of its own.
    public init(mirroring original: PhotoPyramid) {
        (photo, firstReduction, self.original) = (original.photo, original.firstReduction, original)
    }

    public var bounds: Quad { photo.bounds }

    /// An image of this size, whose points `mapping` takes to the full-size photo.
    public func sample(_ mapping: Homography, width: Int, height: Int, inGrey: Bool = false) throws -> Raster {
        if let original {
            let mirrored = mapping.then(Homography(mirroringAt: bounds.center.x))
            return try original.sample(mirrored, width: width, height: height, inGrey: inGrey)
        }
        let covered = mapping(Quad(left: 0, top: 0, right: Double(width), bottom: Double(height)))
        let step = min(covered.width / Double(width), covered.height / Double(height))
        var reduction = 1
        while Double(reduction) * Self.widestStep <= step, reduction < Self.greatestReduction { reduction *= 2 }
        if inGrey { return try greyLevel(reduction).sample(mapping, width: width, height: height) }
        let colours = try colourLevel(max(reduction, firstReduction)).sample(mapping, width: width, height: height)
        guard reduction < firstReduction else { return colours }
        return try greyLevel(reduction).sample(mapping, width: width, height: height).tinted(like: colours)
    }

    /// The whole photo, no longer than `side`.
    public func overview(side: Int, inGrey: Bool = true) throws -> Raster {
        let scale = min(1, Double(side) / max(bounds.width, bounds.height))
        let (width, height) = (max(1, Int(bounds.width * scale)), max(1, Int(bounds.height * scale)))
        return try sample(mapping(fromWidth: width, height: height), width: width, height: height, inGrey: inGrey)
    }

    /// From an image of the whole photo to the photo at full size.
    public func mapping(from image: Raster) -> Homography { mapping(fromWidth: image.width, height: image.height) }

    private func mapping(fromWidth width: Int, height: Int) -> Homography {
        Homography(scaleX: bounds.width / Double(width), scaleY: bounds.height / Double(height))
    }

    /// Formats other than JPEG come at full size, so the sizes on the way down are kept too.
    private func decodeFirst() throws {
        let image = try photo.raster(reduction: firstReduction)
        var level = Level(image: image, mapping: mapping(from: image))
        var reduction = Int((max(bounds.width, bounds.height) / Double(max(image.width, image.height))).rounded())
        while reduction < firstReduction {
            grey[reduction] = try level.inGrey()
            level = try level.halved()
            reduction *= 2
        }
        colour[firstReduction] = level
    }

    private func colourLevel(_ reduction: Int) throws -> Level {
        let level = try colour[reduction] ?? colourLevel(reduction / 2).halved()
        colour[reduction] = level
        return level
    }

    private func greyLevel(_ reduction: Int) throws -> Level {
        let level = try grey[reduction] ?? newGreyLevel(reduction)
        grey[reduction] = level
        return level
    }

    private func newGreyLevel(_ reduction: Int) throws -> Level {
        if reduction == firstReduction { return try colourLevel(reduction).inGrey() }
        if reduction > firstReduction { return try greyLevel(reduction / 2).halved() }
        let (image, mapping) = try Stopwatch.time(.decoding) { try photo.storedGrey(reduction: reduction) }
        return Level(image: image, mapping: mapping)
    }
}

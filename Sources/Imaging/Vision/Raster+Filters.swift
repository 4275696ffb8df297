import CVision
import ReadoutCore

/// OpenCV or Leptonica gave up, which with valid arguments means that memory ran out.
public struct VisionFailure: Error, CustomStringConvertible {
    public var description: String { "image processing failed, probably for lack of memory" }
}

extension Raster {
    var size: VisionSize { VisionSize(width: Int32(width), height: Int32(height), channels: Int32(channels)) }

    public var bounds: Quad { Quad(left: 0, top: 0, right: Double(width), bottom: Double(height)) }

    /// Scaled to exactly this size, whatever its proportions.
    public func resized(width: Int, height: Int) throws -> Raster {
        if width == self.width, height == self.height { return self }
        return try Raster(width: width, height: height, channels: channels) { vision_resize(pixels, size, $0, $1) }
    }

    /// `mapping` takes points of the result to points of this image, whose border pixels repeat beyond it.
    public func warped(by mapping: Homography, width: Int, height: Int) throws -> Raster {
        let half = Homography(scale: 1, shift: Point(x: 0.5, y: 0.5))
        let matrix = half.then(mapping).then(half.inverse).entries
        return try Raster(width: width, height: height, channels: channels) {
            vision_warp(pixels, size, $0, $1, matrix)
        }
    }

    /// A region seen squarely, stretched to this size.
    public func crop(_ region: Quad, width: Int, height: Int) throws -> Raster {
        let frame = Homography(from: Quad(left: 0, top: 0, right: Double(width), bottom: Double(height)), to: region)
        return try warped(by: frame, width: width, height: height)
    }

    /// With one channel.
    public func grey() throws -> Raster {
        if channels == 1 { return self }
        return try Raster(width: width, height: height, channels: 1) { target, _ in vision_grey(pixels, size, target) }
    }

    /// This grey image's brightness with the colours of another of its size.
    func tinted(like colour: Raster) throws -> Raster {
        try Raster(width: width, height: height, channels: 3) { vision_tint(pixels, colour.pixels, $1, $0) }
    }

    /// Each pixel is the mean of four. An odd last row or column is left out.
    func halved() throws -> Raster {
        try Raster(width: max(1, width / 2), height: max(1, height / 2), channels: channels) {
            vision_halve(pixels, size, $0, $1)
        }
    }

    /// `sigma` is in pixels.
    public func blurred(sigma: Double) throws -> Raster {
        try Raster(width: width, height: height, channels: channels) { vision_blur(pixels, $1, $0, sigma) }
    }

    /// With whatever is dark and narrower than `side` pixels filled in from its surroundings.
    public func closed(side: Int) throws -> Raster {
        try Raster(width: width, height: height, channels: channels) { vision_close(pixels, $1, $0, Int32(side)) }
    }

    /// Where the top left corner of a smaller grey image fits this grey one best. The likeness is from -1 to 1.
    public func bestFit(of pattern: Raster) throws -> (corner: Point, likeness: Double) {
        var (corner, likeness) = (VisionPoint(), 0.0)
        guard vision_best_fit(pixels, size, pattern.pixels, pattern.size, &corner, &likeness) else {
            throw VisionFailure()
        }
        return (Point(x: Double(corner.x), y: Double(corner.y)), likeness)
    }

    /// Grey, with the contrast of each neighbourhood raised.
    public func equalized() throws -> Raster {
        let grey = try grey()
        return try Raster(width: width, height: height, channels: 1) { vision_equalize(grey.pixels, $1, $0, 2.5) }
    }

    /// For each pixel, how fast the grey level rises along x and y after smoothing by `sigma`.
    public func gradients(sigma: Double) throws -> [SIMD2<Float>] {
        let grey = try grey()
        return try Array(unsafeUninitializedCapacity: width * height) { buffer, count in
            let done = buffer.withMemoryRebound(to: Float.self) {
                vision_gradients(grey.pixels, grey.size, $0.baseAddress, sigma)
            }
            guard done else { throw VisionFailure() }
            count = width * height
        }
    }

    /// The convex hulls, clockwise, of the areas on either side of a grey level.
    public func hulls(threshold: Int, leastArea: Double) throws -> [[Point]] {
        let grey = try grey()
        var hulls: [[Point]] = []
        let done = withUnsafeMutablePointer(to: &hulls) { context in
            vision_hulls(grey.pixels, grey.size, Int32(threshold), leastArea, context) { context, points, count in
                let hull = UnsafeBufferPointer(start: points, count: Int(count)).map(Point.init)
                context?.assumingMemoryBound(to: [[Point]].self).pointee.append(hull)
            }
        }
        guard done else { throw VisionFailure() }
        return hulls
    }

    /// `fill` writes all pixels, and returns whether it could.
    init(width: Int, height: Int, channels: Int, fill: (UnsafeMutablePointer<UInt8>?, VisionSize) -> Bool)
        throws
    {
        let size = VisionSize(width: Int32(width), height: Int32(height), channels: Int32(channels))
        let pixels = try [UInt8](unsafeUninitializedCapacity: width * height * channels) { buffer, count in
            guard fill(buffer.baseAddress, size) else { throw VisionFailure() }
            count = width * height * channels
        }
        self.init(width: width, height: height, channels: channels, pixels: pixels)
    }
}

extension Point {
    /// OpenCV counts from the centre of the first pixel.
    init(_ point: VisionPoint) { self.init(x: Double(point.x) + 0.5, y: Double(point.y) + 0.5) }
}

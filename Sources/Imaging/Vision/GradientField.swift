import CVision

/// An image's gradients, which can also be looked up between its pixels.
public struct GradientField {
    public let width: Int
    /// Row by row.
    public let values: [SIMD2<Float>]
    private let size: VisionSize

    /// The image is first smoothed by `sigma` pixels.
    public init(_ image: Raster, sigma: Double) throws {
        (width, values, size) = (image.width, try image.gradients(sigma: sigma), image.size)
    }

    @inlinable public subscript(x: Int, y: Int) -> SIMD2<Float> { values[y * width + x] }

    /// Zero outside the image. Many points at once are far quicker than one by one.
    public func at(_ points: [SIMD2<Float>]) -> [SIMD2<Float>] {
        guard min(size.width, size.height) > 1 else { return points.map { _ in .zero } }
        return Array(unsafeUninitializedCapacity: points.count) { samples, count in
            vision_sample_gradients(values, size, points, Int32(points.count), samples.baseAddress)
            count = points.count
        }
    }
}

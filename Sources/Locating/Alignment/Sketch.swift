import Imaging
import ReadoutCore

/// The coarse edges of a photo. Comparing two takes a microsecond, which picks a fixed camera among many templates.
struct Sketch: Sendable {
    /// In pixels: so coarse that a camera may have been nudged.
    private static let (width, height) = (48, 28)
    private static let smoothing = 0.7
    /// In grey levels a pixel. Stronger edges all count about alike, so that the light does not matter.
    private static let noise: Float = 2

    private let edges: [SIMD8<Float>]

    /// `weight` gives the say of each point of the photo.
    init(of photo: PhotoPyramid, weight: ((Point) -> Double)? = nil) throws {
        let frame = Homography(
            from: Quad(left: 0, top: 0, right: Double(Self.width), bottom: Double(Self.height)), to: photo.bounds)
        let image = try photo.sample(
            Homography(scale: 0.5).then(frame), width: 2 * Self.width, height: 2 * Self.height, inGrey: true)
        var gradients = try image.resized(width: Self.width, height: Self.height).gradients(sigma: Self.smoothing)
            .map { $0 / (($0 * $0).sum() + Self.noise * Self.noise).squareRoot() }
        if let weight {
            for index in gradients.indices {
                let point = frame(Point(x: Double(index % Self.width) + 0.5, y: Double(index / Self.width) + 0.5))
                gradients[index] *= Float(weight(point))
            }
        }
        let length = gradients.reduce(1e-3) { $0 + ($1 * $1).sum() }.squareRoot()
        edges = stride(from: 0, to: gradients.count, by: 4).map { index in
            let low = SIMD4(lowHalf: gradients[index], highHalf: gradients[index + 1])
            return SIMD8(lowHalf: low, highHalf: SIMD4(lowHalf: gradients[index + 2], highHalf: gradients[index + 3]))
                / length
        }
    }

    /// From 1 for the same picture to about 0 for an unrelated one.
    func likeness(to other: Sketch) -> Float { zip(edges, other.edges).reduce(SIMD8.zero) { $0 + $1.0 * $1.1 }.sum() }
}

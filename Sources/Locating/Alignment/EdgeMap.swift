import Imaging
import ReadoutCore

/// The grey-level gradients of a rectified patch.
struct EdgeMap {
    /// In grey levels a pixel. Weaker gradients are mostly noise, and count for less.
    private static let noise: Float = 1.2
    /// In pixels: enough to take out JPEG's blocks, and too little to merge the strokes of small print.
    private static let smoothing = 0.8
    /// The mean of the fourth power of a cosine's positive part, which is what unrelated edges score.
    private static let byChance: Float = 3 / 16

    let width: Int
    let height: Int
    private let gradients: [SIMD2<Float>]

    init(_ image: Raster) throws {
        (width, height) = (image.width, image.height)
        gradients = try image.gradients(sigma: Self.smoothing)
    }

    subscript(x: Int, y: Int) -> SIMD2<Float> { gradients[y * width + x] }

    /// Zero outside the patch.
    @inline(__always)
    func gradient(at point: SIMD2<Float>) -> SIMD2<Float> {
        let corner = point - 0.5
        guard corner.x >= 0, corner.y >= 0, corner.x < Float(width - 1), corner.y < Float(height - 1) else {
            return .zero
        }
        let (x, y) = (Int(corner.x), Int(corner.y))
        let (across, down) = (corner.x - Float(x), corner.y - Float(y))
        // The guard above stands in for four checks of the index, in the hottest loop of alignment.
        return gradients.withUnsafeBufferPointer { gradients in
            let (top, bottom) = (y &* width &+ x, (y &+ 1) &* width &+ x)
            let upper = gradients[top] + (gradients[top &+ 1] - gradients[top]) * across
            let lower = gradients[bottom] + (gradients[bottom &+ 1] - gradients[bottom]) * across
            return upper + (lower - upper) * down
        }
    }

    /// 1 for a clear edge that faces along `normal`; 0 on average for unrelated edges and for flat areas.
    @inline(__always)
    func agreement(at point: SIMD2<Float>, normal: SIMD2<Float>) -> Float {
        let gradient = gradient(at: point)
        let energy = (gradient * gradient).sum()
        guard energy > 0 else { return 0 }
        let facing = max(0, (gradient * normal).sum())
        let squaredCosine = facing * facing / energy
        let clarity = energy / (energy + Self.noise * Self.noise)
        return clarity * (squaredCosine * squaredCosine - Self.byChance) / (1 - Self.byChance)
    }
}

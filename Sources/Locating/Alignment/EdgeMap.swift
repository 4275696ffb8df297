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
    private let field: GradientField

    init(_ image: Raster) throws {
        (width, height) = (image.width, image.height)
        field = try GradientField(image, sigma: Self.smoothing)
    }

    subscript(x: Int, y: Int) -> SIMD2<Float> { field[x, y] }

    /// Zero outside the patch.
    func gradients(at points: [SIMD2<Float>]) -> [SIMD2<Float>] { field.at(points) }

    /// 1 for a clear edge that faces along `normal`; 0 on average for unrelated edges and for flat areas.
    @inline(__always)
    static func agreement(of gradient: SIMD2<Float>, with normal: SIMD2<Float>) -> Float {
        let energy = gradient.dot(gradient)
        guard energy > 0 else { return 0 }
        let facing = max(0, gradient.dot(normal))
        let squaredCosine = facing * facing / energy
        let clarity = energy / (energy + Self.noise * Self.noise)
        return clarity * (squaredCosine * squaredCosine - Self.byChance) / (1 - Self.byChance)
    }
}

extension SIMD2<Float> {
    @inline(__always)
    func dot(_ other: Self) -> Float { x * other.x + y * other.y }
}

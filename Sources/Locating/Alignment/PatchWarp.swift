import Imaging
import ReadoutCore

/// A small perspective change of a patch, fitted to pulls that each fix a point in one direction only.
struct PatchWarp {
    struct Pull {
        let from: SIMD2<Float>
        let to: SIMD2<Float>
        let normal: SIMD2<Float>
        let weight: Float
    }

    /// How firmly each parameter stays at zero where the edges leave it free: shifts hardly, perspective most.
    private static let stiffness = SIMD8<Float>(0.03, 0.03, 0.002, 0.03, 0.03, 0.002, 0.1, 0.1)

    /// A homography's first eight entries less the identity's, for coordinates from -1 to 1.
    private var parameters = SIMD8<Float>.zero
    private let center: SIMD2<Float>
    private let radius: Float

    init(width: Int, height: Int) {
        center = SIMD2(Float(width), Float(height)) / 2
        radius = center.max()
    }

    var mapping: Homography {
        let toPatch = Homography(scale: Double(radius), shift: Point(center))
        let entries = (0..<8).map { Double(parameters[$0]) + ($0 % 4 == 0 ? 1 : 0) } + [1]
        return toPatch.inverse.then(Homography(entries)).then(toPatch)
    }

    func apply(_ point: SIMD2<Float>) -> SIMD2<Float> {
        let unit = (point - center) / radius
        let moved = SIMD2(
            unit.x + parameters[0] * unit.x + parameters[1] * unit.y + parameters[2],
            unit.y + parameters[3] * unit.x + parameters[4] * unit.y + parameters[5])
        return center + moved * radius / (1 + parameters[6] * unit.x + parameters[7] * unit.y)
    }

    /// Least squares, reweighted so that pulls further off than `tolerance` pixels lose their say.
    mutating func fit(_ pulls: [Pull], tolerance: Float) {
        for tolerance in [2 * tolerance, tolerance, tolerance / 2] {
            var matrix = [SIMD8<Float>](repeating: .zero, count: 8)
            var target = SIMD8<Float>.zero
            for pull in pulls {
                let (from, to, normal) = ((pull.from - center) / radius, (pull.to - center) / radius, pull.normal)
                let miss = ((apply(pull.from) - pull.to) * normal).sum() / tolerance
                let along = (to * normal).sum()
                let row = SIMD8(
                    normal.x * from.x, normal.x * from.y, normal.x, normal.y * from.x, normal.y * from.y, normal.y,
                    -along * from.x, -along * from.y)
                let weighted = row * (pull.weight / (1 + miss * miss))
                for index in 0..<8 { matrix[index] += weighted * row[index] }
                target += weighted * ((to - from) * normal).sum()
            }
            for index in 0..<8 { matrix[index][index] += Self.stiffness[index] }
            parameters = Self.solve(matrix, target)
        }
    }

    /// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
    private static func solve(_ matrix: [SIMD8<Float>], _ target: SIMD8<Float>) -> SIMD8<Float> {
        var (matrix, target) = (matrix, target)
        for pivot in 0..<8 {
            target[pivot] /= matrix[pivot][pivot]
            matrix[pivot] /= matrix[pivot][pivot]
            for row in 0..<8 where row != pivot {
                target[row] -= target[pivot] * matrix[row][pivot]
                matrix[row] -= matrix[pivot] * matrix[row][pivot]
            }
        }
        return target
    }
}

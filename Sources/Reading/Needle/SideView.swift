import Glibc
import Imaging
import ReadoutCore

/// Seen from the side, a round scale is an ellipse, and equal steps on it no longer make equal angles.
public enum SideView {
    /// Three marks fit some ellipse however carelessly they were placed.
    private static let fewestMarks = 4
    /// In turns. On a shorter arc, an ellipse cannot be told from a hub that is off.
    private static let leastSweep = 0.4
    /// The logarithm of length over width. Less is within the error of a person's marks, and more cannot be read.
    private static let squeezes = 0.06...0.8
    /// Marks that miss the ellipse by more than this share of its radius do not lie on one ring.
    private static let mostMiss = 0.06

    /// From a circle of radius 1 round (0, 0) to an ellipse. `squeeze` is as long as the logarithm of length over
    /// width, and points at twice the angle of the long axis. It turns nothing, so up stays up.
    public static func mapping(center: Point, radius: Double, squeeze: Point) -> Homography {
        let half = squeeze.length / 2
        let (even, odd) = (radius * cosh(half), squeeze * (half > 0 ? radius * sinh(half) / squeeze.length : 0))
        return Homography(
            origin: center, right: Point(x: even + odd.x, y: odd.y), down: Point(x: odd.y, y: even - odd.x))
    }

    /// From the face as it would look from the front to the photo with these marks. Nil if they show no side view.
    public static func mapping(center: Point, marks: [ScaleMark]) -> Homography? {
        guard marks.count >= fewestMarks, GaugeScale(center: center, marks: marks).sweep >= leastSweep else {
            return nil
        }
        // On an ellipse, 1 / distance² is a constant plus a wave in the doubled angle.
        let spokes = marks.map { $0.at - center }
        let terms = spokes.map { spoke -> SIMD3<Double> in
            let doubled = 2 * atan2(spoke.y, spoke.x)
            return SIMD3(1, cos(doubled), sin(doubled))
        }
        let wanted = spokes.map { 1 / $0.dot($0) }
        let fit = leastSquares(terms: terms, wanted: wanted)
        let wave = Point(x: fit.y, y: fit.z)
        let squeeze = atanh(wave.length / fit.x)
        let isOneRing = zip(terms, wanted).allSatisfy { terms, wanted in
            let fitted: Double = (terms * fit).sum()
            return abs((wanted / fitted).squareRoot() - 1) < mostMiss
        }
        guard squeezes.contains(squeeze), isOneRing else { return nil }
        let radius = pow(fit.x * fit.x - wave.dot(wave), -0.25)
        return mapping(center: center, radius: radius, squeeze: wave.unit * -squeeze)
    }

    /// The weights with which the terms come nearest to what is wanted, by Cramer's rule.
    private static func leastSquares(terms: [SIMD3<Double>], wanted: [Double]) -> SIMD3<Double> {
        var (columns, target) = ([SIMD3<Double>](repeating: .zero, count: 3), SIMD3<Double>.zero)
        for (term, value) in zip(terms, wanted) {
            for index in 0..<3 { columns[index] += term * term[index] }
            target += term * value
        }
        func determinant(replacing index: Int?) -> Double {
            let used = (0..<3).map { $0 == index ? target : columns[$0] }
            return (0..<3).reduce(0) { (sum: Double, row: Int) in
                let (next, last) = ((row + 1) % 3, (row + 2) % 3)
                let minor: Double = used[1][next] * used[2][last] - used[1][last] * used[2][next]
                return sum + used[0][row] * minor
            }
        }
        return SIMD3((0..<3).map(determinant)) / determinant(replacing: nil)
    }
}

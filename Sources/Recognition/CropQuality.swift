import Imaging
import ReadoutCore

/// How good a picture of a field the photo gives, whatever the field shows.
struct CropQuality {
    private static let height = 48

    /// The share of the edges' steepness that a slight further blur takes away: about 0.4 if sharp, near 0 if not.
    let sharpness: Double
    /// How much of the most washed-out stretch of the field is pure white, beyond what is usual in it.
    let glare: Double

    var isBlurred: Bool { sharpness < 0.12 }
    var hasGlare: Bool { glare > 0.4 }

    init(_ placement: Placement, in view: AlignedPhoto) throws {
        let outline = placement.outline
        let rows = if case .gauge = placement { 3 * Self.height } else { Self.height }
        let columns = Int(min(40, max(0.5, outline.width / outline.height)) * Double(rows))
        try self.init(view.crop(outline, width: columns, height: rows).grey())
    }

    init(_ crop: Raster) throws {
        let (rows, columns) = (crop.height, crop.width)

        // Only the strongest edges count, so that noise does not pass for detail.
        let (fine, coarse) = (try crop.gradients(sigma: 0.6), try crop.blurred(sigma: 1.2).gradients(sigma: 0.6))
        func steepness(_ gradients: [SIMD2<Float>]) -> SIMD2<Double> {
            let sums = gradients.reduce(SIMD2<Float>.zero) { $0 + ($1 * $1) * ($1 * $1) }
            return SIMD2<Double>(sums.squareRoot().squareRoot()) + 1e-6
        }
        sharpness = 1 - (steepness(coarse) / steepness(fine)).max()

        let stretch = max(1, min(rows / 3, columns))
        let whites = stride(from: 0, through: columns - stretch, by: stretch).map { left in
            let count = (0..<rows).reduce(0) { count, row in
                count + crop.pixels[row * columns + left..<row * columns + left + stretch].count { $0 >= 245 }
            }
            return Double(count) / Double(rows * stretch)
        }.sorted()
        glare = (whites.last ?? 0) - whites[whites.count / 4]
    }
}

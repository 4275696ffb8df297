import Imaging
import Inference
import ReadoutCore

/// Finds where a gauge's needle or a dial's pointer points.
enum Pointer {
    /// How far each crop reaches, in radii of the scale.
    private static let reaches = [1.25, 1.1, 1.4]

    /// The chances of evenly spaced directions, clockwise from `zero`. They lack the chance that no pointer is seen.
    static func directions(from center: Point, zero: Point, in view: PhotoView, by model: Model) throws -> [Double] {
        let side = model.card.height
        return mean(
            of: try reaches.map { reach in
                let crop = try view.crop(Quad(center: center, up: (zero - center) * reach), width: side, height: side)
                return try model.run(crop)[0].dropLast().map(Double.init)
            })
    }
}

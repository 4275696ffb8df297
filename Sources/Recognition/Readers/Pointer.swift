import ReadoutCore

/// Finds where a gauge's needle or a dial's pointer points.
enum Pointer {
    private static let side = 160
    /// How far each crop reaches, in radii of the scale.
    private static let reaches = [1.25, 1.1, 1.4]

    /// The chances of evenly spaced directions, clockwise from `zero`. They lack the chance that no pointer is seen.
    static func directions(from center: Point, zero: Point, in view: AlignedPhoto) throws -> [Double] {
        mean(
            of: try reaches.map { reach in
                let crop = try view.crop(Quad(center: center, up: (zero - center) * reach), width: side, height: side)
                return try BuiltInModels.pointer.get().run(crop)[0].dropLast().map(Double.init)
            })
    }
}

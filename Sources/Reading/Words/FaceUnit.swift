import Imaging
import Inference
import ReadoutCore

/// Reads the unit that is printed on a gauge.
public enum FaceUnit {
    /// The middle of the face, which the scale leaves free, in its radii.
    private static let area = Quad(left: -0.5, top: -0.7, right: 0.5, bottom: 0.95)
    /// In pixels: the radius at which the face is searched, and the height of the tallest word.
    private static let (radius, tallestWord) = (160.0, 40.0)
    private static let leastChance = 0.8

    /// `face` shows the scale as a circle of radius 1 round (0, 0). Nil unless exactly one unit is plain to see.
    public static func find(in face: PhotoView, models: ModelSet) throws -> String? {
        let patch = Patch(image: try face.crop(area, width: Int(area.width * radius), height: Int(area.height * radius)))
        let units = try patch.words(noHigherThan: tallestWord).compactMap { box in
            try patch.units(in: box, by: models.print).first { $0.value > leastChance }?.key.symbol
        }
        // A lone letter is too often a part of something else.
        let named = units.filter { $0.count > 1 }.distinct
        return named.count == 1 ? named[0] : nil
    }
}

import Imaging
import Inference
import ReadoutCore

/// The thin strokes round the right end of a display's digits, without its ground, its backlight and the edges of its
/// window, which are often stronger than any of its print. Boxes are in the map's pixels.
struct StrokeMap: Sendable {
    /// The map's levels from which something is a mark.
    enum Depth: Int {
        case plain = 85
        case faint = 55
    }

    /// In pixels.
    static let fieldHeight = 72.0
    /// In heights of the field: where a unit may stand, from the field's right end and from its top.
    private static let reach = (left: -2.0, right: 2.0, top: -0.6, bottom: 1.85)
    /// In pixels: the widest stroke, and the blur that evens out a sensor's noise.
    private static let (widestStroke, noiseBlur) = (19, 0.8)
    /// Grey levels added to a ground, so that noise on a black one is not taken for deep strokes.
    private static let darkestGround: Float = 10
    /// The digits' strokes are as deep as this share of their box's pixels.
    private static let strokeQuantile = 0.94
    /// The map's level for strokes as deep as the digits'.
    private static let digitLevel: Float = 190
    /// In pixels: how high a letter may be.
    private static let letterHeights = 0.12 * fieldHeight...0.7 * fieldHeight
    /// In heights of a letter: how wide some letters that run together may be, and the widest gap in a unit. A display
    /// keeps room for the letters of its other units.
    private static let (widestMark, widestGap) = (5.0, 1.5)
    /// No unit falls into more marks than this.
    private static let mostMarks = 6
    /// In heights of a letter: the widest gap with which a word is read, and the white margin round it.
    private static let (readGap, readMargin) = (0.2, 1.0)
    /// A display's ground is at most this many times lighter or darker than that of its digits.
    private static let groundRatio = 1.5

    /// From 0 on the ground.
    let depths: Raster
    /// The part of the field that the map holds.
    let digits: Quad
    /// From the map to the coordinates of the photo's view.
    let toView: Homography
    private let ground: Raster

    init(beside region: Quad, in view: PhotoView, isLightOnDark: Bool) throws {
        let (reach, unit) = (Self.reach, Self.fieldHeight)
        let area = region.levelBox(
            left: region.aspect + reach.left, top: reach.top, right: region.aspect + reach.right, bottom: reach.bottom)
        var grey = try view.crop(
            area, width: Int((reach.right - reach.left) * unit), height: Int((reach.bottom - reach.top) * unit)
        ).grey().blurred(sigma: Self.noiseBlur)
        if isLightOnDark { grey.pixels = grey.pixels.map { .max - $0 } }
        toView = Homography(from: grey.bounds, to: area)
        digits = Quad(
            left: max(0, -reach.left - region.aspect) * unit, top: -reach.top * unit, right: -reach.left * unit,
            bottom: (1 - reach.top) * unit)
        ground = try grey.closed(side: Self.widestStroke)

        let ground = ground.pixels
        func depth(at index: Int) -> Float {
            (Float(ground[index]) - Float(grey.pixels[index])) / (Float(ground[index]) + Self.darkestGround)
        }
        let ofDigits = Self.indices(in: digits, of: grey, step: 2).map(depth).sorted()
        let deep = ofDigits.isEmpty ? 0 : ofDigits[Int(Self.strokeQuantile * Double(ofDigits.count))]
        let gain = Self.digitLevel / max(deep, 1 / Float(UInt8.max))
        depths = Raster(
            width: grey.width, height: grey.height, channels: 1,
            pixels: ground.indices.map { UInt8(clamping: Int(depth(at: $0) * gain)) })
    }

    /// Each row of neighbouring marks on the display's own ground, and each part of such a row.
    func possibleWords(_ depth: Depth = .plain) throws -> [[Quad]] {
        let usualGround = groundLevel(in: digits)
        let marks = try depths.hulls(threshold: depth.rawValue, leastArea: 1)
            .map { Quad(around: $0).grown(by: 0.5) }
            .filter { Self.letterHeights.contains($0.height) && $0.aspect < Self.widestMark }
            .filter { (1 / Self.groundRatio...Self.groundRatio).contains(groundLevel(in: $0) / usualGround) }
            .sorted { $0.topLeft.x < $1.topLeft.x }
        return marks.indices.flatMap { first in
            let row = marks[(first + 1)...].reduce(into: [marks[first]]) { row, next in
                let word = Quad(around: row.flatMap(\.corners))
                let isFurther = next.topRight.x > word.topRight.x
                if isFurther, Patch.continues(word, with: next, widestGap: Self.widestGap) { row.append(next) }
            }
            return (1...min(row.count, Self.mostMarks)).map { Array(row.prefix($0)) }
        }
    }

    /// The units that some marks may spell, read side by side and with nothing round them.
    func units(in marks: [Quad], by model: LineModel) throws -> [PrintedUnit: Double] {
        let word = Quad(around: marks.flatMap(\.corners))
        let strokes = try part(word.grown(by: 1))
        let inked = marks.map { $0.grown(by: Self.readGap / 2 * word.height + 1) }
        let columns = (0..<strokes.width).filter { column in
            inked.contains { ($0.topLeft.x...$0.topRight.x).contains(word.topLeft.x + Double(column)) }
        }
        let (margin, deepest) = (Int(Self.readMargin * word.height), max(1, Int(strokes.pixels.max() ?? 0)))
        let (width, height) = (columns.count + 2 * margin, strokes.height + 2 * margin)
        var picture = Raster(
            width: width, height: height, channels: 3, pixels: Array(repeating: .max, count: width * height * 3))
        for y in 0..<strokes.height {
            for (x, column) in columns.enumerated() {
                let start = ((y + margin) * width + x + margin) * 3
                let level =
                    UInt8.max - UInt8(Int(strokes.pixels[y * strokes.width + column]) * Int(UInt8.max) / deepest)
                picture.pixels.replaceSubrange(start..<start + 3, with: repeatElement(level, count: 3))
            }
        }
        return try Patch(image: picture).units(in: picture.bounds.grown(by: -Double(margin)), by: model)
    }

    /// The depths in an upright box.
    func part(_ box: Quad) throws -> Raster {
        try depths.crop(box, width: Int(box.width.rounded()), height: Int(box.height.rounded()))
    }

    /// Whether a box holds a stroke as deep as a plain mark's.
    func hasStroke(in box: Quad) -> Bool {
        Self.indices(in: box, of: depths).contains { depths.pixels[$0] > Depth.plain.rawValue }
    }

    private func groundLevel(in box: Quad) -> Double {
        let levels = Self.indices(in: box, of: ground, step: 2).map { ground.pixels[$0] }.sorted()
        return Double(Self.darkestGround) + (levels.isEmpty ? 0 : Double(levels[levels.count / 2]))
    }

    /// Those of every `step`th row and column.
    private static func indices(in box: Quad, of image: Raster, step: Int = 1) -> [Int] {
        let rows = stride(from: max(0, Int(box.topLeft.y)), to: min(image.height, Int(box.bottomRight.y)), by: step)
        let columns = stride(from: max(0, Int(box.topLeft.x)), to: min(image.width, Int(box.bottomRight.x)), by: step)
        return rows.flatMap { y in columns.map { y * image.width + $0 } }
    }
}

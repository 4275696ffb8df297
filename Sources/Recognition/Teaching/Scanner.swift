import Glibc
import Imaging
import Inference
import Reading
import ReadoutCore

/// Looks for print and segments all over a photo, at every size, with the models that will later read them. It finds
/// the labels, codes and small numbers that the finder does not mark.
struct Scanner {
    /// The largest characters tried, as a share of the photo's height, and how many times each size is the next.
    private static let (largestShare, sizeStep) = (0.55, 1.4)
    /// No model reads characters of fewer pixels.
    private static let leastHeight = 6.0
    /// How many of the smallest characters tried would fill the photo's length.
    private static let smallest = (print: 120.0, segments: 42.0)
    /// The share of its input's height that each model expects characters to fill.
    private static let fill = (segments: 0.64, print: 0.45, textModel: 0.62)
    /// Tilt is judged in an image this long, by the gradients steeper than noise, in grey levels a pixel.
    private static let (tiltSide, noise) = (480, 2.0)
    /// In degrees. Up to this tilt, a level scan would see nothing new.
    private static let slightTilt = 4.0

    /// The photo, turned so that its lines run level.
    let view: PhotoView
    private let area: Quad
    private let models: ModelSet

    /// `angle` is that of the lines, clockwise in radians.
    init(photo: PhotoPyramid, angle: Double, models: ModelSet) {
        let turn = Homography([cos(angle), -sin(angle), 0, sin(angle), cos(angle), 0, 0, 0, 1])
        view = PhotoView(photo: photo, mapping: turn)
        area = Quad(around: turn.inverse(photo.bounds).corners)
        self.models = models
    }

    /// The angles at which lines of characters may run, the likeliest first. Never empty.
    static func angles(in photo: PhotoPyramid) throws -> [Double] {
        // Strokes run along a line or across it, so edges vote for a whole degree from -45 to 44.
        var votes = [Double](repeating: 0, count: 90)
        for gradient in try photo.overview(side: tiltSide).gradients(sigma: 1.2).map(Point.init)
        where gradient.length > noise {
            votes[Int(atan2(gradient.y, gradient.x) * 180 / .pi + (360 + 45.5)) % 90] += gradient.length
        }
        let smooth = votes.indices.map { degree in (-2...2).reduce(0) { $0 + votes[(degree + $1 + 90) % 90] } }
        let tilt = Double((smooth.indexOfLargest ?? 45) - 45)
        let upright = abs(tilt) > slightTilt ? [tilt, 0] : [tilt]
        return (upright + [tilt + 90, tilt - 90, tilt + 180]).map { $0 * .pi / 180 }
    }

    /// Print alone, in the coordinates of `view`. One place is usually in many rows.
    func print(engines: TextEngines) throws -> [CharacterRow] {
        guard let detector = try engines.textDetector(), let model = try engines.textModel() else {
            return runs(of: try bands(smallest: Self.smallest.print).map(printed))
        }
        let rows = try detector.lines(in: area, of: view).flatMap { band in
            [try line(of: .print, in: band, by: model, fill: Self.fill.textModel), try printed(in: band)]
        }
        return runs(of: rows)
    }

    /// The same with segments.
    func rows(engines: TextEngines) throws -> [CharacterRow] {
        let segments = try bands(smallest: Self.smallest.segments).map {
            try line(of: .segments, in: $0, by: models.segments, fill: Self.fill.segments)
        }
        return try runs(of: segments) + print(engines: engines)
    }

    private func runs(of rows: [CharacterRow]) -> [CharacterRow] {
        rows.flatMap(\.runs).filter { view.photo.bounds.contains(view.mapping($0.box.center)) }
    }

    private var length: Double { max(view.photo.bounds.width, view.photo.bounds.height) }

    private func bands(smallest: Double) throws -> [Quad] {
        try sequence(first: area.height * Self.largestShare) { $0 / Self.sizeStep }
            .prefix { $0 >= max(Self.leastHeight, length / smallest) }
            .flatMap { try Bands.find(in: area, of: view, height: $0) }
    }

    private func printed(in band: Quad) throws -> CharacterRow {
        try line(of: .print, in: band, by: models.print, fill: Self.fill.print)
    }

    private func line(of style: CharacterRow.Style, in band: Quad, by model: LineModel, fill: Double) throws
        -> CharacterRow
    {
        let crop = band.grown(by: band.height * (1 / fill - 1) / 2)
        let marks = try model.read(crop, in: view).likeliest.map {
            CharacterRow.Mark(character: $0.character, x: crop.topLeft.x + $0.share * crop.width, chance: $0.chance)
        }
        return CharacterRow(style: style, marks: marks, middle: band.center.y, height: band.height)
    }
}

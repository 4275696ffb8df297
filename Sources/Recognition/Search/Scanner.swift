import Glibc
import Imaging
import ReadoutCore

/// Looks for characters all over a photo, at every size, with the networks that will later read them.
struct Scanner {
    /// Each size of characters tried is this many times the next.
    private static let sizeStep = 1.4

    /// The photo, turned so that its lines run level.
    let view: AlignedPhoto
    private let area: Quad

    init(photo: PhotoPyramid, angle: Double) {
        let turn = Homography([cos(angle), -sin(angle), 0, sin(angle), cos(angle), 0, 0, 0, 1])
        view = AlignedPhoto(photo: photo, mapping: turn)
        area = Quad(around: turn.inverse(photo.bounds).corners)
    }

    /// The angles at which lines of characters may run, the likeliest first.
    static func angles(in photo: PhotoPyramid) throws -> [Double] {
        let image = try photo.overview(side: 480)
        var votes = [Double](repeating: 0, count: 90)
        for gradient in try image.gradients(sigma: 1.2).map(Point.init) where gradient.length > 2 {
            votes[Int(atan2(gradient.y, gradient.x) * 180 / .pi + 405.5) % 90] += gradient.length
        }
        let smooth = votes.indices.map { degree in (88...92).reduce(0) { $0 + votes[(degree + $1) % 90] } }
        let tilt = Double((smooth.indices.max { smooth[$0] < smooth[$1] } ?? 45) - 45)
        return ((abs(tilt) > 4 ? [tilt, 0] : [tilt]) + [tilt + 90, tilt - 90, tilt + 180]).map { $0 * .pi / 180 }
    }

    /// Everything, down to small print.
    func sightings(engines: TextEngines) throws -> [Sighting] {
        let (bands, print) = (try bands(smallest: 1 / 120), try BuiltInModels.print.get())
        var found = try bands.filter { $0.height > length / 70 }.map(drums)
        found += try bands.filter { $0.height > length / 42 }.map(segments)
        if let detector = try engines.textDetector(), let model = try engines.textModel() {
            for band in try detector.lines(in: area, of: view) {
                found.append(try line(band, as: .number, by: model, ink: 0.62))
                found.append(try line(band, as: .number, by: print, ink: 0.45))
            }
        } else {
            found += try bands.map { try line($0, as: .number, by: print, ink: 0.45) }
        }
        return found.flatMap(\.runs).filter { view.photo.bounds.contains(view.mapping($0.box.center)) }
    }

    /// The box of the plainest large counter or segment display, in the photo.
    func plainest(_ kind: Field.Kind) throws -> Quad? {
        func merit(_ run: Sighting) -> Double { Double(run.text.count(where: \.isNumber)) * run.chance }
        let runs = try bands(smallest: 1 / 25).map(kind == .drums ? drums : segments).flatMap(\.runs)
        guard let best = runs.max(by: { merit($0) < merit($1) }), merit(best) > 2 else { return nil }
        return view.mapping(try view.inkBox(near: best.box))
    }

    private var length: Double { max(view.photo.bounds.width, view.photo.bounds.height) }

    /// `smallest` is a share of the photo's length.
    private func bands(smallest: Double) throws -> [Quad] {
        try sequence(first: area.height * 0.55) { $0 / Self.sizeStep }.prefix { $0 >= max(6, smallest * length) }
            .flatMap { try view.bands(in: area, height: $0) }
    }

    private func segments(in band: Quad) throws -> Sighting {
        try line(band, as: .segments, by: BuiltInModels.segments.get(), ink: 0.64)
    }

    /// `ink` is the share of its input's height that the model expects characters to fill.
    private func line(_ band: Quad, as kind: Field.Kind, by model: LineModel, ink: Double) throws -> Sighting {
        let crop = band.grown(by: band.height * (1 / ink - 1) / 2)
        let marks = try model.read(crop, in: view).likeliest.map {
            Sighting.Mark(character: $0.character, x: crop.topLeft.x + $0.share * crop.width, chance: $0.chance)
        }
        return Sighting(kind: kind, marks: marks, middle: band.center.y, height: band.height)
    }

    private func drums(in band: Quad) throws -> Sighting {
        let crop = band.grown(by: 0.7 * band.height)
        let width = Int(Double(DrumReader.height) * crop.width / crop.height / 8 + 1) * 8
        let output = try BuiltInModels.drums.get().run(view.crop(crop, width: width, height: DrumReader.height))
        let marks = DrumRow.loneDrums(in: output).map {
            Sighting.Mark(
                character: Character(String($0.digit)), x: crop.topLeft.x + $0.share * crop.width, chance: $0.chance)
        }
        return Sighting(kind: .drums, marks: marks, middle: band.center.y, height: band.height)
    }
}

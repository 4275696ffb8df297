import Imaging
import Inference
import ReadoutCore

/// The unit that a display itself shows on a good photo. A meter that cycles lights only some letters of it, or others
/// beside them: kWh becomes kW, V or kVAh. So each letter is compared on its own.
struct DisplayedUnit: Sendable {
    /// What one look at another photo says.
    private enum Verdict {
        case same, longer, unlike
    }

    /// From the first likeness a letter looks the same, and below the second it looks like another.
    private static let (sameLook, otherLook) = (0.82, 0.68)
    /// A letter is off if it keeps less than this share of its depth. Even then an LCD may show it faintly.
    private static let leastDepth = 0.25
    /// In pixels: how far the unit may be out of place.
    private static let mostShift = (0.3 * StrokeMap.fieldHeight).rounded()
    /// In heights of the unit: how far a letter may be out of place within it, and the blur that hides small changes.
    private static let (letterShift, blur) = (0.15, 0.06)
    /// In the same heights: the most that is compared at once, and the empty margin above and below it.
    private static let (widestLetter, margin) = (0.8, 0.2)
    /// A photo from the side lines up least well at a display's ends, where letters may lean by this much.
    private static let slants = [0, -0.2, 0.2]

    private let region: Quad
    private let isLightOnDark: Bool
    private let strokes: StrokeMap
    private let usual: StrokeMap.MarkedUnit

    /// Nil if no unit can be read on the display.
    init?(of located: LocatedField, by model: LineModel) throws {
        region = located.placement.outline
        isLightOnDark = try located.view.digitLevels(in: region).areLightOnDark
        strokes = try StrokeMap(beside: region, in: located.view, isLightOnDark: isLightOnDark)
        guard let found = try strokes.unit(expecting: located.field.unit.flatMap(PrintedUnit.init), by: model),
            located.view.shows(strokes.toView(found.box))
        else { return nil }
        usual = found
    }

    /// False also if the photo's frame cuts the unit.
    func isChanged(in view: PhotoView, by model: LineModel) throws -> Bool {
        guard view.shows(strokes.toView(usual.box)) else { return false }
        for slant in Self.slants {
            let seen = try StrokeMap(beside: region, in: self.view(view, leaning: slant), isLightOnDark: isLightOnDark)
            let verdict = try verdict(on: seen, by: model)
            if verdict != .unlike { return verdict == .longer }
        }
        return true
    }

    private func view(_ view: PhotoView, leaning slant: Double) -> PhotoView {
        let place = strokes.toView(usual.box)
        let lean = (place.topRight - place.topLeft).unit * (slant * place.height / 2)
        let leaning = Quad(
            topLeft: place.topLeft + lean, topRight: place.topRight + lean, bottomRight: place.bottomRight - lean,
            bottomLeft: place.bottomLeft - lean)
        return PhotoView(photo: view.photo, mapping: Homography(from: place, to: leaning).then(view.mapping))
    }

    private func verdict(on seen: StrokeMap, by model: LineModel) throws -> Verdict {
        let shift = try fit(of: usual.box, in: seen, shiftedBy: Point(x: 0, y: 0), reach: Self.mostShift).shift
        let reach = (Self.letterShift * usual.box.height).rounded()
        let fits = try letters.map { try fit(of: $0, in: seen, shiftedBy: shift, reach: reach) }
        if fits.contains(where: { $0.depth < Self.leastDepth }) { return .unlike }

        let centres = usual.marks.map { $0.center + shift }
        let words = try seen.possibleWords().filter { centres.allSatisfy(Quad(around: $0.flatMap(\.corners)).contains) }
        let grown = words.filter { word in word.contains { isNew($0.map { $0 - shift }) } }
        if try grown.contains(where: { isLonger(try seen.units(in: $0, by: model)) }) { return .longer }
        guard let likeness = fits.map(\.likeness).min(), likeness < Self.sameLook else { return .same }

        // Blur, the window's edge or another batch of the same meter change the look too.
        let readings = try (words + [[usual.box.map { $0 + shift }]]).map { try seen.units(in: $0, by: model) }
        if readings.contains(where: { $0[usual.unit] ?? 0 > StrokeMap.legibleIfExpected }) { return .same }
        let readsAsAnother = readings.contains { $0.likeliest?.chance ?? 0 > StrokeMap.legible }
        return likeness < Self.otherLook || readsAsAnother ? .unlike : .same
    }

    /// Whether the good photo has nothing where another has this mark.
    private func isNew(_ mark: Quad) -> Bool { !strokes.hasStroke(in: mark.grown(by: -1)) }

    /// Where a mark has come, one more letter is to be expected.
    private func isLonger(_ reading: [PrintedUnit: Double]) -> Bool {
        guard let (shown, chance) = reading.likeliest else { return false }
        return shown.symbol.count > usual.unit.symbol.count && chance > StrokeMap.legibleIfExpected
    }

    /// The marks at the full height of the unit, cut up where letters have run together.
    private var letters: [Quad] {
        let word = usual.box
        return usual.marks.flatMap { mark in
            let count = (mark.width / word.height / Self.widestLetter).rounded(.up)
            let edges = (0...Int(count)).map { (mark.topLeft.x + mark.width * Double($0) / count).rounded() }
            return zip(edges, edges.dropFirst()).map {
                Quad(left: $0, top: word.topLeft.y, right: $1, bottom: word.bottomLeft.y)
            }
        }
    }

    /// Where a part of the unit fits another photo best, how alike it is there, and how deep against its usual self.
    private func fit(of part: Quad, in seen: StrokeMap, shiftedBy shift: Point, reach: Double) throws
        -> (shift: Point, likeness: Double, depth: Double)
    {
        let (across, down) = (2.0, (Self.margin * part.height).rounded())
        let box = Quad(
            left: part.topLeft.x - across, top: part.topLeft.y - down, right: part.bottomRight.x + across,
            bottom: part.bottomRight.y + down)
        let pattern = try strokes.part(box).blurred(sigma: Self.blur * part.height)
        let searched = try seen.part(box.map { $0 + shift }.grown(by: reach)).blurred(sigma: Self.blur * part.height)
        let (corner, likeness) = try searched.bestFit(of: pattern)
        let place = try searched.crop(pattern.bounds.map { $0 + corner }, width: pattern.width, height: pattern.height)
        return (shift + corner - Point(x: reach, y: reach), likeness, Self.span(of: place) / Self.span(of: pattern))
    }

    private static func span(of image: Raster) -> Double {
        max(1, Double(image.pixels.max() ?? 0) - Double(image.pixels.min() ?? 0))
    }
}

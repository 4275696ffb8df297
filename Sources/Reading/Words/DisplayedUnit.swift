import Imaging
import Inference
import ReadoutCore

/// The unit that a display itself shows on a good photo. A meter that cycles lights only some letters of it, or others
/// beside them: kWh becomes kW, V or kVAh. So each letter is compared on its own.
struct DisplayedUnit: Sendable {
    /// A word is read from this chance, or from the second if it is the unit that is expected.
    private static let (legible, legibleIfExpected) = (0.6, 0.2)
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
    private let unit: PrintedUnit
    private let marks: [Quad]

    /// Nil if no unit can be read on the display.
    init?(of located: LocatedField, by model: LineModel) throws {
        region = located.placement.outline
        isLightOnDark = try located.view.digitLevels(in: region).areLightOnDark
        let strokes = try StrokeMap(beside: region, in: located.view, isLightOnDark: isLightOnDark)
        let ownUnit = located.field.unit.flatMap(PrintedUnit.init)
        let found: [(unit: PrintedUnit, marks: [Quad])] = try strokes.possibleWords().compactMap { marks in
            guard located.view.shows(strokes.toView(Self.box(of: marks))) else { return nil }
            let units = try strokes.units(in: marks, by: model)
            if let ownUnit, units[ownUnit] ?? 0 > Self.legibleIfExpected { return (ownUnit, marks) }
            // A lone letter is more often a symbol, or a part of a digit.
            guard let (unit, chance) = units.likeliest, chance > Self.legible, unit.symbol.count > 1 else { return nil }
            return (unit, marks)
        }
        // Of words that share a mark, the longest unit is the whole one. Further marks that add no letter are stray.
        let whole = found.filter { word in
            !found.contains { other in
                other.marks.contains(where: word.marks.contains)
                    && (other.unit.symbol.count, -other.marks.count) > (word.unit.symbol.count, -word.marks.count)
            }
        }
        // One that is further out may be printed on the casing.
        func distance(_ marks: [Quad]) -> Double { strokes.digits.overshoot(of: Self.box(of: marks).center) }
        guard let nearest = whole.min(by: { distance($0.marks) < distance($1.marks) }) else { return nil }
        (self.strokes, unit, marks) = (strokes, nearest.unit, nearest.marks)
    }

    /// False also if the photo's frame cuts the unit.
    func isChanged(in view: PhotoView, by model: LineModel) throws -> Bool {
        let place = strokes.toView(Self.box(of: marks))
        guard view.shows(place) else { return false }
        return try Self.slants.allSatisfy { slant in
            let lean = (place.topRight - place.topLeft).unit * (slant * place.height / 2)
            let leaning = Quad(
                corners: [
                    place.topLeft + lean, place.topRight + lean, place.bottomRight - lean, place.bottomLeft - lean,
                ])
            let mapping = Homography(from: place, to: leaning).then(view.mapping)
            let seen = try StrokeMap(
                beside: region, in: PhotoView(photo: view.photo, mapping: mapping), isLightOnDark: isLightOnDark)
            return try isChanged(in: seen, by: model)
        }
    }

    private func isChanged(in seen: StrokeMap, by model: LineModel) throws -> Bool {
        let box = Self.box(of: marks)
        let shift = try fit(of: box, in: seen, shiftedBy: Point(x: 0, y: 0), reach: Self.mostShift).shift
        let reach = (Self.letterShift * box.height).rounded()
        let fits = try letters.map { try fit(of: $0, in: seen, shiftedBy: shift, reach: reach) }
        if fits.contains(where: { $0.depth < Self.leastDepth }) { return true }

        let centres = marks.map { $0.center + shift }
        let words = try seen.possibleWords().filter { centres.allSatisfy(Self.box(of: $0).contains) }
        let longer = words.filter { word in word.contains { isNew($0.map { $0 - shift }) } }
        if try longer.contains(where: { isAnother(try seen.units(in: $0, by: model)) }) { return true }
        guard let likeness = fits.map(\.likeness).min(), likeness < Self.sameLook else { return false }

        // Blur, the window's edge or another batch of the same meter change the look too.
        let readings = try (words + [[box.map { $0 + shift }]]).map { try seen.units(in: $0, by: model) }
        if readings.contains(where: { $0[unit] ?? 0 > Self.legibleIfExpected }) { return false }
        return likeness < Self.otherLook || readings.contains(where: isAnother)
    }

    private func isAnother(_ reading: [PrintedUnit: Double]) -> Bool {
        reading.contains { shown, chance in shown != unit && chance > Self.legible }
    }

    /// Whether the good photo has nothing where another has this mark.
    private func isNew(_ mark: Quad) -> Bool { !strokes.hasStroke(in: mark.grown(by: -1)) }

    private static func box(of marks: [Quad]) -> Quad { Quad(around: marks.flatMap(\.corners)) }

    /// The marks at the full height of the unit, cut up where letters have run together.
    private var letters: [Quad] {
        let word = Self.box(of: marks)
        return marks.flatMap { mark in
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

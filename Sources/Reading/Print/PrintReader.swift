import Imaging
import Inference
import ReadoutCore

/// Reads printed or on-screen numbers and text: with the built-in model where it knows all the characters that the
/// field allows, and with a general engine otherwise. In doubt, the other of the two is a witness.
struct PrintReader: FieldReader {
    /// At this certainty no further engine is asked.
    private static let beyondDoubt = 0.99
    /// The general engines want a little more room round the print, in its heights.
    private static let generalMargin = 0.05
    /// What the built-in model takes for a covered character may be a letter that it does not know. The general
    /// engines' answer then stands, but with too little trust to pass unflagged.
    private static let trustIfCovered = 0.7
    private static let rangeSigns: Set<Character> = ["<", ">"]

    private let lines: LineReader

    init(model: LineModel) { lines = LineReader(model: model) }

    func appearance(of located: LocatedField) throws -> Appearance {
        let band = try InkBand.find(in: located)
        var appearance = try lines.appearance(of: band, in: located.view)
        appearance.lacksFlatPatch = try !FlatPatch.isFound(in: band, of: located.view)
        return appearance
    }

    func read(_ located: LocatedField) throws -> ValueChances {
        let band = try InkBand.find(in: located)
        let inked = try InkBand.withoutEmptyEnds(band, in: located.view)
        var (values, text, _) = try lines.read(inked, of: located, as: format(of: located))
        if located.appearance.lacksFlatPatch, try FlatPatch.isFound(in: band, of: located.view) {
            values.signs[.patch] = 1
        }
        // A covered character may leave no text that fits the field.
        if text.contains(.hidden), values.likeliest == nil { values.signs[.covered] = 1 }
        if located.field.isNumeric, Self.hasOtherUnit(text, located) { values.flags.insert(.otherUnit) }
        // An instrument that shows >999 has no value to give.
        if located.field.isNumeric, text.contains(where: Self.rangeSigns.contains) { values.flags.insert(.noValue) }
        return values
    }

    /// Whether the text after a number is not the unit that it should be, as in `1.2k` or `412 mV`.
    private static func hasOtherUnit(_ text: String, _ located: LocatedField) -> Bool {
        guard located.field.notation == nil, !located.field.ignoresLabels, let suffix = Numeral(text)?.suffix else {
            return false
        }
        let usual = located.appearance.example.flatMap(Numeral.init).flatMap { PrintedUnit($0.suffix) }
        guard let unit = PrintedUnit(suffix) else { return suffix.nonBlank == nil && usual?.isMultiplier == true }
        if let expected = usual ?? located.field.unit.flatMap(PrintedUnit.init) { return unit != expected }
        return unit.isMultiplier
    }

    func crossCheck(_ first: ValueChances, of located: LocatedField, engines: TextEngines) throws -> ValueChances {
        let knowsAllCharacters = located.field.isNumeric || TextFormat.isPlain(located.field.pattern)
        if knowsAllCharacters {
            // The general engines would skip a covered character, and be sure of the rest.
            if first.isDamaged || first.certainty >= Self.beyondDoubt { return first }
            return first.witnessed(by: try generalReading(of: located, engines: engines))
        }
        var general = try generalReading(of: located, engines: engines).witnessed(by: first)
        // The built-in model drops accents, so it may confirm a text but not contradict one.
        general.signs[.contradicted] = 0
        general.signs[.patch] = first.signs[.patch]
        general.signs[.cutOff] = first.signs[.cutOff]
        guard first.signs[.covered] >= Sign.plain else { return general }
        general.signs[.ambiguous] = 1 - Self.trustIfCovered
        return general.scaled(by: Self.trustIfCovered)
    }

    /// By the text model, or without one by Tesseract.
    func generalReading(of located: LocatedField, engines: TextEngines) throws -> ValueChances {
        let (band, format) = (try InkBand.find(in: located), try format(of: located))
        let region = band.grown(by: Self.generalMargin * band.height)
        if let model = try engines.textModel() {
            return try model.read(region, in: located.view).values(in: format).crediting(model.card.id)
        }
        let line = try engines.tesseract(region, in: located.view)
        // Squared, so that only a firm belief has much weight.
        return Lattice(certain: line.text).values(in: format).scaled(by: line.belief * line.belief)
            .crediting(line.engineID)
    }

    private func format(of located: LocatedField) throws -> any LineFormat {
        guard located.field.isNumeric else { return try TextFormat(pattern: located.field.pattern) }
        return NumberFormat(
            field: located.field, make: .print, example: located.appearance.example.flatMap(Numeral.init))
    }
}

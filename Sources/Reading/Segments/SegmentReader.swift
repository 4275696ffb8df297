import Inference
import ReadoutCore

/// Reads a display, whose digits are made of segments or pixels.
struct SegmentReader: FieldReader {
    /// What the model answers for any letter.
    static let letter: Character = "E"
    /// A display with a letter or no digit shows a message, unless some number is at least this likely.
    private static let numberDespiteLetters = 0.5
    /// All eights are a test of the segments if they fill the display. Fewer than these may well be a value.
    private static let lampTestDigits = (least: 3, ifUnknown: 4)
    /// The certainties at which the text model's word can decide whether a value is flagged.
    private static let worthAsking = 0.25..<0.99

    private let lines: LineReader

    init(model: LineModel) { lines = LineReader(model: model) }

    func appearance(of located: LocatedField) throws -> Appearance {
        var appearance = try lines.appearance(of: located.placement.outline, in: located.view)
        appearance.lacksFlatPatch = try !FlatPatch.isFound(in: located.placement.outline, of: located.view)
        return appearance
    }

    func read(_ located: LocatedField) throws -> ValueChances {
        var (values, text, spacing) = try lines.read(located.placement.outline, of: located, as: format(of: located))
        let looksLikeMessage = !text.contains(where: \.isDigitOrHidden) || text.contains(Self.letter)
        let isMessage = looksLikeMessage && values.certainty < Self.numberDespiteLetters
        // Further crops may see eights where the first saw too few to be a lamp test.
        let isLampTest = [text, values.likeliest ?? ""].contains { Self.isLampTest($0, on: located.field) }
        if isMessage || isLampTest { return values.flagged(.noValue) }
        if try Self.lacksOuterDigit(text, spacing: spacing, of: located) { values.signs[.emptyCell] = 1 }
        if located.appearance.lacksFlatPatch, try FlatPatch.isFound(in: located.placement.outline, of: located.view) {
            values.signs[.patch] = 1
        }
        return values
    }

    /// The unlit segments of a blank LCD may show faintly, and look the same.
    private static func isLampTest(_ text: String, on field: Field) -> Bool {
        let digits = text.filter(\.isDigitOrHidden)
        let full = max(lampTestDigits.least, field.digits ?? lampTestDigits.ifUnknown)
        return digits.count >= full && digits.allSatisfy { $0 == "8" }
    }

    /// The model sees a dark digit between two others. That one at an end is missing, only a good photo can show.
    private static func lacksOuterDigit(_ text: String, spacing: DigitSpacing, of located: LocatedField) throws -> Bool
    {
        let usual = located.appearance
        // Leading zeros fill every cell.
        let fillsEveryCell = [usual.example, text].contains { $0?.prefixMatch(of: /0[0-9]/) != nil }
        if fillsEveryCell && text.count(where: \.isDigitOrHidden) < usual.spacing.count { return true }
        guard spacing.endsEarly(comparedWith: usual.spacing), located.field.notation != .exponent else { return false }
        // Some LCDs leave a last decimal out. Only a display that shines is lit one digit at a time.
        let mayHaveFewerDecimals = located.field.decimals == nil && Numeral(text)?.decimals != nil
        return try !mayHaveFewerDecimals || located.view.digitLevels(in: located.placement.outline).shine
    }

    func crossCheck(_ first: ValueChances, of located: LocatedField, engines: TextEngines) throws -> ValueChances {
        var values = first
        values.signs[.changing] = try ChangingDigit.chance(
            in: first.likeliest, at: located.placement.outline, of: located.view, by: lines.model)
        // The text model would skip a covered digit, and be sure of the rest.
        guard values.isPlain, Self.worthAsking.contains(values.certainty), let model = try engines.textModel() else {
            return values
        }
        let texts = try model.read(located.placement.outline, in: located.view).texts(
            extend: format(of: located).extend)
        let second = ValueChances(chances: Dictionary(texts.map { ($0, $1) }, uniquingKeysWith: +))
        values = values.witnessed(by: second.crediting(model.card.id), areAlike: Self.haveSameDigits)
        // It knows these digits too poorly for its dissent to count.
        values.signs[.contradicted] = 0
        return values
    }

    /// The text model drops points.
    private static func haveSameDigits(_ first: String, _ second: String) -> Bool {
        first.filter(\.isNumber).drop { $0 == "0" } == second.filter(\.isNumber).drop { $0 == "0" }
    }

    private func format(of located: LocatedField) -> NumberFormat {
        NumberFormat(field: located.field, make: .segments, example: located.appearance.example.flatMap(Numeral.init))
    }
}

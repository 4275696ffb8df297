import Inference
import ReadoutCore

/// Reads a seven-segment display.
struct SegmentReader: FieldReader {
    /// What the model answers for any letter.
    private static let letter: Character = "E"
    /// A display with a letter or no digit shows a message, unless some number is at least this likely.
    private static let numberDespiteLetters = 0.5
    /// All eights are a test of the segments if they fill the display. Fewer than these may well be a value.
    private static let lampTestDigits = (least: 3, ifUnknown: 4)
    /// The certainties at which a second reader can decide whether a value is flagged.
    private static let worthAsking = 0.3..<0.95
    /// The text model would skip a covered digit, so it is not asked if one is this likely.
    private static let likelyCovered = 0.1

    private let lines: LineReader

    init(model: LineModel) { lines = LineReader(model: model) }

    var calibration: Calibration { lines.model.card.calibration }

    func appearance(of located: LocatedField) throws -> Appearance {
        try lines.appearance(of: located.placement.outline, in: located.view)
    }

    func read(_ located: LocatedField) throws -> ValueChances {
        var (values, text) = try lines.read(located.placement.outline, of: located, as: format(of: located))
        let digits = text.filter(\.isDigitOrHidden)
        let looksLikeMessage = digits.isEmpty || text.contains(Self.letter)
        let isMessage = looksLikeMessage && values.certainty < Self.numberDespiteLetters
        let full = max(Self.lampTestDigits.least, located.field.digits ?? Self.lampTestDigits.ifUnknown)
        let isLampTest = digits.count >= full && digits.allSatisfy { $0 == "8" }
        if isMessage || isLampTest { values.flags.insert(.noValue) }
        return values
    }

    /// The text model knows these digits less well, and drops points. So it may back a value's digits, but not name one.
    func reconsider(_ first: ValueChances, of located: LocatedField, engines: TextEngines) throws -> ValueChances {
        let covered = first.ranked.filter { $0.value.contains(.hidden) }.reduce(0) { $0 + $1.chance }
        guard first.flags.isEmpty, covered < Self.likelyCovered, Self.worthAsking.contains(first.certainty),
            let model = try engines.textModel()
        else { return first }
        func digits(_ text: String) -> Substring { text.filter(\.isNumber).drop { $0 == "0" } }
        let texts = try model.read(located.placement.outline, in: located.view).texts(
            extend: format(of: located).extend)
        let seen = Dictionary(texts.map { (digits($0), $1) }, uniquingKeysWith: +)
        return first.backed { seen[digits($0)] ?? 0 }.crediting(model.card.id)
    }

    private func format(of located: LocatedField) -> NumberFormat {
        NumberFormat(field: located.field, make: .segments, example: located.appearance.example.flatMap(Numeral.init))
    }
}

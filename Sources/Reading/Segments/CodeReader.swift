import Imaging
import Inference
import ReadoutCore

/// Reads a text, which is usually print, but may be the code of a register in segments.
struct CodeReader: FieldReader {
    /// A region holds its characters with this margin above and below, in its heights.
    private static let margin = 0.15

    private let print: any FieldReader
    private let segments: LineReader
    private let models: ModelSet

    init(print: any FieldReader, models: ModelSet) {
        (self.print, segments, self.models) = (print, LineReader(model: models.segments), models)
    }

    func appearance(of located: LocatedField) throws -> Appearance {
        guard try isInSegments(located) else { return try print.appearance(of: located) }
        var appearance = try segments.appearance(of: located.placement.outline, in: located.view)
        appearance.isInSegments = true
        return appearance
    }

    func read(_ located: LocatedField) throws -> ValueChances {
        guard located.appearance.isInSegments else { return try print.read(located) }
        return try readSegments(located)
    }

    func crossCheck(_ first: ValueChances, of located: LocatedField, engines: TextEngines) throws -> ValueChances {
        located.appearance.isInSegments ? first : try print.crossCheck(first, of: located, engines: engines)
    }

    private func readSegments(_ located: LocatedField) throws -> ValueChances {
        let format = try CodeFormat(codes: located.codes, pattern: located.field.pattern)
        return try segments.read(located.placement.outline, of: located, as: format).values
    }

    /// Only the code of a register is taken for segments, and only if it both looks and reads like them.
    private func isInSegments(_ located: LocatedField) throws -> Bool {
        guard !located.codes.isEmpty, try readSegments(located).certainty > 0.5 else { return false }
        let ink = located.placement.outline.part(left: 0, top: Self.margin, right: 1, bottom: 1 - Self.margin)
        return try CharacterStyle.segments.chance(of: ink, in: located.view, models: models) > 0.5
    }
}

import Imaging
import Inference
import ReadoutCore

/// Reads a text, which is usually print, but may be the code of a register in segments.
struct CodeReader: FieldReader {
    let print: any FieldReader
    let segments: LineReader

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

    /// Only the code of a register is taken for segments, and only if it reads better that way.
    private func isInSegments(_ located: LocatedField) throws -> Bool {
        guard !located.codes.isEmpty else { return false }
        let asPrint = try print.read(located).chance(where: located.codes.contains)
        return try readSegments(located).certainty > max(0.5, asPrint)
    }
}

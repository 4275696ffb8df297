import Inference
import Locating
import Reading
import ReadoutCore

/// A counter or a display's row that was found and read with no template.
struct ReadRow {
    /// From this merit it is a reading beyond reasonable doubt, so nothing else need be looked for.
    private static let firmMerit = 0.6
    /// The most merit that a row can have if none of it can be read.
    static let meritIfIllegible = 1.0 / 3

    let traced: TracedRow
    /// One for each of its extents.
    var readings: [OpenReading]
    /// From 0 to 1: how plainly the finder marks it.
    let strength: Double
    /// Its likeliest characters, with leading zeros and any colon. Drums come without a point.
    let text: String
    /// It shows a time of day or a date. An hour counter has more digits before its colon.
    let isClock: Bool
    /// How clearly its digits read.
    let plainness: Double
    /// As it is printed beside the row.
    var unit: String?

    /// Reads the likeliest extent only. That is enough to choose among rows.
    init(_ traced: TracedRow, strength: Double, models: ModelSet) throws {
        let reading = try Self.reading(of: traced, at: traced.extents[0], models: models)
        self.traced = traced
        self.strength = strength
        readings = [reading]
        text = String(reading.values.marks.map(\.character))
        isClock = text.wholeMatch(of: /[0-2]?\d(:[0-5]\d){1,2}|[0-3]?\d\.[0-3]\d\.(\d\d){1,2}/) != nil
        plainness = traced.likeness * (isClock ? 1 : reading.certainty)
    }

    var place: RowPlace { traced.place }
    var kind: Field.Kind { traced.kind }

    /// From 0 to 1: how much it stands out as a row that can be read.
    var merit: Double { merit(plainness: plainness) }
    /// The same, if a covered digit costs only its share. That says whether a row is there, but not which is the best.
    var meritDespiteCover: Double { max(merit, merit(plainness: traced.likeness * readings[0].values.legibility)) }
    var isFirm: Bool { merit >= Self.firmMerit }

    /// With its other extents read too, and all signs that take longer to see.
    func completed(models: ModelSet, engines: TextEngines) throws -> ReadRow {
        var row = self
        row.readings += try traced.extents.dropFirst().map { try Self.reading(of: traced, at: $0, models: models) }
        for (index, reading) in row.readings.enumerated() {
            var values = try models.reader(for: kind).crossCheck(reading.values, of: reading.located, engines: engines)
            values.signs[.unlikeRow] = 1 - traced.likeness
            row.readings[index].values = values
        }
        return row
    }

    private func merit(plainness: Double) -> Double {
        strength * (Self.meritIfIllegible * traced.likeness + (1 - Self.meritIfIllegible) * plainness)
    }

    private static func reading(of row: TracedRow, at extent: TracedRow.Extent, models: ModelSet) throws -> OpenReading
    {
        let located = row.field(at: extent)
        let values = try models.reader(for: row.kind).read(located)
        return OpenReading(located: located, values: values, digits: extent.digits, chance: extent.chance)
    }
}

import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Proposes fields for gauges and pointer dials. Each kind is looked for only once it is needed.
final class PointerValues {
    /// A scale that nobody has borne out with a value must be this sure.
    private static let sureScale = 0.9
    /// A way to read dials must give the typed value with this chance.
    private static let leastChance = 0.2
    /// The most dials that give further decimals to drums.
    private static let mostBesideDrums = 5
    /// How much more the digits round dials say than the chance of the value.
    private static let worthOfDigits = 10.0

    private let photo: PhotoPyramid
    private let models: ModelSet
    private lazy var locator = GaugeLocator(photo: photo, models: models)
    private lazy var gauges = Result { try locator.gauges().filter { !$0.scales.isEmpty } }
    /// For each gauge, the ways to read it.
    private lazy var scales = Result { try gauges.get().map(ways(toRead:)) }
    private lazy var dials = Result { DialRows(try HubFinder(photo: photo, models: models).dials()) }

    init(in photo: PhotoPyramid, models: ModelSet) { (self.photo, self.models) = (photo, models) }

    /// The gauges and counters with dials that show a number. `drums` finds a number at the right end of
    /// a row of drums.
    func find(_ text: String, drums: (String) throws -> [FoundValue]) throws -> [FoundValue] {
        guard let numeral = Numeral(text), numeral.suffix.isEmpty else { return [] }
        let decimals = numeral.decimals ?? 0
        let value = numeral.value(decimals: decimals)
        let needles = try scales.get().compactMap { ways in
            try ways.lazy.compactMap { try self.needle(on: $0, typed: (text, value)) }.first
        }
        guard needles.isEmpty else { return needles.inReadingOrder }
        if let alone = try dialsAlone(showing: (text, value), decimals: decimals) { return [alone] }
        for count in stride(from: min(decimals, Self.mostBesideDrums), to: 0, by: -1) {
            guard try dials.get().count >= count else { continue }
            let start = String(text.dropLast(count == decimals ? count + 1 : count))
            let found = try drums(start).compactMap { try dials(count, beside: $0, showing: (text, value)) }
            if !found.isEmpty { return found }
        }
        return []
    }

    /// The gauges whose scales are plain, each with what it shows.
    func everything() throws -> [FoundValue] {
        try scales.get().flatMap { ways in
            try ways.filter { $0.scale.chance >= Self.sureScale }.prefix(1).compactMap {
                try needle(on: $0, typed: nil)
            }
        }
    }

    /// A number of a gauge's scale can be read like any other, but it never changes.
    func isScaleNumber(_ found: FoundValue) throws -> Bool {
        // A speck inside a value may pass for a gauge, so the number must hold the value, and not the other way about.
        try gauges.get().flatMap(\.numbers).contains { $0.contains(found.ink.center) }
    }

    private typealias Typed = (shown: String, value: String)
    private typealias ScaleWithUnit = (scale: LocatedGauge.Scale, unit: String?)

    /// People may type a value with the face's factor or without. Only the first is in the face's unit.
    private func ways(toRead gauge: LocatedGauge) throws -> [ScaleWithUnit] {
        let captions = try locator.captions(of: gauge)
        guard let factor = captions.factor else { return gauge.scales.map { ($0, captions.unit) } }
        return gauge.scales.map { ($0.times(factor), captions.unit) } + gauge.scales.map { ($0, nil) }
    }

    private func needle(on way: ScaleWithUnit, typed: Typed?) throws -> FoundValue? {
        try proposal(Field(name: "", kind: .needle, unit: way.unit), at: way.scale.placement, typed: typed)
    }

    /// Further dials at the row's right end may be for testing, and leading zeros may have been left out.
    private func dialsAlone(showing typed: Typed, decimals: Int) throws -> FoundValue? {
        var field = Field(name: "", kind: .drums, decimals: decimals)
        field.cumulative = true
        let (rows, fewest) = (try dials.get().alone, max(DialRows.fewestAlone, typed.shown.count(where: \.isNumber)))
        for count in stride(from: min(rows.first?.count ?? 0, Placement.dialCounts.upperBound), through: fewest, by: -1)
        {
            if let best = try best(of: rows.map { .dials(Array($0.prefix(count))) }, as: field, typed: typed) {
                return best
            }
        }
        return nil
    }

    private func dials(_ count: Int, beside drums: FoundValue, showing typed: Typed) throws -> FoundValue? {
        guard drums.field.kind == .drums else { return nil }
        let placements = try dials.get().beside(drums.region, count: count).map {
            Placement.region(drums.region, dials: $0)
        }
        // A point that was seen on the drums does not count against the one that was typed.
        var field = drums.field
        field.decimals = (ExactDecimal(typed.value)?.scale ?? count) - count
        return try best(of: placements, as: field, typed: typed)
    }

    /// Pointers near 0 and 5 fit both directions, so the printed digits choose among the ways that give the value.
    private func best(of placements: [Placement], as field: Field, typed: Typed) throws -> FoundValue? {
        let fitting = try placements.compactMap { try proposal(field, at: $0, typed: typed) }
        guard fitting.count > 1 else { return fitting.first }
        let merits = try fitting.map {
            try $0.confidence + Self.worthOfDigits
                * DialDigits.agreement(of: $0.placement.dials, in: PhotoView(photo: photo), models: models)
        }
        return zip(fitting, merits).max { $0.1 < $1.1 }?.0
    }

    /// Nil unless the field reads what was typed there.
    private func proposal(_ field: Field, at exact: Placement, typed: Typed?) throws -> FoundValue? {
        guard let placement = exact.within(photo.bounds) else { return nil }
        let values = try models.reader(for: field.kind).read(
            LocatedField(field: field, placement: placement, view: PhotoView(photo: photo)))
        guard let read = values.likeliest, values.isPlain, values.certainty >= Self.leastChance else {
            return nil
        }
        let found = FoundValue(
            field: field, placement: placement, shown: typed?.shown ?? read, value: typed?.value ?? read,
            confidence: values.certainty, ink: placement.outline)
        return found.agrees(with: read) ? found : nil
    }
}

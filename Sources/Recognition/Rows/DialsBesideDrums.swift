import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Reads the pointer dials that give further decimals to a row of drums, with no template.
struct DialsBesideDrums {
    /// Twice the slack that dials usually have. Pointers that miss each other by more are not geared in that way.
    private static let mostMisfit = 0.4
    /// A single dial has no neighbour to bear it out, and adds next to nothing.
    private static let fewestDials = 2

    let photo: PhotoPyramid
    let models: ModelSet

    /// Each way in which the dials fit together. Nil if there is none, or more or fewer dials than the drums leave room for.
    func ways(beside row: ReadRow, in counter: FoundCounter) throws -> [FoundDials]? {
        let layout = counter.layouts[0]
        let count = FoundDials.decimalsInAll - layout.decimals
        let mayBeWater = UnitSymbol.agree(counter.unit, "m³")
        guard counter.kind == .drums, mayBeWater, count >= Self.fewestDials else { return nil }
        let drums = row.readings[0].located
        let rows = DialRows(sizedAsFirstOf: try HubFinder(photo: photo, models: models).dials(fewest: count))
        guard rows.beside(drums.outline, count: count + 1).isEmpty else { return nil }
        let orders = rows.beside(drums.outline, count: count)
        guard let clockwiseOrder = orders.first else { return nil }
        let view = PhotoView(photo: photo)
        let gearing = try DialGearing(of: clockwiseOrder, in: view, models: models)
        let found = try orders.filter { gearing.misfit(of: $0) <= Self.mostMisfit }.compactMap { dials -> FoundDials? in
            let field = Field(name: "", kind: .drums, digits: layout.digits, decimals: 0)
            let located = LocatedField(field: field, placement: .region(drums.outline, dials: dials), view: view)
            let values = try Stopwatch.time(.reading) { try models.reader(for: .drums).read(located) }
            let assessment = try Assessment(
                atFirstSight: OpenReading(located: located, values: values), strength: row.strength, by: models.judge)
            let way = FoundDials.Way(
                drums: layout.digits, areClockwise: dials.map(\.clockwise),
                isOrderClockwise: dials[0].center == clockwiseOrder[0].center)
            return assessment.candidates.first.map {
                FoundDials(way: way, candidate: $0, chance: Self.chance(ofLast: count, in: values))
            }
        }
        return found.isEmpty ? nil : found
    }

    /// That the dials show what the likeliest value has, within one step of the last, whatever the drums show.
    private static func chance(ofLast count: Int, in values: ValueChances) -> Double {
        let ofDials = values.ranked.compactMap { value, chance in
            Int(value.suffix(count)).map { (digits: $0, chance: chance) }
        }
        let total = ofDials.reduce(0) { $0 + $1.chance }
        guard let best = ofDials.first, total > 0, !values.isDamaged else { return 0 }
        let alike = ofDials.filter { abs($0.digits - best.digits) <= 1 }.reduce(0) { $0 + $1.chance }
        return alike / total * (1 - values.signs[.covered])
    }
}

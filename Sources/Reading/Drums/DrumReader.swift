import Imaging
import Inference
import ReadoutCore

/// Reads a counter of drums, of pointer dials, or of both.
struct DrumReader: FieldReader {
    /// A crop: its margins above and below, in heights of the region, and a shift to the side, in cells.
    private typealias Framing = (margin: Double, shift: Double)

    private static let crops = CropPlan<Framing>(
        usual: (margin: 0.3, shift: 0), inDoubt: [(margin: 0.19, shift: 0.06), (margin: 0.42, shift: -0.06)],
        beyondDoubt: 0.995)
    /// In cells: how far a crop reaches beyond each end of the region. Frames and commas there show the point.
    private static let sideMargin = 1.25
    /// No place of the point is ruled out altogether.
    private static let leastPointChance = 0.0002
    /// The frame may cut this much off the region, which holds no ink there: in cells, and in shares of its height.
    private static let spareEdge = (side: 0.2, top: 0.15, bottom: 0.85)

    let model: Model
    let pointerModel: Model

    func appearance(of located: LocatedField) throws -> Appearance {
        var appearance = Appearance()
        guard !located.placement.isDialsAlone, let dial = located.placement.dials.first,
            let drum = try row(of: located, framing: Self.crops.usual).drums.last
        else { return appearance }
        appearance.creepChance = WheelDecoder.creepChance(
            of: Wheel(gearing: .drum, chances: drum), beside: try wheel(of: dial, in: located.view))
        return appearance
    }

    func read(_ located: LocatedField) throws -> ValueChances {
        let dials = try located.placement.dials.map { try wheel(of: $0, in: located.view) }
        var values: ValueChances
        if located.placement.isDialsAlone {
            values = Self.values(of: dials, decimals: located.field.decimals ?? 0, in: located)
        } else {
            values = try readDrums(of: located, beside: dials)
        }
        if !dials.isEmpty { values = values.crediting(pointerModel.card.id) }
        if !Self.neededParts(of: located).allSatisfy(located.view.shows) { values.signs[.cutOff] = 1 }
        return values
    }

    private func readDrums(of located: LocatedField, beside dials: [Wheel]) throws -> ValueChances {
        var (values, usual) = try Self.crops.read(
            look: { try row(of: located, framing: $0) },
            combine: { Self.values(from: $0, dials: dials, of: located) }, areAlike: DrumCount.areAlike)
        if let units = values.likeliest.flatMap({ ExactDecimal($0)?.units }) {
            let count = usual.drums.count
            let side = Self.sideMargin / Double(count)
            let shown = "\(units)".padded(to: count + dials.count, with: "0")
            values.marks = zip(shown, usual.drums.indices).map { digit, index in
                let drum = Wheel(gearing: .drum, chances: usual.drums[index])
                let share: Double = usual.shares[index] * (1 + 2 * side) - side
                return (drum.isCovered ? .hidden : digit, share, drum.certainty)
            }
        }
        return values.crediting(model.card.id)
    }

    private func wheel(of dial: Dial, in view: PhotoView) throws -> Wheel {
        let turns = try Pointer.directions(from: dial.center, zero: dial.zero, in: view, by: pointerModel)
        return Wheel(gearing: .dial, chances: dial.clockwise ? turns : turns.prefix(1) + turns.dropFirst().reversed())
    }

    private func row(of located: LocatedField, framing: Framing) throws -> DrumRow {
        let count = Double(located.field.digits ?? 1)
        let (side, shift) = (Self.sideMargin / count, framing.shift / count)
        let area = located.placement.outline.part(
            left: shift - side, top: -framing.margin, right: 1 + side + shift, bottom: 1 + framing.margin)
        let strip = try DrumStrip(of: area, cells: count + 2 * Self.sideMargin, in: located.view, by: model)
        return DrumRow(along: strip, count: Int(count))
    }

    private static func values(from looks: [DrumRow], dials: [Wheel], of located: LocatedField) -> ValueChances {
        let rows = looks.filter { !$0.drums.isEmpty }
        guard let count = rows.first?.drums.count else { return ValueChances() }
        let drums = (0..<count).map { index in Wheel(gearing: .drum, chances: mean(of: rows.map { $0.drums[index] })) }
        let placed = rows.reduce(0) { $0 + $1.certainty } / Double(looks.count)
        let decimals = (located.field.decimals ?? 0) + dials.count
        var values = values(of: drums + dials, decimals: decimals, in: located).scaled(by: placed)
        if located.field.decimals == nil { values.pointChances = pointChances(mean(of: rows.map(\.decimalChances))) }
        return values
    }

    private static func values(of wheels: [Wheel], decimals: Int, in located: LocatedField) -> ValueChances {
        let visibilities = wheels.map(\.visibility)
        let creepChance = located.appearance.creepChance ?? WheelDecoder.usualCreepChance
        var values = WheelDecoder.decode(wheels, decimals: decimals, creepChance: creepChance)
        values.signs[.covered] = 1 - (visibilities.min() ?? 1)
        return values.scaled(by: visibilities.reduce(1, *))
    }

    /// The chance of each number of decimals, given each drum's chance of being one. Drums of one row are not judged
    /// apart, so their chances are not multiplied: a place for the point is as likely as the drum that fits it worst.
    private static func pointChances(_ decimalChances: [Double]) -> [Double] {
        let weights: [Double] = decimalChances.indices.map { decimals in
            let asWhole: [Double] = decimalChances.dropLast(decimals).map { 1 - $0 }
            return max(leastPointChance, (asWhole + decimalChances.suffix(decimals)).min() ?? 0)
        }
        let total = weights.reduce(0, +)
        return weights.map { $0 / total }
    }

    /// What the photo must show of the counter.
    private static func neededParts(of located: LocatedField) -> [Quad] {
        let sweeps = located.placement.dials.map(\.sweep)
        guard !located.placement.isDialsAlone else { return sweeps }
        let side = spareEdge.side / Double(located.field.digits ?? 1)
        let outline = located.placement.outline
        return sweeps + [outline.part(left: side, top: spareEdge.top, right: 1 - side, bottom: spareEdge.bottom)]
    }
}

import Imaging
import Inference
import ReadoutCore

/// Reads a line of characters although its region is a little off. Lengths are in heights of the region.
struct LineReader: Sendable {
    /// A crop: its margins and its stretch.
    private struct Framing {
        let side: Double
        let top: Double
        let bottom: Double
        let stretch: Double
    }

    /// What the model saw in one crop.
    private struct Look {
        let lattice: Lattice
        let side: Double
        /// Of the whole crop.
        let length: Double

        /// From a distance right of the region's left edge, to a share of the crop.
        func share(_ position: Double) -> Double { (position + side) / length }
        func position(_ share: Double) -> Double { share * length - side }

        /// The share of the crop, at either end, that is beyond the region.
        var outside: Double { share(-slack) }
        var inside: Lattice { lattice.part(from: outside, to: 1 - outside) }

        /// The characters in the region, each with its distance from the region's left edge.
        var characters: [(character: Character, position: Double, chance: Double)] {
            let marks = lattice.likeliest.filter { (outside...1 - outside).contains($0.share) }
            return marks.map { ($0.character, position($0.share), $0.chance) }
        }

        var spacing: DigitSpacing { DigitSpacing(characters.map { ($0.character, $0.position) }) }
    }

    private static let crops = CropPlan(
        usual: Framing(side: 0.55, top: 0.16, bottom: 0.16, stretch: 1),
        inDoubt: [
            Framing(side: 0.4, top: 0.06, bottom: 0.1, stretch: 1.1),
            Framing(side: 0.5, top: 0.26, bottom: 0.22, stretch: 0.95),
        ], beyondDoubt: 0.995)
    /// A character whose middle is this near the region belongs to it.
    private static let slack = 0.1
    /// A character whose middle is this near the crop's end is cut by it, and so cannot be trusted.
    private static let cutMargin = 0.15
    /// A text less likely than this is no example of how the value is written.
    private static let leastExampleChance = 0.4
    /// The frame may cut the region's empty end, as long as this much of it, a character's width, shows to be empty.
    private static let emptyCell = 1.1
    /// From the middle of a display's cell, in pitches: how far its own strokes reach, and how far it is to the middle
    /// of those that any digit or minus in the cell to its left would show.
    private static let (ownStrokes, nextStrokes) = (0.35, 0.85)
    /// The part of the region's height that characters fill, which the frame must not cut.
    private static let characters = (top: 0.12, bottom: 0.88)

    let model: LineModel

    func appearance(of region: Quad, in view: PhotoView) throws -> Appearance {
        let looks = try ([Self.crops.usual] + Self.crops.inDoubt).map { try look(at: region, in: view, framing: $0) }
        let texts = looks.map {
            ValueChances(chances: Dictionary(uniqueKeysWithValues: $0.inside.texts().map { ($0, $1) }))
        }
        var appearance = Appearance()
        appearance.example = ValueChances.mean(of: texts).ranked.first { $0.chance > Self.leastExampleChance }?.value
        appearance.hasNeighbours = (
            left: looks.contains { look in look.lattice.marks.contains { $0 < look.outside } },
            right: looks.contains { look in look.lattice.marks.contains { $0 > 1 - look.outside } }
        )
        if appearance.example != nil { appearance.spacing = looks[0].spacing }
        return appearance
    }

    /// The values in a format, the likeliest text in none, and where its digits stand.
    func read(
        _ region: Quad, of located: LocatedField, as format: some LineFormat
    ) throws -> (values: ValueChances, text: String, spacing: DigitSpacing) {
        var (values, usual) = try Self.crops.read(
            look: { framing in
                let look = try look(at: region, in: located.view, framing: framing)
                return (look: look, values: Self.values(of: look, in: format, appearance: located.appearance))
            },
            combine: { .mean(of: $0.map(\.values)) })
        if Self.isCutOff(region, of: located, look: usual.look) { values.signs[.cutOff] = 1 }
        values.signs[.covered] = values.chance { $0.contains(.hidden) }
        values.signs[.ambiguous] = values.ambiguity
        values.marks = usual.look.characters.map { ($0.character, $0.position / region.aspect, $0.chance) }
        return (values.crediting(model.card.id), usual.look.inside.texts().first?.text ?? "", usual.look.spacing)
    }

    private func look(at region: Quad, in view: PhotoView, framing: Framing) throws -> Look {
        let side = framing.side / region.aspect
        let crop = region.part(left: -side, top: -framing.top, right: 1 + side, bottom: 1 + framing.bottom)
        return Look(
            lattice: try model.read(crop, in: view, stretch: framing.stretch), side: framing.side,
            length: region.aspect + 2 * framing.side)
    }

    /// Characters that turn up beside the region may be part of the value, unless some always stand there.
    private static func values(of look: Look, in format: some LineFormat, appearance: Appearance) -> ValueChances {
        let inside = look.inside.values(in: format)
        let uncut = look.share(cutMargin - look.side)
        let left = appearance.hasNeighbours.left ? look.outside : uncut
        let right = appearance.hasNeighbours.right ? look.outside : uncut
        let wide = look.lattice.part(from: left, to: 1 - right)
        guard wide.marks.count > look.inside.marks.count else { return inside }
        let longer = wide.values(in: format)
        let weight = longer.certainty / max(1e-9, longer.certainty + inside.certainty)
        return .mean(of: [inside.scaled(by: 2 * (1 - weight)), longer.scaled(by: 2 * weight)])
    }

    private static func isCutOff(_ region: Quad, of located: LocatedField, look: Look) -> Bool {
        let (aspect, marks) = (region.aspect, look.lattice.marks.map(look.position))
        var (first, last) = ((marks.first ?? 0) - emptyCell, (marks.last ?? aspect) + emptyCell)
        // A display's digits have fixed cells, and the last of them is always lit.
        let (seen, usual) = (look.spacing, located.appearance.spacing)
        if located.field.kind == .segments, let pitch = usual.pitch, let firstCell = seen.first,
            let lastCell = seen.last
        {
            first = max(first, min(firstCell - pitch * nextStrokes, marks.first ?? 0))
            if abs(lastCell - (usual.last ?? 0)) < pitch / 2 { last = min(last, lastCell + pitch * ownStrokes) }
        }
        let (left, right) = (max(slack, first), min(aspect - slack, last))
        let margin = min(slack / aspect, 0.25)
        let needed = region.part(
            left: min(left / aspect, 1 - margin), top: characters.top, right: max(right / aspect, margin),
            bottom: characters.bottom)
        return !located.view.shows(needed)
    }
}

import ReadoutCore

/// Reads a line of characters although its region and the alignment are both a little off.
struct LineSite: Sendable {
    /// A crop: its margins, in heights of the region, and its stretch.
    private struct Framing {
        let side: Double
        let top: Double
        let bottom: Double
        let stretch: Double
    }

    private static let framings = [
        Framing(side: 0.55, top: 0.16, bottom: 0.16, stretch: 1),
        Framing(side: 0.4, top: 0.06, bottom: 0.1, stretch: 1.1),
        Framing(side: 0.5, top: 0.26, bottom: 0.22, stretch: 0.95),
    ]
    /// A character whose middle is this near the region, in heights, belongs to it.
    private static let slack = 0.1
    /// One crop is enough if it gives this certainty.
    private static let beyondDoubt = 0.99

    private let model: LineModel
    /// Whether the reference has other characters beside the region, which are then no part of the value.
    private let isCrowded: (left: Bool, right: Bool)
    /// What the reference photo shows, if it is clear.
    let example: String?

    init(region: Quad, model: LineModel, reference: AlignedPhoto) throws {
        self.model = model
        let looks = try Self.framings.map { try Self.look(at: region, $0, with: model, in: reference) }
        isCrowded = (
            looks.contains { look in look.lattice.marks.contains { $0 < look.share(-Self.slack) } },
            looks.contains { look in look.lattice.marks.contains { $0 > 1 - look.share(-Self.slack) } }
        )
        let texts = looks.map { Opinion(chances: Dictionary(uniqueKeysWithValues: $0.inside.texts().map { ($0, $1) })) }
        example = Opinion.mean(of: texts).ranked.first { $0.chance > 0.4 }?.value
    }

    /// The opinion in a format, and the likeliest text in none.
    func read(_ region: Quad, in view: AlignedPhoto, as format: some LineFormat) throws -> (
        opinion: Opinion, text: String
    ) {
        let first = try Self.look(at: region, Self.framings[0], with: model, in: view)
        var opinion = opinion(of: first, in: format)
        if opinion.certainty < Self.beyondDoubt {
            let others = try Self.framings.dropFirst().map { try Self.look(at: region, $0, with: model, in: view) }
            opinion = .mean(of: [opinion] + others.map { self.opinion(of: $0, in: format) })
        }
        if isCutOff(region, in: view, look: first) { opinion.flags.insert(.cutOff) }
        return (opinion, first.inside.texts().first?.text ?? "")
    }

    private func opinion(of look: Look, in format: some LineFormat) -> Opinion {
        let inside = look.inside.opinion(in: format)
        // Characters that turn up beside the region may be part of the value; the outermost may be cut.
        let (edge, near) = (look.share(0.15 - look.side), look.share(-Self.slack))
        let wide = look.lattice.part(from: isCrowded.left ? near : edge, to: 1 - (isCrowded.right ? near : edge))
        guard wide.marks.count > look.inside.marks.count else { return inside }
        let outside = wide.opinion(in: format)
        let weight = outside.certainty / max(1e-9, outside.certainty + inside.certainty)
        return Opinion.mean(of: [inside.scaled(by: 2 * (1 - weight)), outside.scaled(by: 2 * weight)])
    }

    /// The frame may cut the region's empty end, as long as a character's width of it shows that it is empty.
    private func isCutOff(_ region: Quad, in view: AlignedPhoto, look: Look) -> Bool {
        let (aspect, marks) = (region.width / region.height, look.lattice.marks.map(look.position))
        let left = max(Self.slack, (marks.first ?? 0) - 1.1)
        let right = min(aspect - Self.slack, (marks.last ?? aspect) + 1.1)
        let margin = min(Self.slack / aspect, 0.25)
        return !view.shows(
            region.part(
                left: min(left / aspect, 1 - margin), top: 0.12, right: max(right / aspect, margin), bottom: 0.88))
    }

    private struct Look {
        let lattice: Lattice
        let side: Double
        /// The crop's length in heights of the region.
        let length: Double

        /// From heights right of the region's left edge, to a share of the crop.
        func share(_ position: Double) -> Double { (position + side) / length }
        func position(_ share: Double) -> Double { share * length - side }

        var inside: Lattice { lattice.part(from: share(-slack), to: 1 - share(-slack)) }
    }

    private static func look(at region: Quad, _ framing: Framing, with model: LineModel, in view: AlignedPhoto) throws
        -> Look
    {
        let aspect = region.width / region.height
        let crop = region.part(
            left: -framing.side / aspect, top: -framing.top, right: 1 + framing.side / aspect,
            bottom: 1 + framing.bottom)
        return Look(
            lattice: try model.read(crop, in: view, stretch: framing.stretch), side: framing.side,
            length: aspect + 2 * framing.side)
    }
}

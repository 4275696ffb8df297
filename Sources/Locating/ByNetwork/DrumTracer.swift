import Imaging
import Inference
import Reading
import ReadoutCore

/// Works out the ends and the way up of a row of drums from its rough place.
struct DrumTracer {
    /// What the model saw along a row.
    private struct Look {
        let place: RowPlace
        /// Of the strip, in pixels of the photo.
        let length: Double
        let chain: DrumChain

        /// Nil for fewer than two drums.
        func place(of row: ArraySlice<DrumChain.Link>) -> RowPlace? {
            let offsets: [Double] = row.map { (chain.strip.share(at: $0.step) - 0.5) * length }
            guard row.count > 1, let first = offsets.first, let last = offsets.last else { return nil }
            let pitch = (last - first) / Double(row.count - 1)
            return place.part(from: first - pitch / 2, to: last + pitch / 2, pitch: pitch)
        }
    }

    /// In cells: how far a strip reaches beyond each end of the row, and how long it may be.
    private static let (margin, longestStrip) = (1.6, 16.0)
    /// Fewer drums are no counter, and no meter has more.
    private static let drumCounts = 4...10
    /// At most this many ways to see the row are kept, and none with less than this chance.
    private static let (mostExtents, leastExtentChance) = (3, 0.005)

    let model: Model
    let view: PhotoView

    /// Nil if there is no row of drums.
    func trace(near rough: RowPlace) throws -> TracedRow? {
        let first = try look(at: rough)
        guard let place = first.place(of: first.chain.plainRow) else { return nil }
        var (seen, wayChance) = try WayUp.settle(
            look(at: place), along: place.direction, upsideDownChance: \.chain.upsideDownChance
        ) { try look(at: place.flipped) }
        // The rough place may have held only a part of the row.
        guard let whole = seen.place(of: seen.chain.plainRow) else { return nil }
        if abs(whole.length - seen.place.length) > whole.pitch / 2 { seen = try look(at: whole) }
        let extents = Self.extents(in: seen)
        guard let likeliest = extents.first, Self.drumCounts.contains(likeliest.digits) else { return nil }
        return TracedRow(
            kind: .drums, extents: extents, likeness: seen.chain.likeness * wayChance, cutChance: seen.chain.cutChance,
            view: view)
    }

    private func look(at place: RowPlace) throws -> Look {
        let cells = min(Self.longestStrip, place.length / place.pitch + 2 * Self.margin)
        let height = Double(model.card.height) / DrumStrip.digitHeight * place.height
        let area = place.box(length: cells * place.pitch, height: height)
        let strip = try DrumStrip(of: area, cells: cells, in: view, by: model)
        return Look(place: place, length: cells * place.pitch, chain: DrumChain(along: strip))
    }

    /// The likeliest row of each length.
    private static func extents(in look: Look) -> [TracedRow.Extent] {
        var extents: [TracedRow.Extent] = []
        for (links, chance) in look.chain.rows(of: 1...Field.maximumDigits) where extents.count < mostExtents {
            guard extents.isEmpty || chance >= leastExtentChance else { break }
            guard !extents.contains(where: { $0.digits == links.count }), let place = look.place(of: links) else {
                continue
            }
            extents.append(TracedRow.Extent(place: place, digits: links.count, chance: chance))
        }
        return extents
    }
}

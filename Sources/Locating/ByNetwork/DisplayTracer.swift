import Imaging
import Inference
import Reading
import ReadoutCore

/// Works out the ends, the height, the angle and the way up of a display's row from its rough place.
struct DisplayTracer {
    /// Each further look takes in at least two more digits, or mends a height that is off by half.
    private static let mostFurtherLooks = 4
    /// In heights of a digit: how far a row's top and bottom may be from where they were sought. The model has learnt
    /// most from strips that are no further off.
    private static let mostMisplacement = 0.15
    /// The finder takes digits that nearly fill a photo for this many times lower than they are, or even more.
    private static let stepBack = 1.4
    /// A row of one digit, or of two, is too often something else.
    private static let likenessOfShortRows = [0, 0.3, 0.7]
    /// Digits that the model gives this chance on average are plainly digits.
    private static let plainDigit = 0.85
    /// In pitches: with this much room beyond a row, some of a further digit would show. Digits have strokes at their
    /// right, but a 1 has none at its left.
    private static let roomAtEnd = (left: 0.6, right: 1.0)

    let model: LineModel
    let view: PhotoView

    /// The rows along the line: none if there is no digit, and two if a clock stands beside a value.
    func trace(near rough: RowPlace) throws -> [TracedRow] {
        let (first, wayChance) = try WayUp.settle(
            firstLook(at: rough), along: rough.direction, upsideDownChance: \.upsideDownChance
        ) { try firstLook(at: rough.flipped) }
        return try wholeLook(from: first).rows.compactMap { row(from: $0, wayChance: wayChance) }
    }

    private func row(from seen: DisplayLook, wayChance: Double) -> TracedRow? {
        let count = seen.digits.count
        guard let place = seen.tightPlace, count > 0 else { return nil }
        let plainness = min(1, seen.digits.reduce(0) { $0 + $1.chance } / Double(count) / Self.plainDigit)
        let likeness = count < Self.likenessOfShortRows.count ? Self.likenessOfShortRows[count] : 1
        let cutChance = hasRoom(round: place) ? seen.marks.map(\.cutChance).max() ?? 0 : 1
        return TracedRow(
            kind: .segments, extents: [TracedRow.Extent(place: place, digits: count, chance: 1)],
            likeness: likeness * plainness * wayChance, cutChance: cutChance, view: view)
    }

    /// With no room for a further digit to show, the model too often takes a 0 within the value for a leading one.
    private func hasRoom(round row: RowPlace) -> Bool {
        let start = -row.length / 2 - Self.roomAtEnd.left * row.pitch
        let end = row.length / 2 + Self.roomAtEnd.right * row.pitch
        return view.shows(row.part(from: start, to: end, pitch: row.pitch).box(length: end - start, height: 0))
    }

    /// Digits that are too high for the strip do not show at all.
    private func firstLook(at rough: RowPlace) throws -> DisplayLook {
        let seen = try look(at: rough)
        guard seen.digits.count < 2 else { return seen }
        var larger = rough
        larger.height *= Self.stepBack
        return try look(at: larger)
    }

    /// The strip follows the row until that lies in its middle, with room for a further digit beyond each end.
    private func wholeLook(from first: DisplayLook) throws -> DisplayLook {
        var seen = first
        for _ in 0..<Self.mostFurtherLooks {
            guard var row = seen.tightPlace, !Self.isWellSeen(row, in: seen) else { break }
            row.length += DisplayLook.nextDigit * row.pitch
            seen = try look(at: row)
        }
        return seen
    }

    private static func isWellSeen(_ row: RowPlace, in look: DisplayLook) -> Bool {
        let sought = look.place
        return row.box(length: row.length, height: row.height).corners.allSatisfy { corner in
            let offset = corner - sought.center
            let misplacement = abs(abs(offset.cross(sought.direction)) / sought.height - 0.5)
            let room = look.length / 2 - abs(offset.dot(sought.direction))
            return misplacement <= mostMisplacement && room >= DisplayLook.nextDigit * row.pitch
        }
    }

    private func look(at place: RowPlace) throws -> DisplayLook { try DisplayLook(at: place, in: view, by: model) }
}

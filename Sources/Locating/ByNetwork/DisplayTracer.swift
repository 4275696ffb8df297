import Imaging
import Inference
import Reading
import ReadoutCore

/// Works out the ends and the way up of a display's row from its rough place.
struct DisplayTracer {
    private typealias Mark = (character: Character, share: Double, chance: Double)

    /// What the model saw along a row.
    private struct Look {
        let place: RowPlace
        /// Of all characters, from the centre of `place`.
        let offsets: [Double]
        /// For each digit, the chance that it is one.
        let digitChances: [Double]
        let upsideDownChance: Double

        /// Nil if nothing was seen.
        var tightPlace: RowPlace? {
            guard let first = offsets.first, let last = offsets.last else { return nil }
            let pitch = digitChances.count > 1 ? (last - first) / Double(digitChances.count - 1) : place.pitch
            let half = max(leastHalfDigit * place.height, halfDigit * pitch)
            return place.part(from: first - half, to: last + half, pitch: pitch)
        }
    }

    /// In pixels of the model's input, as `tools/training/examples/render_strips.py` draws a row.
    private static let (digitHeight, widestStrip) = (38.0, 640.0)
    /// In heights of a digit: how far a strip reaches beyond each end of the row.
    private static let margin = 1.3
    /// Half a digit's width: in pitches, and at least in heights.
    private static let (halfDigit, leastHalfDigit) = (0.4, 0.2)
    /// Each extension of the strip takes in at least two more digits.
    private static let mostExtensions = 4
    /// A clock stands this many times further from a value than characters usually do from each other.
    private static let gapBesideClock = 2.0
    /// A row of one digit, or of two, is too often something else.
    private static let likenessOfShortRows = [0, 0.3, 0.7]
    /// Digits that the model gives this chance on average are plainly digits.
    private static let plainDigit = 0.85

    let model: LineModel
    let view: PhotoView

    /// Nil if there is no digit.
    func trace(near rough: RowPlace) throws -> TracedRow? {
        let (first, wayChance) = try WayUp.settle(
            look(at: rough), along: rough.direction, upsideDownChance: \.upsideDownChance
        ) { try look(at: rough.flipped) }
        let seen = try wholeLook(from: first)
        let count = seen.digitChances.count
        guard let place = seen.tightPlace, count > 0 else { return nil }
        let plainness = min(1, seen.digitChances.reduce(0, +) / Double(count) / Self.plainDigit)
        let likeness = count < Self.likenessOfShortRows.count ? Self.likenessOfShortRows[count] : 1
        return TracedRow(
            kind: .segments, extents: [TracedRow.Extent(place: place, digits: count, chance: 1)],
            likeness: likeness * plainness * wayChance, view: view)
    }

    /// The rough place may hold only a part of the row, so the strip grows until it shows room beyond both ends.
    private func wholeLook(from first: Look) throws -> Look {
        var seen = first
        for _ in 0..<Self.mostExtensions {
            guard var wider = seen.tightPlace else { break }
            let reach = abs((wider.center - seen.place.center).dot(wider.direction)) + wider.length / 2
            guard reach > seen.place.length / 2 + wider.pitch / 2 else { break }
            wider.length += Self.margin * wider.height
            seen = try look(at: wider)
        }
        return seen
    }

    /// A clock often shares its line with a value. Of the two, this keeps the one in the middle of the strip. Any other
    /// gap may be a dark digit, and so parts nothing.
    private static func withoutOtherSideOfClock(_ marks: [Mark]) -> [Mark] {
        let gaps: [Double] = zip(marks, marks.dropFirst()).map { $1.share - $0.share }
        guard let colon = marks.firstIndex(where: { $0.character == ":" }) else { return marks }
        // Hours have one or two digits, and minutes two.
        let ends: [Int] = [colon - 3, colon - 2, colon + 2].filter(gaps.indices.contains)
        guard let end = ends.max(by: { gaps[$0] < gaps[$1] }),
            gaps[end] > gapBesideClock * gaps.sorted()[gaps.count / 2]
        else { return marks }
        return Array(marks[end].share + gaps[end] / 2 > 0.5 ? marks[...end] : marks[(end + 1)...])
    }

    private func look(at place: RowPlace) throws -> Look {
        let scale = Self.digitHeight / place.height
        let pixels = min(Self.widestStrip, (place.length + 2 * Self.margin * place.height) * scale)
        let width = Int(pixels / Double(Model.widthStep) + 1) * Model.widthStep
        let strip = place.box(length: Double(width) / scale, height: Double(model.card.height) / scale)
        let (lattice, upsideDown) = try model.read(view.crop(strip, width: width, height: model.card.height))
        let seen = Self.withoutOtherSideOfClock(lattice.likeliest)
        let votes: [Double] = seen.map { upsideDown[Int($0.share * Double(upsideDown.count))] }
        return Look(
            place: place, offsets: seen.map { ($0.share - 0.5) * strip.width },
            digitChances: seen.filter(\.character.isDigitOrHidden).map(\.chance),
            upsideDownChance: votes.isEmpty ? 0.5 : votes.reduce(0, +) / Double(votes.count))
    }
}

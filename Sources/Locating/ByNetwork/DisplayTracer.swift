import Imaging
import Inference
import Reading
import ReadoutCore

/// Works out the ends and the way up of a display's row from its rough place.
struct DisplayTracer {
    /// A character, with its distance from the centre of the look.
    private typealias Mark = (character: Character, offset: Double, chance: Double)

    /// What the model saw along a line.
    private struct Look {
        let place: RowPlace
        var marks: [Mark]
        let upsideDownChance: Double

        /// For each digit, the chance that it is one.
        var digitChances: [Double] { marks.filter(\.character.isDigitOrHidden).map(\.chance) }

        /// Nil if nothing was seen.
        var tightPlace: RowPlace? {
            guard let first = marks.first?.offset, let last = marks.last?.offset else { return nil }
            let pitch = digitChances.count > 1 ? (last - first) / Double(digitChances.count - 1) : place.pitch
            let half = max(leastHalfDigit * place.height, halfDigit * pitch)
            return place.part(from: first - half, to: last + half, pitch: pitch)
        }

        /// A clock often shares its line with a value, and then they are two rows. Any other gap may be a dark digit,
        /// and so parts nothing.
        var rows: [Look] {
            // The model often takes a wide gap for a covered digit.
            let shown = marks.filter { $0.character != .hidden }
            guard let colon = shown.firstIndex(where: { $0.character == ":" }) else { return [self] }
            let gaps: [Double] = zip(shown, shown.dropFirst()).map { $1.offset - $0.offset }
            // Hours have one or two digits, and minutes two.
            let ends: [Int] = [colon - 3, colon - 2, colon + 2].filter(gaps.indices.contains)
            guard let end = ends.max(by: { gaps[$0] < gaps[$1] }),
                gaps[end] > gapBesideClock * gaps.sorted()[gaps.count / 2]
            else { return [self] }
            var (before, after) = (self, self)
            before.marks.removeAll { $0.offset > shown[end].offset }
            after.marks.removeAll { $0.offset < shown[end + 1].offset }
            return [before, after]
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

    /// The rows along the line: none if there is no digit, and two if a clock stands beside a value.
    func trace(near rough: RowPlace) throws -> [TracedRow] {
        let (first, wayChance) = try WayUp.settle(
            look(at: rough), along: rough.direction, upsideDownChance: \.upsideDownChance
        ) { try look(at: rough.flipped) }
        return try wholeLook(from: first).rows.compactMap { row(from: $0, wayChance: wayChance) }
    }

    private func row(from seen: Look, wayChance: Double) -> TracedRow? {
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

    private func look(at place: RowPlace) throws -> Look {
        let scale = Self.digitHeight / place.height
        let pixels = min(Self.widestStrip, (place.length + 2 * Self.margin * place.height) * scale)
        let width = Int(pixels / Double(Model.widthStep) + 1) * Model.widthStep
        let strip = place.box(length: Double(width) / scale, height: Double(model.card.height) / scale)
        let (lattice, upsideDown) = try model.read(view.crop(strip, width: width, height: model.card.height))
        let seen = lattice.likeliest
        let votes: [Double] = seen.map { upsideDown[Int($0.share * Double(upsideDown.count))] }
        return Look(
            place: place, marks: seen.map { ($0.character, ($0.share - 0.5) * strip.width, $0.chance) },
            upsideDownChance: votes.isEmpty ? 0.5 : votes.reduce(0, +) / Double(votes.count))
    }
}

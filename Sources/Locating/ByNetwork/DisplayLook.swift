import Glibc
import Imaging
import Inference
import Reading
import ReadoutCore

/// What the segments model saw along one strip. `tools/training/learning/losses.py` defines its answers.
struct DisplayLook {
    /// A character. Lengths are in pixels of the photo.
    struct Mark {
        let character: Character
        let chance: Double
        /// From the strip's centre to the row's centre line at this character: along the strip, and down.
        let offset: Point
        /// Of the row's digits.
        let height: Double
        /// That the photo's edge cuts the row beside it.
        let cutChance: Double
    }

    /// The model's answers after its characters.
    private enum Answer: Int {
        case isUpsideDown, isCut, level, logSize
    }

    /// In pixels of the model's input, as `tools/training/examples/render_strips.py` draws a row.
    private static let digitHeight = 38.0
    private static let widestStrip = 640.0
    /// In heights of a digit: how far a strip reaches beyond each end of the row.
    private static let margin = 1.3
    /// In pitches: how far beyond the middle of a row's outer digit the next one may stand.
    static let nextDigit = 1.5
    /// From this chance, a digit beside the row is for the reader to weigh, and so belongs to the row's place.
    private static let faintDigit = 0.03
    /// Half a digit's width: in pitches, and at least in heights.
    private static let (halfDigit, leastHalfDigit) = (0.4, 0.2)
    /// A clock stands this many times further from a value than characters usually do from each other.
    private static let gapBesideClock = 2.0
    /// In heights. Characters that spread over less than this say little about the row's angle.
    private static let spreadForAngle = 0.5

    /// Where the row was sought.
    let place: RowPlace
    /// Of the whole strip, in pixels of the photo.
    let length: Double
    /// From left to right.
    private(set) var marks: [Mark]
    let upsideDownChance: Double
    /// The offsets along the strip at which a digit is possible, but not likely.
    private let faintDigits: [Double]

    init(at place: RowPlace, in view: PhotoView, by model: LineModel) throws {
        let scale = Self.digitHeight / place.height
        let pixels = min(Self.widestStrip, (place.length + 2 * Self.margin * place.height) * scale)
        let width = Int(pixels / Double(Model.widthStep) + 1) * Model.widthStep
        let strip = place.box(length: Double(width) / scale, height: Double(model.card.height) / scale)
        let (lattice, lookUp) = try model.readWithAnswers(view.crop(strip, width: width, height: model.card.height))
        func answer(_ answer: Answer, at share: Double) -> Double { lookUp(answer.rawValue, share) }
        let seen = lattice.likeliest
        self.place = place
        length = strip.width
        let digitChances = lattice.chances(ofAny: Array("0123456789"))
        let faint = digitChances.indices.filter { (Self.faintDigit..<0.5).contains(digitChances[$0]) }
        faintDigits = faint.map { (lattice.share(at: $0) - 0.5) * strip.width }
        marks = seen.map { character, share, chance in
            let offset = Point(x: (share - 0.5) * strip.width, y: answer(.level, at: share) * place.height)
            let height = exp(answer(.logSize, at: share)) * place.height
            return Mark(
                character: character, chance: chance, offset: offset, height: height,
                cutChance: answer(.isCut, at: share))
        }
        let votes: [Double] = seen.map { answer(.isUpsideDown, at: $0.share) }
        upsideDownChance = votes.isEmpty ? 0.5 : votes.reduce(0, +) / Double(votes.count)
    }

    var digits: [Mark] { marks.filter(\.character.isDigitOrHidden) }

    /// Where the characters are, at their own angle and height. Nil if nothing was seen.
    var tightPlace: RowPlace? {
        guard let first = marks.first?.offset.x, let last = marks.last?.offset.x else { return nil }
        let count = Double(marks.count)
        let height = marks.map(\.height).sorted()[marks.count / 2]
        let middle = marks.reduce(Point(x: 0, y: 0)) { $0 + $1.offset } * (1 / count)
        let spreads: [Point] = marks.map { $0.offset - middle }
        let rise: Double = spreads.reduce(0) { $0 + $1.x * $1.y }
        let run: Double = spreads.reduce(0) { $0 + $1.x * $1.x } + count * pow(Self.spreadForAngle * height, 2)
        let (along, down) = (place.direction, place.direction.turned)
        let pitch = digits.count > 1 ? (last - first) / Double(digits.count - 1) : place.pitch
        let half = max(Self.leastHalfDigit * height, Self.halfDigit * pitch)
        let line = RowPlace(
            center: place.center + along * middle.x + down * middle.y, direction: (along + down * (rise / run)).unit,
            length: 0, height: height, pitch: pitch)
        let beside = faintDigits.filter { max(first - $0, $0 - last) < Self.nextDigit * pitch }
        let (start, end) = (beside.reduce(first, min), beside.reduce(last, max))
        return line.part(from: start - middle.x - half, to: end - middle.x + half, pitch: pitch)
    }

    /// A clock often shares its line with a value, and then they are two rows. Any other gap may be a dark digit,
    /// and so parts nothing.
    var rows: [DisplayLook] {
        // The model often takes a wide gap for a covered digit.
        let shown = marks.filter { $0.character != .hidden }
        guard let colon = shown.firstIndex(where: { $0.character == ":" }) else { return [self] }
        let gaps: [Double] = zip(shown, shown.dropFirst()).map { $1.offset.x - $0.offset.x }
        // Hours have one or two digits, and minutes two.
        let ends: [Int] = [colon - 3, colon - 2, colon + 2].filter(gaps.indices.contains)
        guard let end = ends.max(by: { gaps[$0] < gaps[$1] }),
            gaps[end] > Self.gapBesideClock * gaps.sorted()[gaps.count / 2]
        else { return [self] }
        var (before, after) = (self, self)
        before.marks.removeAll { $0.offset.x > shown[end].offset.x }
        after.marks.removeAll { $0.offset.x < shown[end + 1].offset.x }
        return [before, after]
    }
}

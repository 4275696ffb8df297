import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Whether these numbers leave no doubt which meter a photo shows.
public typealias SerialTest = ([FoundSerial]) -> Bool

/// Finds the long numbers on a photo, in print and in barcodes. One of them is usually the meter's serial.
struct SerialFinder {
    /// The most marks that are looked at: in print of the usual size, and in each other size.
    private static let mostMarks = (usual: 6, other: 3)
    private static let leastNumberStrength = 0.15
    /// Print runs along the reading if the cosine between them is more than this.
    private static let parallel = 0.97
    /// A number with fewer digits is a year or a rating.
    private static let fewestSerialDigits = 5
    /// What the print model knows of the characters of serials.
    private static let serialPattern = "[0-9A-Za-z \\./:_-]+"
    /// What stands before a serial, such as `No.`, and stray signs at its ends.
    private static let labels: Set = ["n", "no", "n0", "nr", "sn", "s/n"]
    private static let signs: Set<Character> = [" ", ".", ":", "/", "-"]
    /// This many of the likeliest numbers are read before the slower search for codes.
    private static let numbersBeforeCodes = 2
    /// A number belongs to a counter if it is at most this share as far from it as from any other.
    private static let clearlyNearer = 0.75

    let photo: PhotoPyramid
    let finder: RowFinder
    let models: ModelSet
    /// The counters of other meters on the photo. What is nearer to one of them than to the reading is left to it.
    var neighbours: [RowPlace] = []

    /// It reads the likeliest first, and stops once `isSettled`. Without that, no serial is known to look for.
    func serials(around reading: RowPlace?, until isSettled: SerialTest?) throws -> [FoundSerial] {
        var printed: [(serial: FoundSerial, merit: Double)] = []
        var coded: [FoundSerial] = []
        var tried: [RowPlace] = []
        func found() -> [FoundSerial] {
            Self.ordered(printed: printed.sorted { $0.merit > $1.merit }.map(\.serial), coded: coded)
        }
        /// Returns whether the meter is settled.
        func read(_ marks: some Sequence<MarkedRow>) throws -> Bool {
            for mark in marks {
                tried.append(mark.place)
                guard let number = try serial(at: mark, beside: reading) else { continue }
                printed.append(number)
                if isSettled?(found()) == true { return true }
            }
            return false
        }
        let first = try marks(around: reading, ofSize: .usual).prefix(Self.mostMarks.usual)
        if try read(first.prefix(Self.numbersBeforeCodes)) { return found() }
        coded = try barcodes(around: reading)
        if try isSettled?(found()) == true || read(first.dropFirst(Self.numbersBeforeCodes)) { return found() }
        for size in [RowFinder.PrintSize.small, .large] where isSettled != nil {
            let marks = try marks(around: reading, ofSize: size)
            let fresh = marks.filter { mark in !tried.contains(where: mark.place.meets) }
            if try read(fresh.prefix(Self.mostMarks.other)) { break }
        }
        return found()
    }

    /// The strongest first.
    private func marks(around reading: RowPlace?, ofSize size: RowFinder.PrintSize) throws -> [MarkedRow] {
        let all = try Stopwatch.time(.finding) { try finder.numbers(around: reading, ofSize: size) }
        return all.filter { isOwn($0.place.center, of: reading) }.filter {
            $0.strength >= Self.leastNumberStrength && reading?.meets($0.place) != true
        }
        .sorted { $0.strength > $1.strength }
    }

    private func isOwn(_ point: Point, of reading: RowPlace?) -> Bool {
        guard let reading else { return true }
        let distance = point.distance(to: reading.center)
        return neighbours.allSatisfy { distance < Self.clearlyNearer * point.distance(to: $0.center) }
    }

    /// Print that a code bears out comes first, then the codes that may be no more than a serial, and then the rest.
    private static func ordered(printed: [FoundSerial], coded: [FoundSerial]) -> [FoundSerial] {
        let borneOut = printed.filter { serial in
            coded.contains { $0.candidates[0].value.contains(Register.key(ofSerial: serial.candidates[0].value)) }
        }
        let short = coded.filter { isLikeSerial($0.candidates[0].value) }
        return (borneOut + short + printed + coded).distinct
    }

    private func serial(at mark: MarkedRow, beside reading: RowPlace?) throws -> (serial: FoundSerial, merit: Double)? {
        var ways = [mark.place, mark.place.flipped]
        // The reading's angle is known better, and so is its way up.
        if let direction = reading?.direction, abs(direction.dot(mark.place.direction)) > Self.parallel {
            ways = [mark.place]
            ways[0].direction = direction
        }
        let lines = try Stopwatch.time(.reading) {
            try ways.compactMap { try PrintedLine(near: $0, in: PhotoView(photo: photo), by: models.print) }
        }
        // Most marks are words or ratings, and not worth reading. A closer look may bring out one more digit.
        guard let line = lines.max(by: { $0.plainness < $1.plainness }), line.digits + 1 >= Self.fewestSerialDigits
        else { return nil }
        let located = LocatedField(
            Field(name: "", kind: .text, pattern: Self.serialPattern), at: line.region, in: photo)
        let values = try Stopwatch.time(.reading) { try models.reader(for: .text).read(located) }
        let bare = Dictionary(values.ranked.map { (Self.withoutLabel($0.value), $0.chance) }, uniquingKeysWith: +)
        let ranked = bare.sorted { ($0.value, $0.key) > ($1.value, $1.key) }.map { (value: $0.key, chance: $0.value) }
        let candidates = try Assessment(of: values, ranked: ranked, at: located, alignment: 1, by: models.judge)
            .candidates
        guard let best = candidates.first, Self.isLikeSerial(best.value) else { return nil }
        return (
            FoundSerial(candidates: candidates, isBarcode: false, outline: located.outline),
            mark.strength * best.confidence
        )
    }

    private func barcodes(around reading: RowPlace?) throws -> [FoundSerial] {
        let direction = reading?.direction ?? Point(x: 1, y: 0)
        let region = reading.flatMap { own in
            neighbours.map { $0.center.distance(to: own.center) }.min().map { own.box(length: $0, height: $0) }
        }
        let lines = try Stopwatch.time(.finding) { try Barcode.lines(in: photo, along: direction, within: region) }
        let numbers = lines.filter { $0.count(where: \.isNumber) >= Self.fewestSerialDigits }
        return numbers.filter { MeterLabel.code(in: $0) == nil }.map { text in
            let sure = Candidate(value: text.printable, confidence: 1, characterConfidences: [])
            return FoundSerial(candidates: [sure], isBarcode: true, outline: photo.bounds)
        }
    }

    static func withoutLabel(_ text: String) -> String {
        let start = text.drop(while: signs.contains)
        let firstWord = start.prefix { !".: ".contains($0) }
        var rest = labels.contains(firstWord.lowercased()) ? start[firstWord.endIndex...] : start
        while rest.last.map(signs.contains) == true { rest.removeLast() }
        return String(rest.drop(while: signs.contains))
    }

    private static func isLikeSerial(_ text: String) -> Bool {
        text.count(where: \.isNumber) >= fewestSerialDigits && text.count <= FoundSerial.longestSerial
    }
}

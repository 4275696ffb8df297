import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Works out the field that reads a row of characters, and tries it. Lengths are in heights of the ink.
struct FieldProposal {
    /// A region must read the value with more than this chance, and beat an earlier region by this much more.
    private static let (leastChance, leastGain) = (0.2, 0.03)
    /// At this chance no further region is tried.
    private static let beyondDoubt = 0.97
    /// A number with leading zeros and this many digits is a counter.
    private static let fewestCounterDigits = 5
    /// So long a part of a code is taken for a running number.
    private static let shortestRunningNumber = 5
    /// A drum's cell is about square: from 0.9 to 1.5 pitches high, and within that a little higher than its ink.
    private static let drumCell = (least: 0.9, most: 1.5, ofInk: 1.25)
    /// The margins above and below that each model likes, and the changes to them that are tried in turn.
    private static let (segmentMargin, printMargin, marginChanges) = (0.1, 0.3, [0, 0.12, -0.1])
    /// How far a region may reach beside the ink. A code never gets longer, but a number may gain several digits.
    private static let mostRoom = (code: 0.8, other: 3.0)
    /// A region ends this far before the next marking, but at least this far beyond the ink.
    private static let (clearance, leastRoom) = (0.25, 0.1)
    /// Displays grow to the left only, so to the right this is enough.
    private static let roomRightOfSegments = 0.12
    /// The last region tried leaves room for one more digit only.
    private static let roomForOneDigit = 0.9

    private let row: CharacterRow
    private let view: PhotoView
    private let models: ModelSet
    private let ink: Quad
    private let shown: String
    private let isText: Bool

    /// `shown` is what the characters say.
    init(_ row: CharacterRow, shown: String, isText: Bool, in view: PhotoView, models: ModelSet) throws {
        (self.row, self.view, self.models, self.shown, self.isText) = (row, view, models, shown, isText)
        ink = try InkBox.find(near: row.box, in: view)
    }

    /// Nil unless some field here reads what is shown.
    func foundValue(engines: TextEngines) throws -> FoundValue? {
        let regions = try regions().map(placed).filter { $0.isConvexClockwise && $0.height >= Placement.leastPixels }
        var best: FoundValue?
        for (field, expected) in fields where best == nil {
            for region in regions {
                let values = try read(field, in: region, engines: engines)
                guard !values.isDamaged, !values.flags.contains(.noValue),
                    values.certainty > (best?.confidence ?? Self.leastChance) + Self.leastGain
                else { continue }
                let found = FoundValue(
                    field: field, placement: .region(region, dials: []), shown: shown, value: expected,
                    confidence: values.certainty,
                    ink: view.mapping(ink))
                guard found.agrees(with: values.likeliest) else { continue }
                best = found
                if found.confidence > Self.beyondDoubt { return best }
            }
        }
        return best
    }

    /// As a template would, which has this photo as its reference.
    private func read(_ field: Field, in region: Quad, engines: TextEngines) throws -> ValueChances {
        let reader = models.reader(for: field.kind)
        var located = LocatedField(
            field: field, placement: .region(region, dials: []), view: PhotoView(photo: view.photo))
        if isText, row.style == .segments { located.codes = [shown] }
        located.appearance = try reader.appearance(of: located)
        return try reader.crossCheck(reader.read(located), of: located, engines: engines)
    }

    /// With leading zeros, a value already takes all the room it has.
    private var hasZeros: Bool { !isText && row.text.prefixMatch(of: /0[0-9]/) != nil }

    /// The fields that may fit, each with the value that it should read.
    private var fields: [(field: Field, value: String)] {
        if isText { return [(Field(name: "", kind: .text, pattern: Self.pattern(of: shown)), shown)] }
        if let (notation, number) = Notation.of(typed: shown) {
            var field = Field(name: "", kind: row.style.kind, unit: notation == .hours ? "h" : nil)
            (field.notation, field.cumulative) = (notation, notation == .hours)
            return row.style == .drums ? [] : [(field, number.description)]
        }
        guard let numeral = Numeral(shown) else { return [] }
        let isDrums = row.style == .drums
        let hasCounterDigits = hasZeros && row.length >= Self.fewestCounterDigits
        let counts = [numeral.decimals].compactMap { $0 } + (numeral.canBeWhole ? [0] : [])
        // Many displays move their point as the value grows, so it is fixed only if it cannot be read.
        return (isDrums ? [true] : [false, true]).flatMap { isFixed in
            counts.map { decimals in
                var field = Field(name: "", kind: row.style.kind, decimals: isFixed ? decimals : nil)
                if isDrums || hasZeros { field.digits = min(row.length, Field.maximumDigits) }
                field.cumulative = isDrums || hasCounterDigits
                return (field, numeral.value(decimals: decimals))
            }
        }
    }

    /// The region to prefer, then others in case the ink's box is off.
    private func regions() throws -> [Quad] {
        func regions(left: Double, right: Double, margin: Double) -> [Quad] {
            Self.marginChanges.map { margin + $0 }.map {
                ink.part(left: -left / ink.aspect, top: -$0, right: 1 + right / ink.aspect, bottom: 1 + $0)
            }
        }
        if row.style == .drums {
            // The ink may be the digits or their windows.
            let cell = Self.drumCell
            let height = min(cell.most * row.pitch, max(cell.least * row.pitch, cell.ofInk * ink.height))
            // A higher region may read this one photo better, and later ones worse.
            return regions(left: 0, right: 0, margin: (height / ink.height - 1) / 2).map { region in
                let excess = max(0, 1 - cell.most * row.pitch / region.height)
                return region.part(left: 0, top: excess / 2, right: 1, bottom: 1 - excess / 2)
            }
        }
        // A value may grow into the plain room beside it.
        let isCode = isText && Self.pattern(of: shown) != nil
        let room = try InkBox.room(beside: ink, in: view, limit: isCode ? Self.mostRoom.code : Self.mostRoom.other)
        let left = hasZeros ? Self.leastRoom : max(Self.leastRoom, room.left - Self.clearance)
        let (right, margin) =
            row.style == .segments && !isText
            ? (Self.roomRightOfSegments, Self.segmentMargin)
            : (max(Self.leastRoom, room.right - Self.clearance), Self.printMargin)
        return regions(left: left, right: right, margin: margin)
            + regions(left: min(left, Self.roomForOneDigit), right: Self.leastRoom, margin: margin).prefix(1)
    }

    /// In whole pixels of the photo.
    private func placed(_ region: Quad) -> Quad {
        let limit = view.photo.bounds.bottomRight
        return view.mapping(region).map {
            Point(x: min(limit.x, max(0, $0.x.rounded())), y: min(limit.y, max(0, $0.y.rounded())))
        }
    }

    /// A maker's running number may be a digit longer or shorter on the next device. A year or a type's letters are not.
    private static func lengths(around count: Int) -> String {
        count < shortestRunningNumber ? "{\(count)}" : "{\(count - 1),\(count + 1)}"
    }

    /// A code keeps its shape from one device to the next; words do not.
    private static func pattern(of text: String) -> String? {
        guard text.contains(where: \.isNumber), text.wholeMatch(of: /[0-9A-Z .\/:-]{1,40}/) != nil else { return nil }
        return text.matches(of: /([0-9]+)|([A-Z]+)|(.)/).map { run in
            if let digits = run.1 { return "[0-9]" + lengths(around: digits.count) }
            if let letters = run.2 { return "[A-Z]" + lengths(around: letters.count) }
            return run.0 == "." ? "\\." : String(run.0)
        }.joined()
    }
}

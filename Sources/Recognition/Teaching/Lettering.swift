import Glibc
import Imaging
import ReadoutCore

/// The words printed round the values of a photo: their labels and units.
struct Lettering {
    /// Energy and volume add up, so their displays are counters.
    fileprivate static let cumulativeUnits = ["m³", "kWh", "MWh", "Wh", "GJ", "MJ", "Gcal", "ft³", "CCF", "MCF"]
    /// A label has this many letters, and is read with more than this chance. A unit may be fainter.
    private static let (fewestLabelLetters, leastLabelChance, leastUnitChance) = (3, 0.5, 0.3)
    /// The chances of all lines that read one unit must add up to this. An icon passes for a unit in one line at most.
    private static let leastUnitSupport = 0.9
    /// In heights of the value: the remoteness from which a word is no label, and how far away a unit may start.
    private static let (remotestLabel, farthestUnit) = (12.0, 1.5)
    /// What a distance costs in each direction. Labels stand to the left in the same row, or else just above.
    private static let cost = (left: 0.4, right: 1.2, above: 4.0, below: 6.0)

    /// Nil for anything but a known unit. A lone letter is too often something else.
    static func unit(written text: some Sequence<Character>) -> String? {
        let unit = PrintedUnit(String(text))?.symbol
        return unit?.count == 1 && unit != "%" ? nil : unit
    }

    private let view: PhotoView
    private let lines: [CharacterRow]
    /// The rows of any style that were read with some confidence.
    private let digitRows: [CharacterRow]

    init(_ rows: [CharacterRow], in view: PhotoView) {
        self.view = view
        digitRows = rows.filter { $0.chance > Self.leastLabelChance }
        lines = rows.filter { $0.style == .print }
    }

    /// Scans a photo whose lines run this way.
    init(along direction: Point, in photo: PhotoPyramid, recognizer: Recognizer) throws {
        let scanner = Scanner(photo: photo, angle: atan2(direction.y, direction.x), models: recognizer.models)
        self.init(try scanner.print(engines: recognizer.engines), in: scanner.view)
    }

    /// For the inks of several values in the photo. A word labels only the value that it is nearest to.
    func labels(of inks: [Quad]) -> [String?] {
        let level = inks.map { Quad(around: view.mapping.inverse($0).corners) }
        return level.map { ink in label(of: ink, among: level) }
    }

    /// Adds the label, the unit and whether the value counts up.
    func describe(_ found: FoundValue) -> FoundValue {
        var found = found
        found.label = label(of: ink(of: found), among: [])
        if found.field.isNumeric, let unit = unit(of: found) { found.field.adopt(unit: unit) }
        return found
    }

    /// How far the nearest place that says `label` is from a value; nil if there is none.
    func remoteness(of label: String, from found: FoundValue) -> Double? {
        lines.flatMap { $0.parts(like: label) }.map { Self.remoteness(of: $0.part.box, from: ink(of: found)) }.min()
    }

    /// In the levelled view.
    private func ink(of found: FoundValue) -> Quad { Quad(around: view.mapping.inverse(found.ink).corners) }

    /// Such as `Total`, or a tariff's or phase's `T1`.
    private static func isLabel(_ text: String) -> Bool {
        let isCode = text.trimmed.wholeMatch(of: /[TLRP][1-4]|[HN]T/) != nil
        return isCode || (text.count(where: \.isLetter) >= fewestLabelLetters && unit(written: text) == nil)
    }

    private func label(of ink: Quad, among others: [Quad]) -> String? {
        let words = lines.filter { line in
            let remoteness = Self.remoteness(of: line.box, from: ink)
            let isAnothers = others.contains {
                line.box.overlaps($0) || Self.remoteness(of: line.box, from: $0) < remoteness
            }
            return line.chance > Self.leastLabelChance && Self.isLabel(line.text) && !line.box.overlaps(ink)
                && !isAnothers
        }
        let ranked = words.map { (box: $0.box, remoteness: Self.remoteness(of: $0.box, from: ink)) }
        guard let nearest = ranked.min(by: { $0.remoteness < $1.remoteness }), nearest.remoteness < Self.remotestLabel
        else { return nil }
        return Self.wording(by: words.filter { $0.box.overlaps(nearest.box) })
    }

    /// Many lines see the same word. Some lose its ends, so a longer one has a larger vote.
    private static func wording(by lines: [CharacterRow]) -> String? {
        var votes: [String: Double] = [:]
        for line in lines {
            let text = String(line.text.trimmed.reversed().drop { ":= ".contains($0) }.reversed())
            votes[text, default: 0] += line.chance * Double(line.length)
        }
        return votes.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key
    }

    /// Many lines see the same place, and each has a vote.
    private func unit(of found: FoundValue) -> String? {
        let votes = Dictionary(units(beside: found), uniquingKeysWith: +)
        guard let best = votes.max(by: { ($0.value, $0.key) < ($1.value, $1.key) }) else { return nil }
        // A line may end before the unit does, so a vote for kW is one for kWh too.
        let whole = votes.keys.filter { $0.hasPrefix(best.key) }.max { ($0.count, $0) < ($1.count, $1) } ?? best.key
        let support = votes.filter { whole.hasPrefix($0.key) }.values.sorted().reduce(0, +)
        return support >= Self.leastUnitSupport ? whole : nil
    }

    /// The units to the right of the value in its own row, or standing alone just below it, each with its chance.
    private func units(beside found: FoundValue) -> [(String, Double)] {
        let (ink, near) = (ink(of: found), found.region.grown(by: Self.farthestUnit * found.region.height))
        var units: [(String, Double)] = []
        for line in lines where line.chance > Self.leastUnitChance {
            let isInRow = (ink.topLeft.y...ink.bottomLeft.y).contains(line.middle)
            let isBelow = line.middle > ink.bottomLeft.y && !isRowOfOtherNumber(line, below: ink)
            let after = line.marks.filter { isBelow || (isInRow && $0.x > ink.topRight.x) }
            guard let start = after.first(where: { $0.character != " " }),
                near.contains(view.mapping(Point(x: start.x, y: line.middle))),
                !isInRow || !hasDigits(between: ink.topRight.x, and: start.x, level: line)
            else { continue }
            // The raised 3 is often too small to be seen.
            let isCubic = found.field.kind == .drums && after.count == 1 && "mM".contains(start.character)
            if let unit = isCubic ? "m³" : Self.unit(written: after.map(\.character)) {
                units.append((unit, line.chance))
            }
        }
        return units
    }

    /// Whether a number stands before this line or under the value. The line is then that number's unit, as in `50 Hz`
    /// or in the next row of a table.
    private func isRowOfOtherNumber(_ line: CharacterRow, below ink: Quad) -> Bool {
        let start = line.box.topLeft.x
        let left = min(ink.topLeft.x, start - Self.farthestUnit * ink.height)
        return hasDigits(between: left, and: max(start, ink.topRight.x), level: line)
    }

    private func hasDigits(between left: Double, and right: Double, level line: CharacterRow) -> Bool {
        digitRows.contains { row in
            abs(row.middle - line.middle) < row.box.height / 2
                && row.marks.count { $0.character.isNumber && $0.x > left && $0.x < right } > 1
        }
    }

    /// In heights of the value.
    private static func remoteness(of label: Quad, from value: Quad) -> Double {
        let (left, right) = (value.topLeft.x - label.topRight.x, label.topLeft.x - value.topRight.x)
        let rise = value.center.y - label.center.y
        let sideways = cost.left * max(0, left) + cost.right * max(0, right)
        return (sideways + cost.above * max(0, rise) + cost.below * max(0, -rise)) / value.height
    }
}

extension Field {
    /// A person's word for the unit stands as it is.
    mutating func adopt(typedUnit: String) {
        unit = typedUnit
        cumulative = cumulative || Lettering.cumulativeUnits.contains(typedUnit)
    }

    /// Sets the unit, and makes the field a counter if the unit is one that adds up.
    mutating func adopt(unit: String) {
        // Displays set the h of kWh well apart.
        adopt(typedUnit: cumulative && unit == "kW" ? "kWh" : unit)
    }
}

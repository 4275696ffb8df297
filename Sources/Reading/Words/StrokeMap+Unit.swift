import Imaging
import Inference
import ReadoutCore

extension StrokeMap {
    /// Some marks, and the unit that they spell.
    struct MarkedUnit: Sendable {
        let unit: PrintedUnit
        let marks: [Quad]

        var box: Quad { Quad(around: marks.flatMap(\.corners)) }
        fileprivate var letterCount: Int { unit.symbol.count }
    }

    /// A word is read from this chance, or from the second if it is the unit that is expected.
    static let (legible, legibleIfExpected) = (0.6, 0.2)
    /// In heights of a unit: the most that it is wide for each of its letters, with the gaps between them.
    private static let widestPitch = 1.4

    /// The unit beside the digits, if one can be read. `expected` is the one that the template names.
    func unit(expecting expected: PrintedUnit?, by model: LineModel) throws -> MarkedUnit? {
        let plain = try unit(among: possibleWords(), expecting: expected, by: model)
        guard let expected, plain?.unit != expected else { return plain }
        // Blur takes more from thin letters than from the digits.
        let faint = try unit(among: possibleWords(.faint), expecting: expected, by: model)
        return faint?.unit == expected ? faint : plain
    }

    private func unit(among words: [[Quad]], expecting expected: PrintedUnit?, by model: LineModel) throws
        -> MarkedUnit?
    {
        let found: [MarkedUnit] = try words.compactMap { marks in
            let units = try units(in: marks, by: model)
            if let expected, units[expected] ?? 0 > Self.leastChance(ofExpected: expected) {
                return MarkedUnit(unit: expected, marks: marks)
            }
            // A lone letter is more often a symbol, or a part of a digit.
            guard let (unit, chance) = units.likeliest, chance > Self.legible, unit.symbol.count > 1 else { return nil }
            return MarkedUnit(unit: unit, marks: marks)
        }
        // Of words that share a mark, the longest unit is the whole one. Further marks that add no letter are stray.
        let whole = found.filter { word in
            !found.contains { other in
                other.marks.contains(where: word.marks.contains)
                    && (other.letterCount, -other.marks.count) > (word.letterCount, -word.marks.count)
            }
        }
        // One that is further out may be printed on the casing.
        let nearest = whole.min { digits.overshoot(of: $0.box.center) < digits.overshoot(of: $1.box.center) }
        guard let nearest, let expected else { return nearest }
        return Self.completed(nearest, to: expected, from: words)
    }

    /// A corner of the window passes for an L too easily.
    private static func leastChance(ofExpected unit: PrintedUnit) -> Double {
        unit.symbol.count > 1 ? legibleIfExpected : legible
    }

    /// If only the start of the expected unit was legible, the marks that follow it are the rest.
    private static func completed(_ start: MarkedUnit, to expected: PrintedUnit, from words: [[Quad]]) -> MarkedUnit {
        guard start.letterCount < expected.symbol.count, start.unit.symbol.first == expected.symbol.first else {
            return start
        }
        let widest = widestPitch * Double(expected.symbol.count) * start.box.height
        let longer = words.filter { $0.count > start.marks.count && $0.starts(with: start.marks) }
        return longer.map { MarkedUnit(unit: expected, marks: $0) }.last { $0.box.width < widest } ?? start
    }
}

import Imaging
import Inference
import ReadoutCore

/// One number on the face of a gauge, with the values that it may be.
public struct ScaleNumber {
    /// A crop: the margin at each end and its height, in heights of the print, and its stretch.
    private typealias Framing = (margin: Double, height: Double, stretch: Double)

    private static let usualFraming: Framing = (margin: 0.45, height: 1.9, stretch: 1)
    /// A point that is squeezed between two digits shows better in these, and so does a zero that the box has missed.
    private static let closeFramings: [Framing] = [
        (margin: 0.45, height: 1.5, stretch: 1.3), (margin: 0.8, height: 1.7, stretch: 1.15),
    ]
    private static let mostTexts = 8
    /// How often each of these happens: a tick passes for a minus or a digit, and a point or a minus is overlooked.
    private static let slips = (falseMinus: 0.5, falseDigit: 0.02, lostPoint: 0.05, lostMinus: 0.02, falsePoint: 0.02)
    private static let (leastChance, legibleChance) = (0.002, 0.5)

    /// Where its tick is, in turns clockwise from straight up.
    public let turn: Double
    /// Its distance from the hub, in radii of the scale.
    public let reach: Double
    private(set) var chances: [ExactDecimal: Double]

    /// Words and screws are taken for numbers too, but read as none.
    var isLegible: Bool { chances.values.contains { $0 > Self.legibleChance } }

    /// Reads the print at a place on a face of radius 1. `closely` gives further crops an equal say.
    public init(at line: RowPlace, turn: Double, in face: PhotoView, closely: Bool, models: ModelSet) throws {
        let framings = [Self.usualFraming] + (closely ? Self.closeFramings : [])
        let texts = try framings.flatMap { margin, height, stretch in
            let crop = line.box(length: line.length + 2 * margin * line.height, height: height * line.height)
            return try models.print.read(crop, in: face, stretch: stretch).texts().prefix(Self.mostTexts)
        }
        let shares = texts.map { (text: $0.text, chance: $0.chance / Double(framings.count)) }
        self.init(texts: shares, turn: turn, reach: line.center.length)
    }

    init(texts: [(text: String, chance: Double)], turn: Double, reach: Double = 1) {
        var chances: [ExactDecimal: Double] = [:]
        for (text, chance) in texts {
            for (spelling, share) in Self.spellings(of: text) {
                if let value = ExactDecimal(spelling) { chances[value, default: 0] += chance * share }
            }
        }
        (self.turn, self.reach, self.chances) = (turn, reach, chances.filter { $0.value > Self.leastChance })
    }

    /// With the values of another way to read the same place.
    public func or(_ other: ScaleNumber) -> ScaleNumber {
        var either = self
        either.chances.merge(other.chances, uniquingKeysWith: max)
        return either
    }

    /// What may be printed where this text was read.
    private static func spellings(of text: String) -> [(String, Double)] {
        // A zero that touches its point looks like a Q.
        let plain = text.replacing(/[OoDQ]/, with: "0").replacing(/[Il]/, with: "1").replacing(",", with: ".")
            .filter { $0 != " " }
        guard let match = plain.wholeMatch(of: /[^0-9]{0,2}([0-9]{1,5}(?:\.[0-9]{1,4})?)[^0-9]{0,2}/) else { return [] }
        let digits = String(match.1)
        // Nobody prints 05 for five.
        let number = digits.wholeMatch(of: /0[0-9]+/) == nil ? digits : "0." + digits.dropFirst()
        var unsigned = [(number, 1.0)]
        if number.contains(".") {
            unsigned.append((number.filter { $0 != "." }, slips.falsePoint))
        } else {
            unsigned += (1..<number.count).map { (number.prefix($0) + "." + number.dropFirst($0), slips.lostPoint) }
        }
        if number.count > 1 {
            unsigned += [number.dropFirst(), number.dropLast()].map { (String($0), slips.falseDigit) }
        }
        let (minus, plus) = plain.contains(/-[0-9]/) ? (1, slips.falseMinus) : (slips.lostMinus, 1)
        return unsigned.flatMap { [($0, $1 * plus), ("-" + $0, $0 == "0" ? 0 : $1 * minus)] }
    }
}

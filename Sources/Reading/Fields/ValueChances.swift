import ReadoutCore

/// What a reader saw of one field: the chances of its values, and all else that bears on them. What the chances lack
/// of 1 is the chance of a value not thought of.
public struct ValueChances {
    /// A character as it is shown, the place of its middle as a share of the region's length, and its own chance.
    public typealias Mark = (character: Character, share: Double, chance: Double)

    var chances: [String: Double] = [:]
    /// By value: the chance that a text was seen which may mean it, but means something else.
    var otherMeanings: [String: Double] = [:]
    /// For the judge to weigh.
    public var signs = Signs()
    /// What makes the value the wrong thing to record, however well it was read: another unit, say.
    public internal(set) var flags: Set<Flag> = []
    /// The ids of the models that had a say.
    public internal(set) var modelIDs: Set<String> = []
    /// The likeliest characters of a row, leading zeros included.
    public internal(set) var marks: [Mark] = []
    /// For drums whose point the field does not give: the chance of each number of decimals, from none upwards.
    public internal(set) var pointChances: [Double]?

    /// Likeliest first. A value has `Character.hidden` where a character is covered.
    public var ranked: [(value: String, chance: Double)] {
        chances.sorted { ($0.value, $0.key) > ($1.value, $1.key) }.map { ($0.key, $0.value) }
    }

    /// Nil if no value was thought of.
    public var likeliest: String? { ranked.first?.value }

    /// The chance of the likeliest value, or 0.
    public var certainty: Double { chances.values.max() ?? 0 }

    /// As `certainty`, but a covered character costs just its share of the row, however sure the reader is of the cover.
    public var legibility: Double {
        let shown = marks.filter { $0.character != .hidden }
        guard shown.count < marks.count else { return certainty }
        let chanceOfShown: Double = shown.reduce(1) { $0 * $1.chance }
        return chanceOfShown * Double(shown.count) / Double(marks.count)
    }

    /// The strength of `Sign.ambiguous` for the likeliest value.
    var ambiguity: Double {
        guard let value = likeliest, let other = otherMeanings[value], other > 0 else { return 0 }
        return other / (other + certainty)
    }

    /// Whether a part of the value is plainly hidden or outside the photo.
    public var isDamaged: Bool { !signs.reasons.isDisjoint(with: [.obscured, .cutOff]) }

    /// The reader saw nothing amiss, as it may if a field is a little out of place.
    public var isPlain: Bool { flags.isEmpty && !isDamaged }

    /// Gives several readings of one field an equal say, and keeps the signs and flags of all.
    public static func mean(of readings: [ValueChances]) -> ValueChances {
        guard var mean = readings.first?.scaled(by: 1 / Double(readings.count)) else { return ValueChances() }
        for reading in readings.dropFirst() {
            let share = reading.scaled(by: 1 / Double(readings.count))
            mean.chances.merge(share.chances, uniquingKeysWith: +)
            mean.otherMeanings.merge(share.otherMeanings, uniquingKeysWith: +)
            mean.signs = mean.signs.merging(reading.signs)
            mean.flags.formUnion(reading.flags)
            mean.modelIDs.formUnion(reading.modelIDs)
        }
        return mean
    }

    func scaled(by factor: Double) -> ValueChances {
        var scaled = self
        scaled.chances = chances.mapValues { $0 * factor }
        scaled.otherMeanings = otherMeanings.mapValues { $0 * factor }
        return scaled
    }

    /// The same chances with one more doubt.
    public func flagged(_ flag: Flag) -> ValueChances {
        var flagged = self
        flagged.flags.insert(flag)
        return flagged
    }

    /// Each number multiplied, as for another unit.
    public func converted(by factor: ExactDecimal) -> ValueChances {
        let products = ranked.map { value, chance in (ExactDecimal(value).map { "\($0 * factor)" } ?? value, chance) }
        var converted = self
        converted.chances = Dictionary(products, uniquingKeysWith: +)
        return converted
    }

    /// The chance of all values that pass a test.
    func chance(where isMeant: (String) -> Bool) -> Double {
        ranked.filter { isMeant($0.value) }.reduce(0) { $0 + $1.chance }
    }

    func crediting(_ modelID: String) -> ValueChances {
        var credited = self
        credited.modelIDs.insert(modelID)
        return credited
    }

    /// Notes how far another engine's reading bears the likeliest value out. It changes no chance.
    func witnessed(by second: ValueChances, areAlike: (String, String) -> Bool = (==)) -> ValueChances {
        guard let value = likeliest else { return self }
        var witnessed = self
        witnessed.signs[.confirmed] = second.chance { areAlike($0, value) }
        witnessed.signs[.contradicted] = second.ranked.first { !areAlike($0.value, value) }?.chance ?? 0
        witnessed.modelIDs.formUnion(second.modelIDs)
        return witnessed
    }
}

extension Character {
    /// What the built-in models answer for a character that is covered or cut in half.
    public static let hidden: Character = "?"

    /// Whether it stands where a digit does.
    public var isDigitOrHidden: Bool { self == .hidden || (isASCII && isNumber) }
}

import ReadoutCore

/// A reader's chances for the values of a field. What they lack of 1 is the chance of a value not thought of.
struct Opinion {
    /// How often a general reader is wrong although sure.
    private static let blindErrors = 0.02
    /// How often a reader that is wrong names the very value that another reader favours.
    private static let coincidence = 0.15

    var chances: [String: Double] = [:]
    /// What the reader saw that makes a value doubtful, however sure its digits are.
    var flags: Set<Flag> = []

    /// Likeliest first.
    var ranked: [(value: String, chance: Double)] {
        chances.sorted { ($0.value, $0.key) > ($1.value, $1.key) }.map { ($0.key, $0.value) }
    }

    var certainty: Double { chances.values.max() ?? 0 }

    private var doubt: Double { max(0, 1 - chances.values.sorted().reduce(0, +)) }

    /// One reader's answers to several crops of a field. A chance error rarely repeats, so disagreement shows it.
    static func mean(of opinions: [Opinion]) -> Opinion {
        opinions.reduce(into: Opinion()) { mean, opinion in
            mean.chances.merge(opinion.scaled(by: 1 / Double(opinions.count)).chances, uniquingKeysWith: +)
            mean.flags.formUnion(opinion.flags)
        }
    }

    func scaled(by factor: Double) -> Opinion { Opinion(chances: chances.mapValues { $0 * factor }, flags: flags) }

    /// Raises the values that another reader's `support`, from 0 to 1, bears out.
    func backed(by support: (String) -> Double) -> Opinion {
        let weights = ranked.map { ($0.value, $0.chance * (1 + support($0.value) / Self.coincidence)) }
        let total = weights.reduce(doubt) { $0 + $1.1 }
        return Opinion(chances: Dictionary(uniqueKeysWithValues: weights.map { ($0, $1 / total) }), flags: flags)
    }

    /// Weighs in another reader. Agreement raises a chance, dissent lowers it, and no answer changes nothing.
    func weighing(_ second: Opinion) -> Opinion {
        let (ownDoubt, missed) = (doubt, Self.coincidence * (Self.blindErrors + second.doubt))
        var weights = chances.mapValues { $0 * missed }
        for (value, chance) in second.chances {
            weights[value, default: 0] += chance * (chances[value, default: 0] + Self.coincidence * ownDoubt)
        }
        // Doubt that comes from the picture itself misleads both readers, so agreement cannot remove all of it.
        let total = weights.values.sorted().reduce(0, +) + ownDoubt * (missed + Self.coincidence * second.certainty)
        return total > 0 ? Opinion(chances: weights.mapValues { $0 / total }, flags: flags) : self
    }
}

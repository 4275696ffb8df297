import Glibc

/// Turns evidence into the chance that a value is right. Its weights are data, which `tools/judge` fits.
///
/// A sign can matter in two ways. It can make the reader's own chance less believable, as blur does: that shifts the
/// odds. Or it can point to an error that the reader cannot see at all, such as a digit beyond the photo's edge: that is
/// a risk, which no certainty of the reader makes up for.
public struct Judge: Decodable, Sendable {
    /// What a chance is about. Each has a curve of its own, since each comes from another network.
    public enum Subject: String, Sendable {
        case drums, segments, print, needle
        case drumPoint = "drum-point"
        case displayPoint = "display-point"
        case drumEnds = "drum-ends"
    }

    /// A straight line from the logarithm of a reader's odds to that of the true odds.
    private struct Curve: Decodable {
        let bias: Double
        let slope: Double
    }

    /// Values less sure than this are flagged. At this, the figures in docs/reference/accuracy.md are measured.
    public static let defaultMinimumConfidence = 0.9

    /// No network is surer than this either way, which also keeps the odds finite.
    private static let leastChance = 0.0001
    private static let mostCandidates = 5
    /// Rarer values are not worth a reviewer's glance.
    private static let leastCandidateChance = 0.002

    private let curves: [String: Curve]
    /// By sign: what it adds to the logarithm of the odds at full strength.
    private let shifts: [String: Double]
    /// By sign: the chance that it means an unseen error at full strength.
    private let risks: [String: Double]

    /// The chance that a value is right, if its reader gives it `chance`.
    public func confidence(in subject: Subject, chance: Double, signs: Signs = Signs()) -> Double {
        let curve = curves[subject.rawValue] ?? Curve(bias: 0, slope: 1)
        // The networks learn from far more covered digits than life has. So that chance is a sign, and not the value's.
        let uncovered = 1 - signs[.covered]
        // A curve says how well a network sees. No sight settles what a text means, so that doubt goes past the curve.
        let unambiguous = 1 - signs[.ambiguous]
        let ofSight = chance / max(Self.leastChance, uncovered * unambiguous)
        let bounded = min(1 - Self.leastChance, max(Self.leastChance, ofSight))
        var logOdds = curve.bias + curve.slope * log(bounded / (1 - bounded))
        for sign in Sign.allCases { logOdds += signs[sign] * (shifts[sign.rawValue] ?? 0) }
        return unambiguous * safety(given: signs) / (1 + exp(-logOdds))
    }

    /// The chance that none of these signs means an unseen error. Faint ones are common on good photos, so each counts
    /// with its square.
    public func safety(given signs: Signs) -> Double {
        var safety = 1.0
        for sign in Sign.allCases { safety *= 1 - signs[sign] * signs[sign] * (risks[sign.rawValue] ?? 0) }
        return safety
    }

    /// The values that are worth keeping, each with its confidence. `ranked` has the likeliest first.
    public func candidates(
        among ranked: [(value: String, chance: Double)], of subject: Subject, signs: Signs
    ) -> [Candidate] {
        let kept = ranked.filter { $0.chance >= Self.leastCandidateChance }.prefix(Self.mostCandidates)
        let confidences = shared(kept.map(\.chance), of: subject, signs: signs)
        return zip(kept, confidences).map { choice, confidence in
            Candidate(
                value: choice.value, confidence: confidence,
                characterConfidences: Self.characterConfidences(of: choice.value, among: ranked))
        }
    }

    /// The chances of alternatives, of which the likeliest is judged. The others share what is left, and never overtake.
    public func shared(_ chances: [Double], of subject: Subject, signs: Signs = Signs()) -> [Double] {
        guard let best = chances.indexOfLargest else { return [] }
        let confidence = confidence(in: subject, chance: chances[best], signs: signs)
        let rest = max(Self.leastChance, 1 - chances[best])
        let discount = min(confidence / max(Self.leastChance, chances[best]), (1 - confidence) / rest)
        return chances.indices.map { $0 == best ? confidence : chances[$0] * discount }
    }

    /// Each character loses the chance of the rival values that differ there, counting places from the right.
    private static func characterConfidences(
        of value: String, among rivals: [(value: String, chance: Double)]
    ) -> [Double] {
        let total = max(1e-9, rivals.reduce(0) { $0 + $1.chance })
        let spellings = rivals.map { (characters: Array($0.value.reversed()), chance: $0.chance) }
        return value.reversed().enumerated().map { place, character in
            let agreeing = spellings.filter { place < $0.characters.count && $0.characters[place] == character }
            return agreeing.reduce(0) { $0 + $1.chance } / total
        }.reversed()
    }
}

extension Field.Kind {
    /// Whose curve its values are judged by.
    public var subject: Judge.Subject {
        switch self {
        case .drums: .drums
        case .segments: .segments
        case .number, .text: .print
        case .needle: .needle
        }
    }
}

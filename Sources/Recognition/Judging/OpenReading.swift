import Reading
import ReadoutCore

/// A reading of a field that no template describes, taken apart into its digits and its point. What is known of the
/// meter can then settle the one without the other.
struct OpenReading {
    /// No place of a display's point is ruled out altogether.
    private static let leastPointChance = 0.0001

    let located: LocatedField
    var values: ValueChances
    /// How many digits the row was taken to have, and the chance of that.
    var digits = 0
    var chance = 1.0

    /// The digits as whole numbers, likeliest first.
    var wholeNumbers: [(value: String, chance: Double)] {
        let chances = Dictionary(numbers.map { ("\($0.number.units)", $0.chance) }, uniquingKeysWith: +)
        return chances.sorted { ($0.value, $0.key) > ($1.value, $1.key) }.map { ($0.key, $0.value) }
    }

    /// The chance of the likeliest digits, wherever their point is.
    var certainty: Double { wholeNumbers.first?.chance ?? 0 }

    /// The reader's chance of each number of decimals, from none upwards.
    var pointChances: [Double] {
        if let seen = values.pointChances { return seen }
        let mostDecimals = max(digits, numbers.map(\.number.scale).max() ?? 0)
        var weights = [Double](repeating: Self.leastPointChance, count: mostDecimals + 1)
        for (number, chance) in numbers { weights[number.scale] += chance }
        let total = weights.reduce(0, +)
        return weights.map { $0 / total }
    }

    var likeliestDecimals: Int {
        let chances = pointChances
        return chances.indexOfLargest ?? 0
    }

    private var numbers: [(number: ExactDecimal, chance: Double)] {
        values.ranked.compactMap { value, chance in ExactDecimal(value).map { ($0, chance) } }
    }
}

extension FoundCounter {
    /// An edge that falls between two digits leaves no trace, so the models can give that cut only its share of all
    /// rows that end so near the edge. From this chance, the sign is therefore at its full strength.
    private static let plainCutChance = 0.15

    /// `readings` are the ways to see one row, the likeliest first, and `strength` says how plainly it was marked.
    /// `cutChance` bears on the row's length, which the meter's format or its past can settle later.
    init(
        of readings: [OpenReading], unit: String?, strength: Double, cutChance: Double = 0, flags: Set<Flag>,
        by judge: Judge, minimumConfidence: Double
    ) throws {
        let (first, kind) = (readings[0], readings[0].located.field.kind)
        let assessments = try readings.map { try Assessment(atFirstSight: $0, strength: strength, by: judge) }
        let signsOfEnds = Signs([.nearEdge: cutChance / Self.plainCutChance])
        let seenEnds = readings.map(\.chance)
        let ends = readings.count > 1 ? judge.shared(seenEnds, of: .drumEnds) : seenEnds
        let layouts = readings.indices.map { index in
            let (reading, assessment) = (readings[index], assessments[index])
            let points = reading.pointChances
            let subject: Judge.Subject = kind == .drums ? .drumPoint : .displayPoint
            return Layout(
                digits: reading.digits, chance: ends[index] * judge.safety(given: signsOfEnds),
                pointChances: reading.located.placement.isRegion ? judge.shared(points, of: subject) : points,
                candidates: assessment.candidates)
        }
        var evidence = assessments[0].evidence
        evidence.signs = evidence.signs?.merging(signsOfEnds)
        evidence.point = first.pointChances.max()
        // A row with and without a leading zero has one value.
        let alike = readings.filter { $0.wholeNumbers.first?.value == first.wholeNumbers.first?.value }
        evidence.ends = alike.reduce(0) { $0 + $1.chance }
        self.init(
            kind: kind, unit: unit, layouts: layouts, flags: Flag.allCases.filter(flags.contains),
            faults: Flag.allCases.filter(assessments[0].reasons.contains), outline: first.located.outline,
            evidence: evidence, minimumConfidence: minimumConfidence)
        isNearEdge = signsOfEnds[.nearEdge] >= Sign.plain && reading().confidence < minimumConfidence
    }
}

extension Placement {
    fileprivate var isRegion: Bool {
        if case .region = self { true } else { false }
    }
}

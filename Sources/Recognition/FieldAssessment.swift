import Inference
import Locating
import Reading
import ReadoutCore

/// Turns a reader's chances for one field into a value, a confidence and flags.
struct FieldAssessment {
    private typealias Choice = (value: String, chance: Double)

    private static let mostCandidates = 5
    /// Rarer values are not worth a reviewer's glance.
    private static let leastChance = 0.002

    private let values: ValueChances
    private let located: LocatedField
    private let location: Location
    private let calibration: Calibration
    private let quality: CropQuality

    init(_ values: ValueChances, of located: LocatedField, in location: Location, calibration: Calibration) throws {
        (self.values, self.located, self.location, self.calibration) = (values, located, location, calibration)
        quality = try CropQuality(of: located)
    }

    /// A reading without a value is always flagged, and so is one below the minimum.
    func reading(minimumConfidence: Double) -> FieldReading {
        let ranked = values.ranked
        let visible = ranked.filter { $0.chance >= Self.leastChance && !isPartlyHidden($0.value) }
        let factors = ConfidenceFactors(
            chance: visible.first?.chance ?? 0, alignment: location.sureness, sharpness: quality.sharpness,
            glare: quality.glare)
        let candidates = candidates(from: visible, among: ranked, factors: factors)

        var flags = values.flags
        if let likeliest = ranked.first, isPartlyHidden(likeliest.value) { flags.insert(.obscured) }
        let best = flags.isDisjoint(with: [.obscured, .noValue]) ? candidates.first : nil
        if best == nil, !flags.contains(.noValue) { flags.insert(.unreadable) }
        if let best, best.confidence < minimumConfidence { flags.insert(.lowConfidence) }
        // A poor picture is named only as the reason for a doubt.
        if !flags.isDisjoint(with: [.unreadable, .lowConfidence, .noValue]) {
            if quality.isBlurred { flags.insert(.blurred) }
            if quality.hasGlare { flags.insert(.glare) }
        }
        flags.formUnion(location.flags)
        return FieldReading(
            name: located.field.name, value: best?.value, confidence: best?.confidence ?? 0,
            flags: Flag.allCases.filter(flags.contains), candidates: candidates, outline: located.outline,
            evidence: factors)
    }

    /// In free text a question mark may be just that.
    private func isPartlyHidden(_ value: String) -> Bool {
        let isFreeText = !located.field.isNumeric && located.field.pattern == nil
        return !isFreeText && value.contains(.hidden)
    }

    private func candidates(from visible: [Choice], among all: [Choice], factors: ConfidenceFactors) -> [Candidate] {
        let confidence = calibration.confidence(from: factors)
        // The runners-up share what is left, and never overtake.
        let discount = min(confidence / max(1e-9, factors.chance), (1 - confidence) / max(1e-9, 1 - factors.chance))
        return visible.prefix(Self.mostCandidates).enumerated().map { rank, choice in
            Candidate(
                value: choice.value, confidence: rank == 0 ? confidence : choice.chance * discount,
                characterConfidences: Self.characterConfidences(of: choice.value, among: all))
        }
    }

    /// Each character loses the chance of the rival values that differ there, counting places from the right.
    private static func characterConfidences(of value: String, among rivals: [Choice]) -> [Double] {
        let total = max(1e-9, rivals.reduce(0) { $0 + $1.chance })
        let spellings = rivals.map { (characters: Array($0.value.reversed()), chance: $0.chance) }
        return value.reversed().enumerated().map { place, character in
            let agreeing = spellings.filter { place < $0.characters.count && $0.characters[place] == character }
            return agreeing.reduce(0) { $0 + $1.chance } / total
        }.reversed()
    }
}

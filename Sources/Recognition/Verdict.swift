import ReadoutCore

/// Turns a reader's opinion into a value, a confidence and flags.
struct Verdict {
    private static let mostCandidates = 5
    /// Rarer values are not worth a reviewer's glance.
    private static let leastChance = 0.002

    let opinion: Opinion
    let field: Field
    let quality: CropQuality
    let match: TemplateMatch.Standing

    func reading(outline: Quad, minimumConfidence: Double) -> FieldReading {
        let ranked = opinion.ranked
        var flags = opinion.flags
        // In free text a question mark may be just that.
        let canHide = field.kind != .text || field.pattern != nil
        if canHide, ranked.first?.value.contains(.hidden) == true { flags.insert(.obscured) }
        let visible = ranked.filter { $0.chance >= Self.leastChance && !(canHide && $0.value.contains(.hidden)) }
        let evidence = Evidence(
            chance: visible.first?.chance ?? 0, alignment: match.score, sharpness: quality.sharpness,
            glare: quality.glare)
        let confidence = evidence.confidence(for: field.kind)
        // The runners-up share what is left, and never overtake.
        let discount = min(confidence / max(1e-9, evidence.chance), (1 - confidence) / max(1e-9, 1 - evidence.chance))
        let candidates = visible.prefix(Self.mostCandidates).enumerated().map { rank, choice in
            Candidate(
                value: choice.value, confidence: rank == 0 ? confidence : choice.chance * discount,
                characterConfidences: Self.characterConfidences(of: choice.value, among: ranked))
        }
        let best = flags.isDisjoint(with: [.obscured, .noValue]) ? candidates.first : nil
        if best == nil, !flags.contains(.noValue) { flags.insert(.unreadable) }
        if let best, best.confidence < minimumConfidence { flags.insert(.lowConfidence) }
        if !flags.isDisjoint(with: [.unreadable, .lowConfidence, .noValue]) {
            if quality.isBlurred { flags.insert(.blurred) }
            if quality.hasGlare { flags.insert(.glare) }
        }
        flags.formUnion(match.flags)
        return FieldReading(
            name: field.name, value: best?.value, confidence: best?.confidence ?? 0,
            flags: Flag.allCases.filter(flags.contains),
            candidates: candidates, outline: outline, evidence: evidence)
    }

    /// Each character loses the chance of the rival values that differ there.
    private static func characterConfidences(of value: String, among rivals: [(value: String, chance: Double)])
        -> [Double]
    {
        let total = max(1e-9, rivals.reduce(0) { $0 + $1.chance })
        let spellings = rivals.map { (characters: Array($0.value.reversed()), chance: $0.chance) }
        return value.reversed().enumerated().map { place, character in
            spellings.filter { place < $0.characters.count && $0.characters[place] == character }.reduce(0) {
                $0 + $1.chance
            } / total
        }.reversed()
    }
}

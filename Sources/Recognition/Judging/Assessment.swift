import Reading
import ReadoutCore

/// What the judge makes of all that was seen of one field.
struct Assessment {
    /// Likeliest first.
    let candidates: [Candidate]
    let evidence: Evidence
    /// The flags that say why, if the value is in doubt.
    let reasons: Set<Flag>

    /// `ranked` are the values to choose from, if not those of `values` as they stand. See `Evidence.alignment`.
    init(
        of values: ValueChances, ranked: [(value: String, chance: Double)]? = nil, at located: LocatedField,
        alignment: Double, by judge: Judge
    ) throws {
        let quality = try CropQuality(of: located)
        let signs = values.signs.merging(quality.signs)
        // In free text a question mark may be just that.
        let isFreeText = !located.field.isNumeric && located.field.pattern == nil
        let visible = (ranked ?? values.ranked).filter { isFreeText || !$0.value.contains(.hidden) }
        candidates = judge.candidates(among: visible, of: located.field.kind.subject, signs: signs)
        evidence = Evidence(
            chance: visible.first?.chance ?? 0, alignment: alignment, sharpness: quality.sharpness,
            glare: quality.glare, signs: signs)
        reasons = signs.reasons
    }

    /// Of digits that were found with no template, by a mark of this strength.
    init(atFirstSight reading: OpenReading, strength: Double, by judge: Judge) throws {
        var values = reading.values
        values.signs[.firstSight] = 1
        try self.init(of: values, ranked: reading.wholeNumbers, at: reading.located, alignment: strength, by: judge)
    }

    /// A reading without a value is always flagged, and so is one below the minimum.
    func reading(of located: LocatedField, flags doubts: Set<Flag>, minimumConfidence: Double) -> FieldReading {
        var flags = doubts
        let best = flags.contains(.noValue) ? nil : candidates.first
        if best == nil, !flags.contains(.noValue) { flags.insert(.unreadable) }
        if let best, best.confidence < minimumConfidence { flags.insert(.lowConfidence) }
        if !flags.isDisjoint(with: [.unreadable, .lowConfidence, .noValue]) { flags.formUnion(reasons) }
        return FieldReading(
            name: located.field.name, value: best?.value, confidence: best?.confidence ?? 0,
            flags: Flag.allCases.filter(flags.contains), candidates: candidates, outline: located.outline,
            evidence: evidence)
    }
}

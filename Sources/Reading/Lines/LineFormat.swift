import Inference

/// What a field's text may look like, and which value a text stands for.
protocol LineFormat: Sendable {
    /// Appends a character as this format spells it; nil if no valid text starts that way.
    func extend(_ text: String, with character: Character) -> String?

    /// The values that a text may mean. Shares add up to at most 1; the rest is doubt. Empty for a malformed text.
    func meanings(of text: String) -> [(value: String, share: Double)]
}

extension Lattice {
    /// A malformed text is more often a misread good one than the truth, so its chance counts only this much against
    /// the well-formed ones.
    private static let weightOfMalformed = 0.15

    func values(in format: some LineFormat) -> ValueChances {
        var values = ValueChances()
        var wellFormed = 0.0
        for (text, chance) in texts(extend: format.extend) {
            let meanings = format.meanings(of: text)
            if !meanings.isEmpty { wellFormed += chance }
            for (value, share) in meanings {
                values.chances[value, default: 0] += chance * share
                values.otherMeanings[value, default: 0] += chance * (1 - share)
            }
        }
        let total = wellFormed + Self.weightOfMalformed * max(0, 1 - wellFormed)
        return values.scaled(by: 1 / total)
    }
}

/// What a line model saw: for each narrow slice of the line, the chance of each character, or of none (CTC).
public struct Lattice {
    struct Slice {
        let blank: Double
        /// Likeliest first.
        let characters: [(character: Character, chance: Double)]
    }

    /// A chance below this, or below this share of the best, cannot change a result.
    static let negligible = 1e-4
    /// Of each slice, only this many are kept.
    private static let mostCharacters = 6

    let slices: [Slice]

    init(slices: [Slice]) { self.slices = slices }

    /// For an engine that gives one text and no alternatives.
    public init(certain text: String) {
        slices = text.flatMap { [Slice(blank: 0, characters: [($0, 1)]), Slice(blank: 1, characters: [])] }
    }

    init(_ output: ModelOutput, alphabet: [Character]) {
        slices = (0..<output.steps).map { step in
            let seen = alphabet.indices.filter { output[step, $0 + 1] > Float(Self.negligible) }
                .map { (character: alphabet[$0], chance: Double(output[step, $0 + 1])) }
                .sorted { $0.chance > $1.chance }
            return Slice(blank: Double(output[step, 0]), characters: Array(seen.prefix(Self.mostCharacters)))
        }
    }

    /// The slices between two shares of the line's length.
    public func part(from start: Double, to end: Double) -> Lattice {
        Lattice(slices: slices.indices.filter { (start...end).contains(share(at: $0)) }.map { slices[$0] })
    }

    /// Where a character is likelier than none, as shares of the line's length.
    public var marks: [Double] { slices.indices.filter { slices[$0].blank < 0.5 }.map(share) }

    /// For each slice, the chance that it shows one of these characters.
    public func chances(ofAny wanted: [Character]) -> [Double] {
        slices.map { $0.characters.filter { wanted.contains($0.character) }.reduce(0) { $0 + $1.chance } }
    }

    /// The likeliest character of each slice that has one, with repeats merged.
    public var likeliest: [(character: Character, share: Double, chance: Double)] {
        var found: [(character: Character, share: Double, chance: Double)] = []
        var open: Character?
        for (index, slice) in slices.enumerated() {
            guard let best = slice.characters.first, best.chance > slice.blank else {
                open = nil
                continue
            }
            if best.character == open, let last = found.popLast() {
                found.append((last.character, (last.share + share(at: index)) / 2, max(last.chance, best.chance)))
            } else {
                found.append((best.character, share(at: index), best.chance))
            }
            open = best.character
        }
        return found
    }

    /// The likeliest texts first, each with its chance summed over all ways to slice it.
    /// `extend` appends a character to a text, or refuses it.
    public func texts(
        extend: (String, Character) -> String? = { $0 + String($1) }
    ) -> [(text: String, chance: Double)] {
        var search = TextSearch()
        for slice in slices { search.advance(over: slice, extend: extend) }
        return search.texts
    }

    /// The place of a slice's middle, as a share of the line's length.
    public func share(at index: Int) -> Double { (Double(index) + 0.5) / Double(slices.count) }
}

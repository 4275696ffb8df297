/// Follows the likeliest texts through a lattice, slice by slice.
///
/// Texts and characters go by numbers, since comparing strings would take longer than running the network.
struct TextSearch {
    /// A text with a character: the one that is to follow it, or the one that the last slice showed.
    private struct Pair: Hashable {
        let text: Int32
        let character: Int32

        func hash(into hasher: inout Hasher) { hasher.combine(Int(text) << 32 &+ Int(character)) }
    }

    /// The number of no character.
    private static let blank: Int32 = -1
    /// Kept from one slice to the next.
    private static let mostTexts = 32
    /// A single way to a text is not followed below these shares of the chance of the best text, or of the last one kept.
    private static let negligibleWay = (ofBest: Lattice.negligible / 2, ofLast: 0.1)

    private var spellings = Numbering<String>()
    private var characters = Numbering<Character>()
    /// What a text becomes with one more character. Nil if that was refused.
    private var longer: [Pair: Int32?] = [:]
    /// Likeliest first. The same character again in the next slice is still that one.
    private var beam: [(key: Pair, value: Double)] = []

    init() { beam = [(Pair(text: spellings.number(of: ""), character: Self.blank), 1)] }

    /// The likeliest first.
    var texts: [(text: String, chance: Double)] {
        Dictionary(beam.map { (spellings[$0.key.text], $0.value) }, uniquingKeysWith: +)
            .sorted { ($0.value, $0.key) > ($1.value, $1.key) }.map { ($0.key, $0.value) }
    }

    mutating func advance(over slice: Lattice.Slice, extend: (String, Character) -> String?) {
        // Most slices are blank, which changes the chances but not the texts.
        if slice.characters.isEmpty, beam.allSatisfy({ $0.key.character == Self.blank }) {
            for index in beam.indices { beam[index].value *= slice.blank }
            return
        }
        let seen = slice.characters.map { (character: characters.number(of: $0), chance: $1) }
        let choices = (seen + [(character: Self.blank, chance: slice.blank)]).sorted { $0.chance > $1.chance }
        var next = [Pair: Double](minimumCapacity: 2 * beam.count)
        var leastWay = 0.0
        for choice in choices {
            for (state, chance) in beam.prefix(while: { $0.value * choice.chance > leastWay }) {
                let isNew = choice.character != Self.blank && choice.character != state.character
                let pair = Pair(text: state.text, character: choice.character)
                guard let text = isNew ? extended(pair, by: extend) : state.text else { continue }
                next[Pair(text: text, character: choice.character), default: 0] += chance * choice.chance
            }
            if leastWay == 0 { leastWay = Self.leastWay(beside: next.values.sorted(by: >)) }
        }
        let best = next.values.max() ?? 0
        let ranked = next.lazy.filter { $0.value > best * Lattice.negligible }.sorted {
            ($0.value, $0.key.text, $0.key.character) > ($1.value, $1.key.text, $1.key.character)
        }
        beam = Array(ranked.prefix(Self.mostTexts))
    }

    /// `chances` are those of the texts that have been reached so far, the likeliest first.
    private static func leastWay(beside chances: [Double]) -> Double {
        let last = chances.dropFirst(mostTexts - 1).first ?? 0
        return max((chances.first ?? 0) * negligibleWay.ofBest, last * negligibleWay.ofLast)
    }

    private mutating func extended(_ pair: Pair, by extend: (String, Character) -> String?) -> Int32? {
        if let known = longer[pair] { return known }
        let text = extend(spellings[pair.text], characters[pair.character]).map { spellings.number(of: $0) }
        longer[pair] = .some(text)
        return text
    }
}

/// Numbers values in the order in which they are first seen.
private struct Numbering<Value: Hashable> {
    private var values: [Value] = []
    private var numbers: [Value: Int32] = [:]

    subscript(number: Int32) -> Value { values[Int(number)] }

    mutating func number(of value: Value) -> Int32 {
        if let known = numbers[value] { return known }
        numbers[value] = Int32(values.count)
        values.append(value)
        return Int32(values.count - 1)
    }
}

/// A text as the words by which ids are compared, whatever their case and punctuation: `Flat_1` spells `flat-1`.
struct IDWords {
    /// A run of words that spells the id of these meters.
    struct Mention {
        let words: Range<Int>
        let place: Range<String.Index>
        let meterIDs: Set<MeterID>
    }

    /// In lower case.
    let words: [String]
    private let pieces: [Substring]

    init(_ text: Substring) {
        pieces = text.split { !$0.isLetter && !$0.isNumber }
        words = pieces.map { $0.lowercased() }
    }

    /// Its cost depends on the length of the text, not on the number of meters.
    func mentions(in register: Register) -> [Mention] {
        var found: [Mention] = []
        for first in words.indices {
            for last in words.indices[first...].prefix(register.mostIDWords) {
                let meterIDs = register.meterIDs(spelled: Array(words[first...last]))
                guard !meterIDs.isEmpty else { continue }
                let place = pieces[first].startIndex..<pieces[last].endIndex
                found.append(Mention(words: first..<last + 1, place: place, meterIDs: meterIDs))
            }
        }
        return found
    }
}

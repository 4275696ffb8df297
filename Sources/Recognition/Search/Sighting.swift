import ReadoutCore

/// Characters that a network saw in a row, somewhere in a levelled photo. Its band is only roughly theirs.
struct Sighting {
    struct Mark {
        let character: Character
        let x: Double
        let chance: Double

        var isSolid: Bool { character.isLetter || character.isDigitOrHidden }
    }

    static let fewestDrums = 4

    let kind: Field.Kind
    let marks: [Mark]
    let middle: Double
    let height: Double

    var text: String { String(marks.map(\.character)) }
    var chance: Double { marks.reduce(1) { $0 * $1.chance } }

    /// The usual distance between characters.
    var pitch: Double {
        let places = marks.filter(\.isSolid).map(\.x)
        guard let first = places.first, let last = places.last, places.count > 1 else { return 0.7 * height }
        return (last - first) / Double(places.count - 1)
    }

    var box: Quad {
        let end = kind == .drums ? pitch / 2 : min(pitch / 2, 0.45 * height)
        return Quad(
            left: (marks.first?.x ?? 0) - end, top: middle - height / 2, right: (marks.last?.x ?? 0) + end,
            bottom: middle + height / 2)
    }

    /// The parts between wide gaps.
    var runs: [Sighting] {
        let starts = marks.indices.filter {
            $0 == 0 || marks[$0].x - marks[$0 - 1].x > (kind == .drums ? 2.6 : 1.9) * height
        }
        return zip(starts, starts.dropFirst() + [marks.count]).map { part($0..<$1) }
    }

    /// The parts between spaces that hold a digit, less a label or unit that is joined on.
    var values: [Sighting] {
        marks.indices.split { marks[$0].character == " " }.map { part($0.startIndex..<$0.endIndex) }.compactMap {
            word in
            guard word.text.contains(where: \.isNumber) else { return nil }
            guard let number = word.text.wholeMatch(of: /((?:\p{L}+[:=.])?)([-+]?[0-9][0-9.,']*?)\.?[\p{L}%°³\/]{0,4}/)
            else { return word }
            return word.part(number.1.count..<number.1.count + number.2.count)
        }
    }

    /// The parts that may be `wanted` misread a little, and whether each stands apart from other digits.
    func parts(like wanted: String) -> [(part: Sighting, standsAlone: Bool)] {
        let letters = wanted.filter { $0.isLetter || $0.isNumber }.map(\.plain)
        let solid = marks.indices.filter { marks[$0].isSolid }
        guard !letters.isEmpty, solid.count >= letters.count else { return [] }
        return (0...solid.count - letters.count).compactMap { offset in
            let misses = zip(letters, solid[offset...]).count { $0 != marks[$1].character.plain }
            guard misses <= letters.count / 4 else { return nil }
            var (start, end) = (solid[offset], solid[offset + letters.count - 1] + 1)
            // People leave out leading zeros, and the red drums.
            while start > 0, marks[start - 1].character == "0" { start -= 1 }
            if start > 0, wanted.first == "-", marks[start - 1].character == "-" { start -= 1 }
            let before = kind == .drums ? "" : String(text.prefix(start).reversed().prefix { $0 != " " })
            let after = kind == .drums ? "" : String(text.dropFirst(end).prefix { $0 != " " })
            guard [before, after].allSatisfy({ $0.prefixMatch(of: /[.,]?[0-9]/) == nil }) else { return nil }
            // A few digits of any number can pass for drums, so they are a last resort.
            let standsAlone =
                kind == .drums ? end - start >= Self.fewestDrums : !(before + after).contains(where: \.isNumber)
            return (part(start..<end), standsAlone)
        }
    }

    private func part(_ range: Range<Int>) -> Sighting {
        Sighting(kind: kind, marks: Array(marks[range]), middle: middle, height: height)
    }
}

extension Character {
    /// The same for characters that readers take for each other.
    fileprivate var plain: Character {
        let upper = uppercased().unicodeScalars.first.map(Character.init) ?? self
        return upper == "O" ? "0" : "IL".contains(upper) ? "1" : upper
    }
}

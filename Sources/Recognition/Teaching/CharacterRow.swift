import Imaging
import Reading
import ReadoutCore

/// Characters that a model saw in a row, somewhere in a levelled photo. Its band is only roughly theirs.
struct CharacterRow {
    /// What the characters are made of. Each style has its own model.
    enum Style {
        case drums, segments, print

        /// The kind of field that reads a number in this style.
        var kind: Field.Kind {
            switch self {
            case .drums: .drums
            case .segments: .segments
            case .print: .number
            }
        }
    }

    /// One character, with the place of its middle.
    struct Mark {
        let character: Character
        let x: Double
        let chance: Double

        /// Letters and digits take a whole place in the row, unlike points and spaces.
        var isSolid: Bool { character.isLetter || character.isDigitOrHidden }
    }

    /// In heights: the usual distance between characters, and the most that one reaches beyond its middle.
    private static let (usualPitch, widestHalf) = (0.7, 0.45)
    /// One character in this many may be misread in a part that is still like the wanted text.
    private static let charactersPerMiss = 4
    /// In heights. Characters further apart belong to different rows.
    private static let widestGap = 1.9

    var style: Style
    /// From left to right.
    let marks: [Mark]
    /// The y of its centre line.
    let middle: Double
    let height: Double

    /// A counter that was found with no template, and the view in which it is level.
    static func level(_ row: ReadRow, in photo: PhotoPyramid) -> (view: PhotoView, row: CharacterRow) {
        let along = row.place.direction
        let turn = Homography([along.x, -along.y, 0, along.y, along.x, 0, 0, 0, 1])
        let center = turn.inverse(row.place.center)
        let marks = row.readings[0].values.marks.filter(\.character.isDigitOrHidden).map {
            Mark(character: $0.character, x: center.x + ($0.share - 0.5) * row.place.length, chance: 1)
        }
        let style: Style = row.kind == .drums ? .drums : .segments
        return (
            PhotoView(photo: photo, mapping: turn),
            CharacterRow(style: style, marks: marks, middle: center.y, height: row.place.height)
        )
    }

    /// The likeliest reading, with its spaces and signs.
    var text: String { String(marks.map(\.character)) }
    /// The chance that all characters are right.
    var chance: Double { marks.reduce(1) { $0 * $1.chance } }
    /// The number of letters and digits.
    var length: Int { marks.count(where: \.isSolid) }

    /// The mean distance between characters.
    var pitch: Double {
        let places = marks.filter(\.isSolid).map(\.x)
        guard let first = places.first, let last = places.last, places.count > 1 else {
            return Self.usualPitch * height
        }
        return (last - first) / Double(places.count - 1)
    }

    /// Roughly round the characters.
    var box: Quad {
        let end = style == .drums ? pitch / 2 : min(pitch / 2, Self.widestHalf * height)
        return Quad(
            left: (marks.first?.x ?? 0) - end, top: middle - height / 2, right: (marks.last?.x ?? 0) + end,
            bottom: middle + height / 2)
    }

    /// The parts between wide gaps.
    var runs: [CharacterRow] {
        let starts = marks.indices.filter { $0 == 0 || marks[$0].x - marks[$0 - 1].x > Self.widestGap * height }
        return zip(starts, starts.dropFirst() + [marks.count]).map { part($0..<$1) }
    }

    /// The parts between spaces that hold a digit, less a label or unit that is joined on.
    var values: [CharacterRow] {
        let words = marks.indices.split { marks[$0].character == " " }.map { part($0.startIndex..<$0.endIndex) }
        return words.filter { $0.text.contains(where: \.isNumber) }.map { word in
            guard let number = word.text.wholeMatch(of: /((?:\p{L}+[:=.])?)([-+]?[0-9][0-9.,']*?)\.?[\p{L}%°³\/]{0,4}/)
            else { return word }
            return word.part(number.1.count..<number.1.count + number.2.count)
        }
    }

    /// The parts that may be `wanted` misread a little, and whether each stands apart from other digits.
    func parts(like wanted: String) -> [(part: CharacterRow, standsAlone: Bool)] {
        // The segment model gives E for any letter.
        let letters = wanted.filter { $0.isLetter || $0.isNumber }.map {
            style == .segments && $0.isLetter ? "E" : $0.plain
        }
        let solid = marks.indices.filter { marks[$0].isSolid }
        guard !letters.isEmpty, solid.count >= letters.count else { return [] }
        return (0...solid.count - letters.count).compactMap { offset in
            let misses = zip(letters, solid[offset...]).count { $0 != marks[$1].character.plain }
            guard misses <= letters.count / Self.charactersPerMiss else { return nil }
            var (start, end) = (solid[offset], solid[offset + letters.count - 1] + 1)
            // People leave out leading zeros, and the red drums.
            while start > 0, marks[start - 1].character == "0" { start -= 1 }
            if start > 0, wanted.first == "-", marks[start - 1].character == "-" { start -= 1 }
            if style == .drums { return (part(start..<end), true) }
            let before = String(text.prefix(start).reversed().prefix { $0 != " " })
            let after = String(text.dropFirst(end).prefix { $0 != " " })
            guard [before, after].allSatisfy({ $0.prefixMatch(of: /[.,]?[0-9]/) == nil }) else { return nil }
            return (part(start..<end), !(before + after).contains(where: \.isNumber))
        }
    }

    private func part(_ range: Range<Int>) -> CharacterRow {
        CharacterRow(style: style, marks: Array(marks[range]), middle: middle, height: height)
    }
}

extension Character {
    /// The same for characters that readers take for each other.
    fileprivate var plain: Character {
        switch uppercased().unicodeScalars.first.map(Character.init) ?? self {
        case "O": "0"
        case "I", "L": "1"
        case let other: other
        }
    }
}

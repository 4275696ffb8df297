import ReadoutCore

/// A code in segments, such as `1.8.2` or `t1`. The model tells no letter from another, and may miss a small point, so
/// the known codes supply both.
struct CodeFormat: LineFormat {
    private let codes: [String]
    private let pattern: Pattern?

    init(codes: [String], pattern: String?) throws {
        (self.codes, self.pattern) = (codes, try pattern.map { try Pattern($0) })
    }

    /// A text as the model would give it, less its points.
    static func spelling(of text: String) -> String {
        String(text.filter { !". ".contains($0) }.map { $0.isLetter ? SegmentReader.letter : $0 })
    }

    func extend(_ text: String, with character: Character) -> String? { text + String(character) }

    func meanings(of text: String) -> [(value: String, share: Double)] {
        let known = codes.filter { Self.spelling(of: $0) == Self.spelling(of: text) }
        guard known.isEmpty else { return known.map { ($0, 1 / Double(known.count)) } }
        if text.contains(.hidden) { return [(text, 1)] }
        guard !text.isEmpty, !text.contains(SegmentReader.letter), pattern?.matches(text) ?? true else { return [] }
        return [(text, 1)]
    }
}

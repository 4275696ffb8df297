import ReadoutCore

/// The columns that an import knows, and the headings that stand for them.
struct Headings {
    /// A heading this long may be two letters off and still be meant; a shorter one, only one.
    private static let longHeading = 7

    var vocabulary: Vocabulary
    private let names: [String]
    private let mapped: [String]

    /// `names` are the columns as the manual spells them, and so are the keys of `everyday`. `aliases` go by `Sheet.key`.
    init(
        _ names: [String], required: [String], aliases: [String: String] = [:],
        everyday: KeyValuePairs<String, [String]>, options: ImportOptions
    ) throws {
        vocabulary = Vocabulary(required: required)
        vocabulary.aliases = aliases
        for (ours, theirs) in options.columns {
            let key = aliases[Sheet.key(for: ours)] ?? Sheet.key(for: ours)
            guard names.contains(where: { Sheet.key(for: $0) == key }) else {
                throw Refusal(.unknownColumn(ours, known: names))
            }
            vocabulary.aliases[Sheet.key(for: theirs)] = key
        }
        let mappedKeys = Set(options.columns.map { Sheet.key(for: $0.ours) })
        vocabulary.everyday = everyday.map {
            (Sheet.key(for: $0), $1.map(Sheet.key).filter { !mappedKeys.contains($0) })
        }
        (self.names, mapped) = (names, options.columns.map(\.theirs))
    }

    /// What each of the sheet's columns is taken as. `fate` is that of the unknown ones and of those in `spare`.
    func uses(in sheet: Sheet, spare: Set<String> = [], fate: String) -> [(heading: String, use: String)] {
        let namesByKey = Dictionary(names.map { (Sheet.key(for: $0), $0) }) { first, _ in first }
        return sheet.columns.map { ($0.heading, spare.contains($0.key) ? fate : namesByKey[$0.key] ?? fate) }
    }

    /// Whether the heading was taken for this column because it is an everyday word, and not the column's name.
    func isEveryday(_ column: (key: String, heading: String)) -> Bool {
        let written = Sheet.key(for: column.heading)
        return vocabulary.aliases[written] ?? written != column.key
    }

    func checkMappedColumnsExist(in sheet: Sheet) throws {
        let present = Set(sheet.columns.map { Sheet.key(for: $0.heading) })
        if let absent = mapped.first(where: { !present.contains(Sheet.key(for: $0)) }) {
            throw Refusal(.absentColumn(heading: absent))
        }
    }

    /// The headings that stand for no known column.
    func unknown(in sheet: Sheet) -> [String] {
        let keys = Set(names.map(Sheet.key))
        return sheet.columns.filter { !keys.contains($0.key) }.map(\.heading)
    }

    /// A warning for each unknown heading that is much like a known column which the sheet lacks.
    /// `fate` says what became of it.
    func nearMisses(in sheet: Sheet, fate: String) -> [String] {
        let present = Set(sheet.columns.map(\.key))
        let absent = names.filter { !present.contains(Sheet.key(for: $0)) }
        return unknown(in: sheet).compactMap { heading in
            let key = Sheet.key(for: heading)
            let everyday = vocabulary.everyday.filter { $0.headings.contains(key) }.map(\.key)
            let meant =
                absent.first { everyday.contains(Sheet.key(for: $0)) }
                ?? absent.first { Self.resembles(key, Sheet.key(for: $0)) }
            guard let meant else { return nil }
            return "the column \(heading.quoted) \(fate); if it is \(meant), import again with --column "
                + "\(meant)=\(heading)".quoted
        }
    }

    private static func resembles(_ key: String, _ known: String) -> Bool {
        let isLong = known.count >= longHeading
        if isLong, key.contains(known) { return true }
        let allowed = isLong ? 2 : 1
        return abs(key.count - known.count) <= allowed && key.editDistance(to: known) <= allowed
    }
}

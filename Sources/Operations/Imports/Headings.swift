import ReadoutCore

/// The columns that an import knows, and the headings that stand for them.
struct Headings {
    /// A heading this long may be two letters off and still be meant; a shorter one, only one.
    private static let longHeading = 7
    /// No heading has such a key, since `Sheet.key` drops spaces.
    private static let sparePrefix = "spare "

    /// What becomes of a column that stands for no known one. The raw value is its `use` in a summary.
    enum Fate: String {
        case leftOut = "left out"
        case kept = "your own column"
    }

    var vocabulary: Vocabulary
    /// As `Sheet.key`: the headings of which an option says what they are.
    let settled: Set<String>
    private let names: [String]
    private let named: [String]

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
                throw Refusal(cause: "unknown-column", ["column": ours, "columns": names])
            }
            vocabulary.aliases[Sheet.key(for: theirs)] = key
        }
        for heading in options.leftOut { vocabulary.aliases[Sheet.key(for: heading)] = Self.spareKey(for: heading) }
        let mappedKeys = Set(options.columns.map { Sheet.key(for: $0.ours) })
        vocabulary.everyday = everyday.map {
            (Sheet.key(for: $0), $1.map(Sheet.key).filter { !mappedKeys.contains($0) })
        }
        self.names = names
        named = options.columns.map(\.theirs) + options.leftOut
        settled = Set(named.map(Sheet.key))
    }

    /// A key that stands for no known column, whatever the heading says.
    static func spareKey(for heading: String) -> String { sparePrefix + Sheet.key(for: heading) }

    /// What each of the sheet's columns is taken as. `fate` is that of the unknown ones and of those in `spare`.
    func uses(in sheet: Sheet, spare: Set<String> = [], fate: Fate) -> [(heading: String, use: String)] {
        let namesByKey = Dictionary(names.map { (Sheet.key(for: $0), $0) }) { first, _ in first }
        return sheet.columns.map {
            ($0.heading, spare.contains($0.key) ? fate.rawValue : namesByKey[$0.key] ?? fate.rawValue)
        }
    }

    /// Whether the heading was taken for this column because it is an everyday word, and not the column's name.
    func isEveryday(_ column: (key: String, heading: String)) -> Bool {
        let written = Sheet.key(for: column.heading)
        return vocabulary.aliases[written] ?? written != column.key
    }

    func checkNamedColumnsExist(in sheet: Sheet) throws {
        let present = Set(sheet.columns.map { Sheet.key(for: $0.heading) })
        if let absent = named.first(where: { !present.contains(Sheet.key(for: $0)) }) {
            throw Refusal(cause: "absent-column", ["heading": absent])
        }
    }

    /// The columns that stand for no known one, and that no option speaks of.
    func unknown(in sheet: Sheet) -> [(key: String, heading: String)] {
        let keys = Set(names.map(Sheet.key))
        return sheet.columns.filter { !keys.contains($0.key) && !settled.contains(Sheet.key(for: $0.heading)) }
    }

    /// For a list that has no room for columns of the user's own.
    func warningOfLeftOutColumns(in sheet: Sheet) -> [Phrase] {
        let headings = unknown(in: sheet).map(\.heading)
        return headings.isEmpty ? [] : [Phrase("warning.columns-left-out", ["headings": headings])]
    }

    /// A warning for each unknown heading that is much like a known column which the sheet lacks; `fate` says what
    /// became of it. Refuses if that column is among the `vital` ones, without which a bill would be wrong.
    func nearMisses(in sheet: Sheet, fate: Fate, vital: Set<String> = []) throws -> [Phrase] {
        let absent = names.filter { !sheet.has(Sheet.key(for: $0)) }
        var warnings: [Phrase] = []
        var problems = Problems()
        for (column, heading) in unknown(in: sheet) {
            guard let meant = absent.first(where: { resembles(heading, column: $0) }) else { continue }
            if vital.contains(meant), !sheet.values(in: [column]).isEmpty {
                problems.add(Refusal(cause: "unclear-column", ["heading": heading, "likely": meant]))
            }
            warnings.append(
                Phrase(
                    fate == .kept ? "warning.near-miss.kept" : "warning.near-miss",
                    ["heading": heading, "likely": meant]))
        }
        try problems.refuseIfAny()
        return warnings
    }

    private func resembles(_ heading: String, column name: String) -> Bool {
        let key = Sheet.key(for: heading)
        let known = Sheet.key(for: name)
        let everyday = vocabulary.everyday.first { $0.key == known }?.headings ?? []
        // As in "Factor (x)".
        if everyday.contains(String(key.prefix { $0 != "(" && $0 != "[" })) { return true }
        let isLong = known.count >= Self.longHeading
        if isLong, key.contains(known) { return true }
        let allowed = isLong ? 2 : 1
        return abs(key.count - known.count) <= allowed && key.editDistance(to: known) <= allowed
    }
}

import ReadoutCore

/// The columns that an import knows, and the headings that stand for them.
struct Headings {
    /// A heading this long may be two letters off and still be meant; a shorter one, only one.
    private static let longHeading = 7

    /// By `Sheet.key`.
    let aliases: [String: String]
    private let names: [String]
    private let mapped: [String]

    /// `names` are the columns as the manual spells them.
    init(_ names: [String], aliases builtIn: [String: String], options: ImportOptions) throws {
        var aliases = builtIn
        for (ours, theirs) in options.columns {
            let key = builtIn[Sheet.key(for: ours)] ?? Sheet.key(for: ours)
            guard names.contains(where: { Sheet.key(for: $0) == key }) else {
                throw Refusal(.unknownColumn(ours, known: names))
            }
            aliases[Sheet.key(for: theirs)] = key
        }
        (self.names, self.aliases, mapped) = (names, aliases, options.columns.map(\.theirs))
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
            guard let meant = absent.first(where: { Self.resembles(Sheet.key(for: heading), Sheet.key(for: $0)) })
            else { return nil }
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

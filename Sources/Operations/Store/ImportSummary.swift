import ReadoutCore

/// What an import did, counted in meters, readings, accounts or prices.
public struct ImportSummary: Sendable {
    /// Each of the file's headings, and what it was taken as.
    public var columns: [(heading: String, use: String)] = []
    /// Only a dry run lists them.
    public var changes: [Change] = []
    /// Empty for readings, unless it is a dry run.
    public var billed: [BilledChange] = []
    public var added = 0
    public var changed = 0
    public var unchanged = 0
    /// Rows of readings that have no value.
    public var skipped = 0
    /// What a list of meters added or changed besides them.
    public var readings = 0
    public var accounts = 0
    /// Records that are flagged now.
    public var flagged = 0
    /// What the file has and the import left out, or the other way round.
    public var warnings: [Phrase] = []

    typealias Details = [(name: String, text: String)]

    /// Counts and describes one thing. `old` is nil for a new one.
    mutating func note(_ kind: String, _ name: String, from old: Details?, to new: Details) {
        if old?.elementsEqual(new, by: ==) == true { return unchanged += 1 }
        if old == nil { added += 1 } else { changed += 1 }
        changes.append(Change(kind, name, from: old, to: new))
    }
}

extension ImportSummary {
    /// One meter, reading, account or price that is added or changed.
    public struct Change: Sendable, CustomStringConvertible, JSONConvertible {
        private let kind: String
        private let name: String
        private let isNew: Bool
        private let differences: [(detail: String, old: String?, new: String?)]

        init(_ kind: String, _ name: String, from old: Details?, to new: Details) {
            (self.kind, self.name, isNew) = (kind, name, old == nil)
            differences = ((old ?? []) + new).map(\.name).distinct.map { detail in
                (detail, old?.first { $0.name == detail }?.text, new.first { $0.name == detail }?.text)
            }.filter { $0.1 != $0.2 }
        }

        public var description: String {
            let parts = differences.map { "\($0) " + [$1, $2 ?? "nothing"].compactMap { $0 }.joined(separator: " → ") }
            return "\(isNew ? "add" : "change") \(kind) \(name): " + parts.joined(separator: ", ")
        }

        public var json: JSON {
            [
                "kind": kind, "name": name, "is_new": isNew,
                "details": differences.map { ["name": $0, "old": $1, "new": $2] as JSON },
            ]
        }
    }
}

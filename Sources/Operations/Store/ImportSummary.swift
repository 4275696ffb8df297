import ReadoutCore

/// What an import did, counted in meters, readings, accounts or prices.
public struct ImportSummary: Sendable {
    /// Each of the file's headings, and what it was taken as.
    public var columns: [(heading: String, use: String)] = []
    /// A line for each thing that is added or changed. Only a dry run lists them.
    public var changes: [String] = []
    public var added = 0
    public var changed = 0
    public var unchanged = 0
    /// What a list of meters added or changed besides them.
    public var readings = 0
    public var accounts = 0
    /// Records that are flagged now.
    public var flagged = 0
    /// What was taken one way and could have been meant another, each with the option that settles it.
    public var warnings: [String] = []

    typealias Details = [(name: String, text: String)]

    /// Counts and describes one thing. `old` is nil for a new one.
    mutating func note(_ subject: String, from old: Details?, to new: Details) {
        if old?.elementsEqual(new, by: ==) == true { return unchanged += 1 }
        if old == nil { added += 1 } else { changed += 1 }
        changes.append(Self.change(of: subject, from: old, to: new))
    }

    static func change(of subject: String, from old: Details?, to new: Details) -> String {
        let differences = ((old ?? []) + new).map(\.name).distinct.compactMap { name -> String? in
            let (before, after) = (old?.first { $0.name == name }?.text, new.first { $0.name == name }?.text)
            guard before != after else { return nil }
            return "\(name) " + [before, after ?? "nothing"].compactMap { $0 }.joined(separator: " → ")
        }
        return "\(old == nil ? "add" : "change") \(subject): " + differences.joined(separator: ", ")
    }
}

/// A long answer that is made a part at a time, so that it never has to fit in memory.
public struct Batches<Item> {
    /// The next part, which may be empty, or nil at the end.
    public let next: () throws -> [Item]?

    public init(next: @escaping () throws -> [Item]?) { self.next = next }

    /// One part for each of `inputs`.
    public init<Input>(_ inputs: [Input], _ make: @escaping (Input) throws -> [Item]) {
        var rest = inputs[...]
        next = { try rest.popFirst().map(make) }
    }

    /// Those that are left, all in memory at once.
    public func all() throws -> [Item] {
        var items: [Item] = []
        while let batch = try next() { items += batch }
        return items
    }

    /// Each call of the result gives a further piece of the text, or nil at its end.
    public func text(
        opening: String = "", separator: String = "", closing: String = "", _ spell: @escaping (Item) -> String
    ) -> () throws -> String? {
        var (lead, joint, isFinished) = (opening, "", false)
        return {
            guard !isFinished else { return nil }
            defer { lead = "" }
            while let batch = try next() {
                if batch.isEmpty { continue }
                defer { joint = separator }
                return lead + joint + batch.map(spell).joined(separator: separator)
            }
            isFinished = true
            return lead + closing
        }
    }
}

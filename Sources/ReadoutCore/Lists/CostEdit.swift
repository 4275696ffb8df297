/// What a list of costs does to the stored ones. A row that is much like a stored cost which the list lacks mends it.
public struct CostEdit {
    /// A name that is this many letters off is taken for a mended one.
    private static let mostLettersMended = 2

    public private(set) var costs: [Cost]
    /// One for each listed cost, with the stored one that it was.
    public private(set) var changes: [(old: Cost?, new: Cost)] = []

    public init(listed: [Cost], stored: [Cost]) throws {
        costs = stored
        let known = Set(stored)
        let repeated = Set(listed)
        let unlisted = stored.indices.filter { !repeated.contains(stored[$0]) }
        let byItem = Dictionary(grouping: unlisted) { Self.itemKey(stored[$0]) }
        let byFigures = Dictionary(grouping: unlisted) { Self.figuresKey(stored[$0]) }
        var mended: Set<Int> = []
        var problems = Problems()
        for cost in listed {
            if known.contains(cost) {
                changes.append((cost, cost))
                continue
            }
            let near: [Int] = byItem[Self.itemKey(cost), default: []] + byFigures[Self.figuresKey(cost), default: []]
            let alike = near.distinct.filter { Self.mends(cost, stored[$0]) }
            guard let place = alike.first else {
                costs.append(cost)
                changes.append((nil, cost))
                continue
            }
            if alike.count > 1 || !mended.insert(place).inserted {
                problems.add(Refusal(cause: "unclear-cost", ["stored": stored[place].title]).at(cost.item.printable))
            }
            costs[place] = cost
            changes.append((stored[place], cost))
        }
        try problems.refuseIfAny()
    }

    private static func itemKey(_ cost: Cost) -> [String?] { [cost.building?.lowercased(), cost.item.lowercased()] }

    private static func figuresKey(_ cost: Cost) -> [String?] {
        [cost.building?.lowercased(), cost.period.spelled, "\(cost.amount.trimmed())"]
    }

    private static func mends(_ new: Cost, _ old: Cost) -> Bool {
        let hasSameItem = new.item.lowercased() == old.item.lowercased()
        if let number = new.invoice, let oldNumber = old.invoice {
            let isSameRow = new.period == old.period && new.amount == old.amount
            return number == oldNumber && (isSameRow || hasSameItem)
        }
        guard hasSameItem else {
            return new.period == old.period && new.amount == old.amount
                && new.item.editDistance(to: old.item) <= mostLettersMended
        }
        // The next invoice of an item may overlap the last by a few days.
        return 2 * new.period.clamped(to: old.period).dayCount > max(new.period.dayCount, old.period.dayCount)
    }
}

/// What a list of prices means for those that are stored. It may be the same list with something mended, or one of
/// further prices. A row that could be either is refused.
public struct PriceEdit {
    /// The list's prices, and those of a renamed item that it does not list.
    public private(set) var prices: [TariffItem]
    /// By the key of such a price: the stored one whose name or date it corrects.
    public private(set) var corrected: [TariffItem.Key: TariffItem.Key] = [:]
    /// Stored prices that stay, though a reader of the list would not expect them.
    public private(set) var warnings: [Phrase] = []

    private var problems = Problems()

    public init(listed: [TariffItem], stored: [TariffItem]) throws {
        prices = listed
        let storedByTariff = Dictionary(grouping: stored) { $0.tariff.lowercased() }
        let listedByTariff = Dictionary(grouping: listed) { $0.tariff.lowercased() }
        for (name, rows) in listedByTariff.sorted(by: { $0.key < $1.key }) {
            guard let known = storedByTariff[name] else { continue }
            let renamed = renameItems(among: known, toMatch: rows)
            correctDates(among: renamed, toMatch: rows)
        }
        try problems.refuseIfAny()
    }

    /// Of one tariff. Returns the stored prices under the names that they now have.
    private mutating func renameItems(among stored: [TariffItem], toMatch listed: [TariffItem]) -> [TariffItem] {
        let storedItems = Dictionary(grouping: stored, by: \.key.undated)
        let listedItems = Dictionary(grouping: listed, by: \.key.undated)
        var missing = stored.map(\.key.undated).distinct.filter { listedItems[$0] == nil }.compactMap {
            storedItems[$0]
        }
        let fresh = listed.map(\.key.undated).distinct.filter { storedItems[$0] == nil }.compactMap { listedItems[$0] }
        let listedKeys = Set(listed.map(\.key))
        var newNames: [[String?]: TariffItem] = [:]
        var unmatched: [TariffItem] = []
        for rows in fresh {
            let twins = missing.indices.filter { Self.sharePrice(missing[$0], rows) }
            guard twins.count == 1 else {
                unmatched.append(rows[0])
                continue
            }
            newNames[missing.remove(at: twins[0])[0].key.undated] = rows[0]
        }
        for history in missing {
            guard let last = history.max(by: { $0.start < $1.start }), last.price != .zero else { continue }
            if let rival = unmatched.first(where: { ($0.basis == .unit) == (last.basis == .unit) }) {
                problems.add(
                    Refusal(cause: "unclear-item", ["tariff": last.tariff, "stored": last.name, "listed": rival.name]))
            }
            warnings.append(
                Phrase("warning.item-is-kept", ["tariff": last.tariff, "item": last.name]))
        }
        return stored.map { old in
            guard let model = newNames[old.key.undated] else { return old }
            var new = old
            new.name = model.name
            corrected[new.key] = old.key
            if !listedKeys.contains(new.key) { prices.append(new) }
            return new
        }
    }

    /// Of one tariff.
    private mutating func correctDates(among stored: [TariffItem], toMatch listed: [TariffItem]) {
        let storedKeys = Set(stored.map(\.key))
        let listedKeys = Set(listed.map(\.key))
        let storedItems = Dictionary(grouping: stored, by: \.key.undated)
        let listedItems = Dictionary(grouping: listed, by: \.key.undated)
        let isSameList = !storedKeys.isDisjoint(with: listedKeys)
        // Next year's list repeats the prices that stay beside those that change.
        let isNextList = listed.contains { row in
            !storedKeys.contains(row.key) && storedItems[row.key.undated]?.contains(where: row.hasSameTerms) != true
        }
        for item in listed.map(\.key.undated).distinct {
            guard let history = storedItems[item], let rows = listedItems[item] else { continue }
            var unlisted = history.filter { !listedKeys.contains($0.key) }
            let firstRestated = rows.filter { storedKeys.contains($0.key) }.map(\.start).min()
            let starts = Set((history + rows).map(\.start))
            var hasFurtherPrice = false
            for row in rows where !storedKeys.contains(row.key) && !unlisted.isEmpty {
                let twin = unlisted.filter(row.hasSameTerms).first { old in
                    old.start > firstRestated ?? .max
                        || !starts.contains { $0.lies(between: old.start, and: row.start) }
                }
                guard let twin else {
                    hasFurtherPrice = true
                    continue
                }
                if firstRestated != nil || row.start < twin.start || (isSameList && !isNextList) {
                    corrected[row.key] = corrected.removeValue(forKey: twin.key) ?? twin.key
                    prices.removeAll { $0.key == twin.key }
                    unlisted.removeAll { $0.key == twin.key }
                } else if isSameList || !isNextList {
                    problems.add(Self.doubt(about: twin))
                }
            }
            let firstListed = rows.map(\.start).min() ?? .min
            for old in unlisted where old.start > firstListed {
                if isSameList, hasFurtherPrice { problems.add(Self.doubt(about: old)) }
                warnings.append(
                    Phrase(
                        "warning.price-is-kept",
                        ["item": old.name, "tariff": old.tariff, "from": Phrase(firstDay: old.from)]))
            }
        }
    }

    private static func doubt(about price: TariffItem) -> Refusal {
        Refusal(
            cause: price.from == nil ? "unclear-price.undated" : "unclear-price",
            ["tariff": price.tariff, "item": price.name, "from": price.from])
    }

    /// Whether two items have the same price from the same day.
    private static func sharePrice(_ stored: [TariffItem], _ listed: [TariffItem]) -> Bool {
        stored.contains { old in
            listed.contains { $0.from == old.from && $0.field == old.field && $0.hasSameTerms(as: old) }
        }
    }
}

extension TariffItem {
    fileprivate var start: Int { from?.number ?? .min }

    /// Its tax may have been mended along with its date or name.
    fileprivate func hasSameTerms(as other: TariffItem) -> Bool { price == other.price && basis == other.basis }
}

extension Int {
    /// The ends may be in either order, and do not count.
    func lies(between one: Int, and other: Int) -> Bool { Swift.min(one, other) < self && self < Swift.max(one, other) }
}

import ReadoutCore
import Storage

/// The prices that statements use. Closed periods keep their own.
public struct TariffOperations: Area {
    let store: Store

    /// By tariff, then by item in the order of their import, then by day.
    public func all() throws -> [TariffItem] {
        let items = try database.read { try $0.tariffItems() }
        let ranks = Dictionary(items.enumerated().map { ($1.key.undated, $0) }) { first, _ in first }
        func rank(_ item: TariffItem) -> (String, Int, Int) {
            (item.tariff.lowercased(), ranks[item.key.undated] ?? 0, item.from?.number ?? .min)
        }
        return items.sorted { rank($0) < rank($1) }
    }

    /// Removes the tariff's prices, or only those of one item or from one day (nil is the start). Returns how many.
    public func remove(_ tariff: String, item name: String?, from isDay: (CivilDate?) -> Bool) throws -> Int {
        try database.write { transaction in
            let items = try transaction.tariffItems()
            let own = items.filter { $0.tariff.lowercased() == tariff.lowercased() }
            guard !own.isEmpty else { throw Refusal(cause: "unknown-tariff", ["tariff": tariff]) }
            let unwanted = own.filter {
                (name ?? $0.name).lowercased() == $0.name.lowercased() && isDay($0.from)
            }
            guard !unwanted.isEmpty else { throw Refusal(cause: "unknown-price", ["tariff": tariff]) }
            let keys = Set(unwanted.map(\.key))
            try transaction.setTariffItems(items.filter { !keys.contains($0.key) })
            return unwanted.count
        }
    }

    /// Exactly this one.
    public func remove(_ key: TariffItem.Key) throws {
        try database.write { try $0.setTariffItems($0.tariffItems().filter { $0.key != key }) }
    }

    /// In the columns that an import reads.
    public static func csv(of items: [TariffItem], dialect: CSVDialect) -> String {
        let lines = items.map { item in
            dialect.line([
                .text(item.tariff), .text(item.name), .date(item.from), .number(item.price),
                .text(item.unit ?? item.basis.rawValue), .text(item.field), .text(item.tax.map { "\($0)%" }),
            ])
        }
        return dialect.header(["tariff", "item", "from", "price", "per", "field", "tax"]) + lines.joined()
    }
}

extension Ledger {
    /// `corrected` has, by the key of a given price, the stored one that it takes the place of.
    func save(_ given: [TariffItem], correcting corrected: [TariffItem.Key: TariffItem.Key]) throws -> ImportSummary {
        var items = try transaction.tariffItems()
        var summary = ImportSummary()
        let places = Dictionary(items.enumerated().map { ($1.key, $0) }) { first, _ in first }
        var overwritten: Set<Int> = []
        for item in given {
            let place = corrected[item.key].flatMap { places[$0] } ?? places[item.key]
            let old = place.map { items[$0] }
            let subject = [item.tariff, item.name, item.field, item.from.map { "from \($0)" }].compactMap { $0 }
            let isMoved = old.map { $0.key != item.key } ?? false
            summary.note(
                "price", subject.joined(separator: ", "), from: old?.details(withKey: isMoved),
                to: item.details(withKey: isMoved))
            if isMoved, let other = places[item.key] { overwritten.insert(other) }
            if let place { items[place] = item } else { items.append(item) }
        }
        try transaction.setTariffItems(items.indices.filter { !overwritten.contains($0) }.map { items[$0] })
        return summary
    }
}

extension TariffItem {
    fileprivate func details(withKey: Bool) -> ImportSummary.Details {
        var details: ImportSummary.Details = withKey ? [("item", name), ("from", from?.description ?? "start")] : []
        details += [("price", price.trimmed().description), ("per", unit ?? basis.rawValue)]
        if let tax { details.append(("tax", "\(tax)%")) }
        return details
    }
}

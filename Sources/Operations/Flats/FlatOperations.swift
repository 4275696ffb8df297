import Platform
import ReadoutCore
import Storage

/// What a person says about a flat, apart from its tenants.
public struct FlatChange: Sendable {
    public var newName: String?
    /// An empty text clears it.
    public var area: String?
    public var persons: Int?
    /// The first day of `persons`. Nil corrects the latest number.
    public var personsFrom: CivilDate?

    public init() {}
}

/// Flats, their buildings, and who lives in them. A flat exists as soon as a meter or a list names it.
public struct FlatOperations: Area {
    let store: Store

    /// By building and name, each with its meters in service.
    public func all(in building: String?) throws -> [(flat: Flat, meters: [String])] {
        let (flats, register) = try database.read { (try $0.flats(), try $0.catalog().register) }
        let meters = Dictionary(grouping: register.meters.filter { $0.retiredOn == nil }, by: \.flatKey)
        let wanted = flats.all.filter { building == nil || $0.key.building == building?.lowercased() }
        if let building, wanted.isEmpty { _ = try register.building(named: building) }
        let language = try database.read { try $0.language(settings) }
        return try language.sorted(wanted) { [$0.building ?? "", $0.name] }.map {
            ($0, (meters[$0.key] ?? []).map(\.code))
        }
    }

    /// Changes only what `details` names.
    public func edit(_ name: String, in building: String?, _ details: FlatChange) throws -> Flat {
        try change { ledger in
            var flats = try ledger.transaction.flats()
            var flat = try flats.flat(name, in: building)
            if let text = details.area {
                flat.area = try Refusal.at("area") {
                    try text.nonBlank.map { try Flat.check(area: WrittenNumber.parse($0)) }
                }
            }
            if let persons = details.persons {
                flat.setPersons(persons, since: details.personsFrom ?? flat.households.last?.since)
            }
            flats[flat.key] = flat
            try ledger.save(flats)
            guard let newName = try details.newName.map(Flat.check) else { return flat }
            try rename([flat], in: ledger) { $0.name = newName }
            flat.name = newName
            return flat
        }
    }

    /// Only one that has no meters, such as one that a list named by mistake.
    public func remove(_ name: String, in building: String?) throws {
        try change { ledger in
            var flats = try ledger.transaction.flats()
            let flat = try flats.flat(name, in: building)
            guard try !ledger.catalog().register.meters.contains(where: { $0.flatKey == flat.key }) else {
                throw Refusal(cause: "flat-has-meters", ["flat": flat.title])
            }
            flats[flat.key] = nil
            try ledger.save(flats)
        }
    }

    /// With its flats, meters, costs and closed periods. It changes no figure.
    public func renameBuilding(_ old: String, to name: String) throws {
        let (scope, newName) = (BillingScope.building(old.trimmed), try Flat.check(name: name))
        try change { ledger in
            let flats = try ledger.transaction.flats().all.filter { scope == .building($0.building) }
            let meters = try ledger.catalog().register.meters.filter(scope.covers)
            guard !flats.isEmpty || !meters.isEmpty else { throw Refusal(cause: "unknown-building", ["building": old]) }
            let inNoFlat = meters.filter { $0.flatKey == nil }.map { meter in
                var moved = meter
                moved.terms.building = newName
                return moved
            }
            // Otherwise its meters take these along.
            if meters.isEmpty,
                try !ledger.transaction.buildingNames().contains(where: {
                    .building(newName) == BillingScope.building($0)
                })
            {
                try ledger.transaction.moveBooks(of: scope, to: .building(newName))
            }
            try rename(flats, with: inNoFlat, in: ledger) { $0.building = newName }
        }
    }

    /// In the columns that an import reads, with a row for each tenant.
    public static func csv(of flats: [Flat], dialect: CSVDialect) -> String {
        var text = dialect.header(["building", "flat", "area", "persons", "account", "account_from"])
        for flat in flats {
            for move in flat.tenancies.isEmpty ? [Tenancy(account: nil, since: nil)] : flat.tenancies {
                let persons = flat.persons(on: move.since ?? .earliest).map { ExactDecimal($0) }
                text += dialect.line([
                    .text(flat.building), .text(flat.name), .number(flat.area), .number(persons), .text(move.account),
                    .date(move.since),
                ])
            }
        }
        return text
    }

    /// `others` are stored together with the flats' meters.
    private func rename(_ old: [Flat], with others: [Meter] = [], in ledger: Ledger, _ edit: (inout Flat) -> Void)
        throws
    {
        let before = try ledger.transaction.flats()
        var flats = before
        var renamed: [Flat.Key: Flat] = [:]
        for var flat in old {
            let key = flat.key
            flats[key] = nil
            edit(&flat)
            guard flats[flat.key] == nil else { throw Refusal(cause: "flat-exists", ["flat": flat.title]) }
            flats[flat.key] = flat
            renamed[key] = flat
        }
        try ledger.transaction.save(flats, replacing: before)
        let meters = try ledger.catalog().register.meters.compactMap { meter -> Meter? in
            guard let flat = meter.flatKey.flatMap({ renamed[$0] }) else { return nil }
            var moved = meter
            moved.terms.building = flat.building
            moved.terms.flat = flat.name
            return moved
        }
        _ = try ledger.save(meters + others)
    }
}

/// All flats, and the rules that give each of them and its meters the same tenants.
public struct Flats: Sendable {
    public private(set) var byKey: [Flat.Key: Flat]

    public init(_ flats: [Flat]) { byKey = Dictionary(flats.map { ($0.key, $0) }) { first, _ in first } }

    /// By building, and in the order of their names as people read them.
    public var all: [Flat] {
        let keyed = byKey.values.map { flat in
            (building: Register.sortKey(flat.building ?? ""), name: Register.sortKey(flat.name), flat: flat)
        }
        return keyed.sorted { ($0.building, $0.name) < ($1.building, $1.name) }.map(\.flat)
    }

    public subscript(key: Flat.Key) -> Flat? {
        get { byKey[key] }
        set { byKey[key] = newValue }
    }

    /// The building may be left out if only one has such a flat. Nil if none has.
    public func find(_ name: String, in building: String?) throws -> Flat? {
        if let exact = byKey[Flat.Key(building: building, name: name)] { return exact }
        guard building == nil else { return nil }
        let found = byKey.values.filter { $0.key.name == name.lowercased() }
        guard found.count <= 1 else {
            throw Refusal(
                cause: "flat-in-several-buildings", ["flat": name, "buildings": found.compactMap(\.building).sorted()])
        }
        return found.first
    }

    /// The same as `find`, but refuses a flat that is unknown.
    public func flat(_ name: String, in building: String?) throws -> Flat {
        if let flat = try find(Flat.check(name: name), in: building?.nonBlank.map(Flat.check)) { return flat }
        if let building = building?.nonBlank, !byKey.keys.contains(where: { $0.building == building.lowercased() }) {
            throw Refusal(cause: "unknown-building", ["building": building])
        }
        throw Refusal(cause: "unknown-flat", ["flat": name])
    }

    /// Takes in meters that are about to be stored. A move of one is a move of its flat, and a meter that joins a flat
    /// gets its tenants. Returns them, followed by the other meters that this changes.
    public mutating func take(_ given: [Meter], register: Register) throws -> [Meter] {
        var meters = try given.map { try placed($0, old: register.meter(id: $0.id)) }
        let givenIDs = Set(meters.map(\.id))
        let others = register.meters.filter { !givenIDs.contains($0.id) }
        let occupied = Set((meters + others).compactMap(\.flatKey))
        let members = Dictionary(grouping: meters.filter { $0.flatKey != nil }, by: \.flatKey)
        var problems = Problems()
        for case let key? in meters.map(\.flatKey).distinct {
            try problems.collect {
                try update(key, members: members[key] ?? [], register: register, occupied: occupied)
            }
        }
        try problems.refuseIfAny()
        // A flat that only its meters ever spoke of goes with the last of them.
        for key in meters.compactMap({ register.meter(id: $0.id)?.flatKey }) where !occupied.contains(key) {
            if byKey[key]?.area == nil, byKey[key]?.households.isEmpty == true { byKey[key] = nil }
        }
        meters = meters.map(following)
        return meters + others.filter { following($0) != $0 }.map(following)
    }

    /// The meter with its flat's tenants, and in its flat's spelling.
    public func following(_ meter: Meter) -> Meter {
        guard let flat = meter.flatKey.flatMap({ byKey[$0] }) else { return meter }
        var meter = meter
        meter.tenancies = flat.tenancies
        meter.terms.building = flat.building
        meter.terms.flat = flat.name
        return meter
    }

    /// The accounts that have more flats than they had, and more than one. Each comes with the titles of its flats.
    public func accountsOfSeveralFlats(since before: Flats) -> [(account: String, flats: [String])] {
        let known = before.flatsByAccount
        var found: [(account: String, flats: [String])] = []
        for (key, held) in flatsByAccount where held.flats.count > max(1, known[key]?.flats.count ?? 0) {
            found.append((held.name, held.flats))
        }
        return found.sorted { $0.account < $1.account }
    }

    /// By `Account.key`.
    private var flatsByAccount: [String: (name: String, flats: [String])] {
        var held: [String: (name: String, flats: [String])] = [:]
        for flat in all {
            var seen: Set<String> = []
            for name in flat.tenancies.compactMap(\.account) where seen.insert(Account.key(name)).inserted {
                held[Account.key(name), default: (name, [])].flats.append(flat.title)
            }
        }
        return held
    }

    /// A meter that is put into a flat and names no building is in that of the only such flat.
    private func placed(_ meter: Meter, old: Meter?) throws -> Meter {
        var meter = meter
        meter.terms.building = try meter.terms.building.map(Flat.check)
        meter.terms.flat = try meter.terms.flat.map(Flat.check)
        guard let name = meter.terms.flat, meter.terms.building == nil, old?.terms.building == nil else { return meter }
        meter.terms.building = try find(name, in: nil)?.building
        return meter
    }

    private mutating func update(_ key: Flat.Key, members: [Meter], register: Register, occupied: Set<Flat.Key>) throws
    {
        guard let terms = members.first?.terms, let name = terms.flat else { return }
        let isKnown = byKey[key] != nil
        var flat = byKey[key] ?? Flat(building: terms.building, name: name)
        var home = key
        let formerKeys = members.compactMap { register.meter(id: $0.id)?.flatKey }.distinct
        // All meters of one flat have gone to a new one, so it was only renamed.
        if !isKnown, formerKeys.count == 1, !occupied.contains(formerKeys[0]), var former = byKey[formerKeys[0]] {
            home = former.key
            byKey[home] = nil
            former.building = terms.building
            former.name = name
            flat = former
        }
        var edited: [Meter] = []
        var joining: [Meter] = []
        for meter in members {
            let old = register.meter(id: meter.id)
            let isUnchanged = old?.tenancies == meter.tenancies
            if old?.flatKey == home, isKnown || home != key {
                if !isUnchanged { edited.append(meter) }
            } else if meter.tenancies.namesAnAccount, !(isKnown && isUnchanged && old?.flatKey != nil) {
                // The tenants of a meter that was in the wrong flat say nothing about the right one.
                joining.append(meter)
            }
        }
        flat.setTenancies(try Self.tenancies(of: flat, edited: edited, joining: joining))
        byKey[key] = flat
    }

    private static func tenancies(of flat: Flat, edited: [Meter], joining: [Meter]) throws -> [Tenancy] {
        func datedMoves(_ meter: Meter) -> Int { meter.tenancies.count { $0.since != nil } }
        let ordered = [edited, joining].flatMap { $0.sorted { datedMoves($0) > datedMoves($1) } }
        var agreed = edited.isEmpty ? flat.tenancies : ordered[0].tenancies
        for meter in ordered {
            if meter.tenancies.agree(with: agreed) { continue }
            guard !agreed.namesAnAccount || agreed.arePart(of: meter.tenancies) else {
                throw Refusal(cause: "flat-has-other-tenant", ["flat": flat.title, "meter": meter.code])
            }
            agreed = meter.tenancies
        }
        return agreed
    }
}

/// The meters that are billed and closed together.
public enum BillingScope: Sendable {
    /// All meters, in a home that had no buildings at the time.
    case everything
    /// Nil for the meters that are in none.
    case building(String?)

    /// Nil unless it is a building with a name.
    public var name: String? { if case .building(let name) = self { name } else { nil } }

    /// A template without meters is in no building.
    public func covers(_ meter: Meter?) -> Bool { overlaps(.building(meter?.terms.building)) }

    public func overlaps(_ other: BillingScope) -> Bool { self == .everything || other == .everything || self == other }
}

extension BillingScope: Equatable {
    /// Upper and lower case are the same.
    public static func == (left: BillingScope, right: BillingScope) -> Bool {
        switch (left, right) {
        case (.everything, .everything): true
        case (.building(let one), .building(let other)): one?.lowercased() == other?.lowercased()
        default: false
        }
    }
}

extension Register {
    /// The names of those that have a meter, in order.
    public var buildings: [String] {
        var seen: Set<String> = []
        let names = meters.compactMap(\.terms.building).filter { seen.insert($0.lowercased()).inserted }
        return names.sorted { Self.sortKey($0) < Self.sortKey($1) }
    }

    /// Refuses a name that no meter's building has.
    public func building(named name: String) throws -> BillingScope {
        let wanted = try Flat.check(name: name).lowercased()
        guard let known = buildings.first(where: { $0.lowercased() == wanted }) else {
            throw Refusal(cause: "unknown-building", ["building": name])
        }
        return .building(known)
    }
}

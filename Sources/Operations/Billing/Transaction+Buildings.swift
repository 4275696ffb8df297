import ReadoutCore
import Storage

extension Transaction {
    func costList(_ settings: Settings) throws -> CostList {
        let costs = try costs()
        return CostList(
            costs, flats: costs.isEmpty ? Flats([]) : try flats(), decimals: try letterhead(settings).issuer.decimals)
    }

    /// Those that are billed: they have a meter or a cost.
    func buildingNames() throws -> [String] {
        var seen: Set<String> = []
        let names: [String] = try catalog().register.buildings + costs().compactMap(\.building)
        return names.filter { seen.insert($0.lowercased()).inserted }
    }

    /// Refuses a name that is not among `buildingNames`.
    func building(named name: String) throws -> BillingScope {
        let wanted = BillingScope.building(try Flat.check(name: name))
        guard let known = try buildingNames().first(where: { wanted == .building($0) }) else {
            throw Refusal(cause: "unknown-building", ["building": name])
        }
        return .building(known)
    }
}

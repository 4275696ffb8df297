/// How one flat's part of a shared cost came about. Statements store it, so new keys must be optional.
public struct CostShare: Sendable, Codable {
    /// How a cost that reaches beyond the period was cut to it.
    public struct Portion: Sendable, Codable {
        /// The building's weight in this period, and in all of the cost's.
        public let weight: ExactDecimal
        public let wholeWeight: ExactDecimal
        /// Both count days, since the basis is not known for all of the cost's days.
        public let isByDays: Bool
    }

    public let cost: Cost
    /// The part of the cost that goes by this basis.
    public let percent: ExactDecimal
    public let basis: CostKey.Basis
    public let partAmount: ExactDecimal
    /// Nil if all of the cost's days are in the period.
    public let portion: Portion?
    /// What the flats share in this period.
    public let sharedAmount: ExactDecimal
    /// The basis gave every flat nothing, so they share by days in equal parts.
    public let isEqualInstead: Bool
    public let flat: String
    /// The flat's area or persons, if its weight is just that times its days.
    public let size: ExactDecimal?
    public let weight: ExactDecimal
    /// Of all flats, also the empty ones.
    public let wholeWeight: ExactDecimal
    /// Of the meters. Nil for a basis that counts by days.
    public let unit: String?

    /// The same for the shares of one flat in one part of one cost, whatever their figures.
    var subject: [String] { [cost.item, cost.period.spelled, cost.invoice ?? "", "\(basis)", flat] }
}

extension CostShare: JSONConvertible {
    public var json: JSON {
        [
            "amount": cost.amount, "from": cost.period.lowerBound, "to": cost.period.upperBound,
            "key": cost.key.description, "invoice": cost.invoice, "percent": percent,
            "basis": (isEqualInstead ? CostKey.Basis.equal : basis).description, "shared": sharedAmount, "flat": flat,
            "weight": weight, "whole_weight": wholeWeight,
        ]
    }
}

/// An empty flat's share of a cost.
public struct UnbilledCost: Sendable, CustomStringConvertible, JSONConvertible {
    public let building: String?
    public let flat: String
    public let item: String
    public let period: Range<CivilDate>
    /// Without tax.
    public internal(set) var amount: ExactDecimal

    public var description: String {
        let place = [building, "flat \(flat)"].compactMap { $0 }.joined(separator: ", ")
        return "\(place): nobody is billed for its share of \(item), \(amount), \(period.spelled)"
    }

    public var json: JSON {
        [
            "building": building, "flat": flat, "item": item, "from": period.lowerBound, "to": period.upperBound,
            "amount": amount,
        ]
    }
}

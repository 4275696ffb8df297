/// One price of a tariff, from one day on. Closed periods store these, so new keys must be optional.
public struct TariffItem: Equatable, Sendable, Codable {
    /// What the price is for.
    public enum Basis: String, CaseIterable, Sendable, Codable {
        case unit, day, month, year
    }

    /// The same for the rows that give one item's price from different days.
    struct Identity: Hashable {
        let name: String
        let field: String?
    }

    /// The same for two prices of which one would replace the other.
    public struct Key: Hashable, Sendable {
        /// The same for all prices of one item of one tariff.
        public let undated: [String?]
        private let from: CivilDate?

        public init(tariff: String, item: String, field: String?, from: CivilDate?) {
            (undated, self.from) = ([tariff, item, field].map { $0?.lowercased() }, from)
        }
    }

    /// Together with `CounterSplit`'s limits, these keep every amount within `ExactDecimal`.
    public static let (mostWholeDigits, mostDecimals) = (9, 8)

    public var tariff: String
    public var name: String
    /// Nil means from the start. It lasts until the same item's next.
    public var from: CivilDate?
    public var price: ExactDecimal
    public var basis: Basis
    /// The unit that meters must count in, if the tariff names one.
    public var unit: String?
    /// The one register that it prices. Nil for all of them.
    public var field: String?
    /// In percent, on top of the price.
    public var tax: ExactDecimal?

    public init(tariff: String, name: String, price: ExactDecimal, basis: Basis) {
        (self.tariff, self.name, self.price, self.basis) = (tariff, name, price, basis)
    }

    var identity: Identity { Identity(name: name.lowercased(), field: field?.lowercased()) }

    public var key: Key { Key(tariff: tariff, item: name, field: field, from: from) }

    func prices(register name: String) -> Bool { basis == .unit && (field ?? name).lowercased() == name.lowercased() }

    /// Whether a line at this price can go on at the other's.
    func costsTheSame(as other: TariffItem) -> Bool {
        identity == other.identity && (price, basis, unit, tax) == (other.price, other.basis, other.unit, other.tax)
    }
}

extension TariffItem: JSONConvertible {
    public var json: JSON {
        [
            "tariff": tariff, "item": name, "from": from, "price": price, "per": basis.rawValue, "unit": unit,
            "field": field, "tax": tax,
        ]
    }
}

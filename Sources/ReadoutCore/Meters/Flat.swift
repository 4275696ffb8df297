/// A part of a building that is let as one. Its meters are billed to its tenants. It is stored, so new keys must be
/// optional.
public struct Flat: Equatable, Sendable, Codable {
    /// The same for all spellings of one flat.
    public struct Key: Hashable, Sendable {
        public let building: String?
        public let name: String

        public init(building: String?, name: String) {
            self.building = building?.lowercased()
            self.name = name.lowercased()
        }
    }

    /// How many people live in it from one day on.
    public struct Household: Equatable, Sendable, Codable {
        public let persons: Int
        /// Nil means from the start.
        public fileprivate(set) var since: CivilDate?
    }

    public static let mostPersons = 9999

    public var building: String?
    public var name: String
    public var area: ExactDecimal?
    /// Each of its meters carries a copy.
    public private(set) var tenancies: [Tenancy] = []
    /// Oldest first. Each lasts until the next, also across a move.
    public private(set) var households: [Household] = []

    public init(building: String?, name: String) {
        self.building = building
        self.name = name
    }

    public var key: Key { Key(building: building, name: name) }
    /// With its building.
    public var title: String { [building, name].compactMap { $0 }.joined(separator: ", ") }

    public func persons(on day: CivilDate) -> Int? { households.last { $0.since ?? day <= day }?.persons }

    public mutating func setPersons(_ persons: Int, since day: CivilDate?) {
        households.removeAll { $0.since == day }
        households.append(Household(persons: persons, since: day))
        households.sort { $0.since ?? .earliest < $1.since ?? .earliest }
    }

    /// The number of persons that came with a move follows it to another day, and goes when it is taken back.
    public mutating func setTenancies(_ new: [Tenancy]) {
        let added = new.filter { move in !tenancies.contains { $0.since == move.since } }
        for gone in tenancies where gone.since != nil && !new.contains(where: { $0.since == gone.since }) {
            guard let household = households.first(where: { $0.since == gone.since }) else { continue }
            households.removeAll { $0 == household }
            if let moved = added.first(where: { $0.isOfAccount(gone.account) }) {
                setPersons(household.persons, since: moved.since)
            }
        }
        tenancies = new
    }

    /// The name of a flat or building with single, plain spaces. Refuses one that could not be typed or shown.
    public static func check(name: String) throws -> String {
        let plain = name.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        guard (1...500).contains(plain.count), plain == plain.printable else {
            throw Refusal(cause: "wrong-flat-name", ["name": name])
        }
        return plain
    }

    public static func check(area: ExactDecimal) throws -> ExactDecimal {
        guard area >= .zero, area.integerDigits <= 9, area.trimmed().scale <= 4 else {
            throw Refusal(cause: "wrong-area")
        }
        return area
    }

    public static func persons(parsing text: String) throws -> Int {
        let number = try? WrittenNumber.parse(text).trimmed()
        guard let count = number.flatMap({ Int($0.description) }), (0...mostPersons).contains(count) else {
            throw Refusal(cause: "wrong-number-of-persons", ["text": text, "most": mostPersons])
        }
        return count
    }

    /// Its tenant and persons are those of `today`.
    public func json(today: CivilDate) -> JSON {
        let moves = tenancies.map { move -> JSON in
            ["account": move.account, "from": move.since, "persons": persons(on: move.since ?? .earliest)]
        }
        return [
            "building": building, "flat": name, "area": area, "persons": persons(on: today),
            "account": tenancies.account(on: today), "accounts": moves,
        ]
    }
}

extension Meter {
    /// Nil if it is in no flat.
    public var flatKey: Flat.Key? { terms.flat.map { Flat.Key(building: terms.building, name: $0) } }
}

import ReadoutCore

extension Transaction {
    public func flats() throws -> Flats { Flats(try all("SELECT details FROM flats") { try $0.decoded("details") }) }
}

extension WritingTransaction {
    /// Stores what differs from `old`, which are those that are stored now.
    public func save(_ flats: Flats, replacing old: Flats) throws {
        var changedDays: [CivilDate?] = []
        for key in old.byKey.keys where flats[key] == nil {
            try run("DELETE FROM flats WHERE key = ?", key.stored)
            changedDays.append(.earliest)
        }
        for (key, flat) in flats.byKey where flat != old[key] {
            try run("INSERT OR REPLACE INTO flats VALUES (?, ?)", key.stored, encoded(flat))
            changedDays.append(flat.firstDaySharingOtherwise(than: old[key]))
        }
        // Without costs, a flat bears on bills only through its meters.
        if let day = changedDays.compactMap({ $0 }).min(), try hasCosts() { try noteChangedTerms(from: day) }
    }
}

extension Flat.Key {
    /// No name has a line break.
    fileprivate var stored: String { "\(building ?? "")\n\(name)" }
}

import ReadoutCore

/// A meter's tariff and its place among the others.
extension MeterChange {
    func applyTerms(to meter: inout Meter) throws {
        var problems = Problems()
        try problems.collect { try update(&meter.terms.parent, from: .parent) { $0 } }
        try problems.collect { try update(&meter.terms.sharing, from: .share, Self.sharing) }
        try problems.collect { try update(&meter.terms.building, from: .building) { $0 } }
        try problems.collect { try update(&meter.terms.flat, from: .flat) { $0 } }
        try problems.collect { try applyTariff(to: &meter) }
        try problems.collect { try applyYearlyReset(to: &meter) }
        try problems.refuseIfAny()
    }

    /// A seal often names only the year, and then holds to its end.
    func endOfCalibration(_ text: String) throws -> CivilDate {
        try date(text.wholeMatch(of: /\d{4}/) == nil ? text : "\(text)-12-31")
    }

    /// Nearly all allocators start again at New Year, so one that a list only calls so is taken to.
    private func applyYearlyReset(to meter: inout Meter) throws {
        if meter.terms.yearlyReset == nil, texts[.medium].map(Medium.namesAllocator) == true {
            meter.terms.yearlyReset = .newYear
        }
        try update(&meter.terms.yearlyReset, from: .resetsOn) { try YearlyReset(parsing: $0, order: dateOrder) }
    }

    static func sharing(_ text: String) throws -> Sharing {
        guard let sharing = Sharing(rawValue: text.lowercased()) else {
            throw Refusal(cause: "unknown-choice", ["text": text, "choices": Sharing.choices])
        }
        return sharing
    }

    private func applyTariff(to meter: inout Meter) throws {
        var name: String?
        try update(&name, from: .tariff) { $0 }
        let (since, known) = (texts[.tariffFrom]?.nonBlank, meter.terms.tariffs)
        guard let name else {
            guard since == nil else { throw Refusal(cause: "date-without-tariff") }
            if texts[.tariff] != nil { meter.terms.tariffs = [] }
            return
        }
        if let day = try since.flatMap({ try firstDay($0, for: .tariffFrom) }) {
            meter.terms.change(toTariff: name, on: day)
        } else if since != nil || known.allSatisfy({ $0.since == nil }) {
            meter.terms.choose(tariff: name, since: nil)
        } else if known.last?.name.lowercased() != name.lowercased() {
            throw Refusal(cause: "needs-date-of-tariff", ["meter": meter.code])
        }
    }
}

extension Register {
    /// Refuses a main meter that is unknown, or that lies below the meter itself.
    func checkParent(of meter: Meter) throws {
        guard let code = meter.terms.parent else { return }
        try Refusal.at(Phrase("place.parent", ["meter": meter.code])) {
            let above = sequence(first: try self.meter(code), next: parent)
            guard !above.prefix(meters.count).contains(where: { $0.code == meter.code }) else {
                throw Refusal(cause: "meter-below-itself")
            }
        }
    }
}

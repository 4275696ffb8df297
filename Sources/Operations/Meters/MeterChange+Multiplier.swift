import ReadoutCore

/// A multiplier that changes on a day, or gives another unit.
extension MeterChange {
    private static let longestUnit = 20

    /// Nil if none is given, or an empty one.
    func multiplier() throws -> ExactDecimal? {
        try Refusal.at(Key.multiplier.rawValue) {
            try texts[.multiplier]?.nonBlank.map { try Device.check(multiplier: number($0, for: .multiplier)) }
        }
    }

    /// Nil for the device's own multiplier, which has no day.
    func multiplierDay() throws -> CivilDate? {
        try texts[.multiplierFrom]?.nonBlank.flatMap { try firstDay($0, for: .multiplierFrom) }
    }

    /// Returns what it said of the multiplier, and now says only the rest.
    mutating func removeMultiplier() -> MeterChange {
        let keys: [Key] = [.multiplier, .multiplierFrom, .multiplierUnit]
        var multiplier = self
        multiplier.extras = []
        multiplier.texts = texts.filter { keys.contains($0.key) }
        texts = texts.filter { !keys.contains($0.key) }
        return multiplier
    }

    /// With a day, an empty multiplier takes that day's change back.
    func applyMultiplier(to meter: inout Meter, from original: Meter) throws {
        var changes = meter.terms.multiplierChanges ?? []
        guard let day = try multiplierDay() else {
            let isEdited = meter.currentDevice.multiplier != original.currentDevice.multiplier
            if isEdited, !changes.isEmpty, texts[.multiplierFrom]?.nonBlank == nil {
                throw Refusal(cause: "needs-date-of-multiplier", ["meter": meter.code])
            }
            return try update(&meter.terms.multiplierUnit, from: .multiplierUnit, Self.unit)
        }
        guard texts[.multiplier] != nil else { throw Refusal(cause: "date-without-multiplier") }
        let known = changes.first { $0.since == day }
        changes.removeAll { $0.since == day }
        if let factor = try multiplier() {
            var change = Multiplier.Change(since: day, factor: factor, unit: known?.unit)
            try update(&change.unit, from: .multiplierUnit, Self.unit)
            changes.append(change)
        } else if known == nil {
            throw Refusal(cause: "unknown-multiplier-change", ["meter": meter.code, "date": day]).at("multiplier_from")
        }
        meter.terms.multiplierChanges = changes.isEmpty ? nil : changes.sorted { $0.since < $1.since }
    }

    private static func unit(_ text: String) throws -> String {
        guard text.count <= longestUnit, text == text.printable else {
            throw Refusal(cause: "unit-too-long", ["most": longestUnit])
        }
        return UnitSymbol.standard(text)
    }
}

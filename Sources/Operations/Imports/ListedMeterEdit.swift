import ReadoutCore

/// What a list's rows do to one meter. A new tenant, tariff or device needs its day, so that the past stays as it was.
struct ListedMeterEdit {
    /// How much of a meter's past could be rewritten.
    struct Past {
        /// What the list said of it at the last import.
        var listed = ListedMeter.Facts()
        var hasReadings = false
        var isInClosedPeriod = false
        /// False for a tariff whose name was mistyped, which has priced nothing.
        var hasPrices = false
    }

    /// With the device that it had, if that is replaced.
    private(set) var meter: Meter
    private(set) var replacement: Replacement?
    /// What the rows say in vain, since it was changed elsewhere after they were last imported.
    private(set) var outdated: [Phrase] = []

    private let facts: ListedMeter.Facts
    private let past: Past

    init(_ listed: ListedMeter, past: Past, catalog: Catalog) throws {
        facts = listed.facts
        self.past = past
        var details = listed.details
        var problems = Problems()
        if let known = catalog.register.find(listed.code) {
            meter = known
            try problems.collect { try settleDevice(in: &details) }
            if replacement == nil, known.devices.count == 1 { details.extras += listed.replacementCells }
            if problems.isEmpty { meter = try details.applied(to: known, in: catalog) }
        } else {
            details.extras += listed.replacementCells
            meter = try details.newMeter(code: listed.code, in: catalog)
        }
        for change in listed.datedMultipliers {
            try problems.collect { meter = try change.applied(to: meter, in: catalog) }
        }
        try problems.collect { try applyAccounts() }
        try problems.collect { try applyTariffs() }
        try problems.refuseIfAny()
    }

    private mutating func applyAccounts() throws {
        let edit = try TenantEdit(
            of: meter.code, stored: meter.tenancies, listed: facts.accounts, listedBefore: past.listed.accounts,
            isPastSettled: past.isInClosedPeriod)
        meter.tenancies = edit.tenancies
        outdated += edit.outdated.map { Phrase("cell.tenant", ["tenant": $0.label]) }
    }

    private mutating func applyTariffs() throws {
        var stored = meter.terms.tariffs.map { Term(name: $0.name, since: $0.since) }
        let hasPricedUse = past.hasReadings && past.hasPrices
        if stored.count == 1, !hasPricedUse, !facts.tariffs.isEmpty, facts.tariffs != past.listed.tariffs {
            stored.removeAll { old in !facts.tariffs.contains(where: old.hasName) }
        }
        do {
            let edit = try TermEdit(
                listed: facts.tariffs, listedBefore: past.listed.tariffs, stored: stored, isPastSettled: false)
            meter.terms.tariffs = []
            for term in edit.terms { meter.terms.choose(tariff: term.name ?? "", since: term.since) }
            outdated += edit.outdated.map { Phrase("cell.tariff", ["tariff": $0.label]) }
        } catch {
            guard case .contradicts(let row, let term) = error else {
                throw Refusal(cause: "needs-date-of-tariff", ["meter": meter.code])
            }
            throw Refusal(
                cause: "contradicts-tariff", ["meter": meter.code, "listed": row.label, "stored": term.label])
        }
    }

    /// Takes out of `details` what is not about the device that the meter has now.
    private mutating func settleDevice(in details: inout MeterChange) throws {
        let device = meter.currentDevice
        let serial = facts.serial.map(Register.key)
        let isOther = serial != nil && device.serial != nil && serial != device.serial.map(Register.key)
        let isFormer = meter.devices.dropLast().contains { $0.serial.map(Register.key) == serial }
        let isAsBefore = facts.serial == past.listed.serial && facts.replacement == past.listed.replacement
        if serial != nil, serial != device.serial.map(Register.key), isFormer {
            _ = details.removeDevice()
        } else if isOther, isAsBefore {
            details.texts[.serial] = nil
            outdated.append(Phrase("cell.serial", ["serial": facts.serial]))
            try settleMultiplier(in: &details)
        } else if isOther, past.hasReadings {
            replacement = try replacement(by: details.removeDevice())
        } else {
            try checkReplacementIsAsEntered()
            try settleMultiplier(in: &details)
            // Without a serial, the row may be about either device.
            if serial == nil, meter.devices.count > 1 { _ = details.removeDevice() }
        }
    }

    private mutating func settleMultiplier(in details: inout MeterChange) throws {
        let old = meter.currentDevice.multiplier
        guard let new = facts.multiplier, new != old else { return }
        if new == past.listed.multiplier {
            details.texts[.multiplier] = nil
            outdated.append(Phrase("cell.multiplier", ["multiplier": new]))
        } else if past.hasReadings, facts.serial != nil || !meter.devices.contains(where: { $0.multiplier == new }) {
            throw Refusal(cause: "multiplier-typed-over", ["meter": meter.code, "old": old, "new": new])
        }
    }

    private func replacement(by device: MeterChange) throws -> Replacement {
        guard let exchange = facts.replacement, exchange.day != past.listed.replacement?.day, !exchange.closing.isEmpty,
            !exchange.opening.isEmpty
        else {
            let old = meter.currentDevice.serial ?? ""
            throw Refusal(cause: "serial-typed-over", ["meter": meter.code, "old": old, "new": facts.serial ?? ""])
        }
        var replacement = Replacement()
        replacement.time = exchange.day.description
        replacement.device = device
        replacement.closing = exchange.closing.map { ($0.key, $0.value.description) }
        replacement.opening = exchange.opening.map { ($0.key, $0.value.description) }
        return replacement
    }

    /// The row has the serial of the device that is there, so it can only repeat how that came.
    private func checkReplacementIsAsEntered() throws {
        guard let exchange = facts.replacement, exchange != past.listed.replacement else { return }
        let wasEnteredByList =
            meter.devices.count > 1 && past.listed.replacement != nil && facts.serial == past.listed.serial
        let lacksNewSerial = meter.devices.count == 1 && !exchange.closing.isEmpty && past.hasReadings
        if wasEnteredByList || lacksNewSerial { throw Refusal(cause: "unclear-replacement", ["meter": meter.code]) }
    }
}

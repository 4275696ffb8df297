import Platform
import ReadoutCore
import Storage

extension Ledger {
    /// For meters that are about to be stored. Notes from which day the closed periods must be priced again.
    func keepClosedPeriodsInStep(with meters: [Meter]) throws {
        let catalog = try catalog()
        var leavers: [Meter] = []
        for meter in meters {
            guard let old = catalog.register.meter(id: meter.id) else {
                // Its readings will tell if it was there before today.
                try transaction.noteChangedTerms(from: catalog.zone.timestamp(ThisProcess.now).date)
                continue
            }
            if let day = meter.firstDayBilledOtherwise(than: old, zone: catalog.zone) {
                try transaction.noteChangedTerms(from: day)
            }
            if !old.buildingScope.covers(meter) { leavers.append(meter) }
        }
        let byOldBuilding = Dictionary(grouping: leavers) {
            catalog.register.meter(id: $0.id)?.terms.building?.lowercased()
        }
        for (building, meters) in byOldBuilding {
            try follow(meters, outOf: .building(building), register: catalog.register)
        }
    }

    /// The old building refunds a meter that it has billed, so the new one must have the same days to bill it for.
    /// If all meters go to one building that is new, the old one has only been renamed.
    private func follow(_ leavers: [Meter], outOf old: BillingScope, register: Register) throws {
        let closed = try transaction.closedPeriods()
        let periods = closed.all.filter { $0.scope == old }
        guard let new = leavers.first?.buildingScope else { return }
        let isNew = !register.meters.contains(where: new.covers) && !closed.all.contains { $0.scope == new }
        if isNew, leavers.allSatisfy(new.covers), leavers.count == register.meters.count(where: old.covers) {
            return try transaction.moveBooks(of: old, to: new)
        }
        guard !periods.isEmpty else { return }
        for meter in leavers where try transaction.count(RecordQuery(meterID: meter.id)) > 0 {
            if let lacking = periods.first(where: { closed.period($0.dates, in: meter.buildingScope) == nil }) {
                throw Refusal(
                    cause: "meter-closed-in-building", ["meter": meter.code, "period": lacking.dates])
            }
        }
    }
}

extension Meter {
    fileprivate var buildingScope: BillingScope { .building(terms.building) }
}

import Platform
import ReadoutCore
import Storage

extension Ledger {
    /// Stores meters, identifies again the records that they may bear on, and returns the meters' ids.
    func save(_ given: [Meter]) throws -> [MeterID] {
        let meters = try keepFlatsInStep(given.map(withSavedType))
        let catalog = try catalog()
        try check(meters, against: catalog)
        try keepClosedPeriodsInStep(with: meters)
        let moves = try meters.compactMap { try TemplateMove(of: $0, in: catalog, transaction: transaction) }
        var metersToRefresh: [Meter] = []
        let (today, isLater) = (catalog.zone.timestamp(ThisProcess.now).date, try transaction.hasRecordsOfMeters())
        var typesToIdentify: Set<DeviceTypeID> = []
        var devicesToRejudge: [Device] = []
        var ids: [MeterID] = []
        for var meter in meters {
            let old = catalog.register.meter(id: meter.id)
            if old == nil { (meter.addedOn, meter.wasAddedLater) = (today, isLater) }
            if old.map(Self.identifyingMarks) != Self.identifyingMarks(meter) {
                typesToIdentify.formUnion((meter.devices + (old?.devices ?? [])).map(\.typeID))
            }
            if let old, Self.historyRules(old) != Self.historyRules(meter) { devicesToRejudge += old.devices }
            if let old, Self.formats(old, in: catalog) != Self.formats(meter, in: catalog) {
                metersToRefresh.append(old)
            }
            ids.append(try transaction.save(meter))
        }
        try checkParents(of: meters)
        for move in moves { try move.carryRecords(in: self, by: .currentUser()) }
        for meter in metersToRefresh {
            try transaction.find(RecordQuery(meterID: meter.id)).map(\.id).forEach(refresh)
            for device in meter.devices { relearnFormat(of: device.id) }
            devicesToRejudge += meter.devices
        }
        if !typesToIdentify.isEmpty { try transaction.homelessRecords().forEach(refresh) }
        for id in typesToIdentify {
            try transaction.recordsToIdentify(typeID: id, changedMeterIDs: ids).forEach(refresh)
        }
        for device in devicesToRejudge { try rejudge(.device(id: device.id), typeID: device.typeID) }
        return ids
    }

    private func withSavedType(_ meter: Meter) throws -> Meter {
        var meter = meter
        if meter.currentDevice.typeID == .unsaved {
            meter.currentDevice.typeID = try transaction.savedPlainCounter().id
        }
        return meter
    }

    /// All that the values of devices with no template are derived with, apart from what is learnt.
    private static func formats(_ meter: Meter, in catalog: Catalog) -> [String?] {
        meter.devices.filter(catalog.lacksTemplate).flatMap { [$0.statedFormat.summary, meter.medium?.rawValue] }
    }

    private func check(_ meters: [Meter], against catalog: Catalog) throws {
        let register = catalog.register
        var problems = Problems()
        for meter in meters {
            guard let old = register.meter(id: meter.id), old.devices.count == meter.devices.count,
                old.currentDevice.typeID != meter.currentDevice.typeID,
                !catalog.lacksTemplate(old.currentDevice),
                try transaction.count(RecordQuery(meterID: meter.id)) > 0
            else { continue }
            problems.add(Refusal(cause: "needs-replacement", ["meter": meter.code]))
        }
        let changedIDs = Set(meters.map(\.id))
        var serials = SerialIndex()
        for meter in register.meters.filter({ !changedIDs.contains($0.id) }) + meters {
            try problems.collect { try serials.add(meter) }
        }
        try problems.refuseIfAny()
    }

    /// After saving, since a list may name a main meter before its row.
    private func checkParents(of meters: [Meter]) throws {
        let register = try catalog().register
        var problems = Problems()
        for meter in meters { try problems.collect { try register.checkParent(of: meter) } }
        try problems.refuseIfAny()
    }

    private static func historyRules(_ meter: Meter) -> [String?] {
        [
            meter.maxPerDay?.description, meter.tolerance?.description, meter.medium?.rawValue, "\(meter.isReversible)",
            meter.terms.yearlyReset?.description,
        ]
    }

    private static func identifyingMarks(_ meter: Meter) -> [String?] {
        [meter.code, meter.retiredOn?.description]
            + meter.devices.flatMap { ["\($0.typeID)", $0.serial, $0.installedAt?.secondsSince1970.description] }
    }
}

/// Refuses two meters in service that a photo's serial could not tell apart.
struct SerialIndex {
    private var owners: [String: String] = [:]

    mutating func add(_ meter: Meter) throws {
        guard meter.retiredOn == nil, let serial = meter.currentDevice.serial else { return }
        let key = "\(meter.currentDevice.typeID) \(Register.key(ofSerial: serial))"
        if let other = owners.updateValue(meter.code, forKey: key), other != meter.code {
            throw Refusal(cause: "shared-serial", ["serial": serial, "meter": meter.code, "other": other])
        }
    }
}

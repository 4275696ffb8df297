import Platform
import ReadoutCore
import Storage

extension Home {
    public func addMeter(_ code: String, _ details: MeterChange) throws -> Meter {
        try change { ledger in
            let catalog = try ledger.catalog()
            if let known = catalog.register.find(code) {
                throw Refusal("there already is a meter \(known.code); `readout meter edit` changes it")
            }
            _ = try ledger.save([details.newMeter(code: code, in: catalog)])
            return try ledger.catalog().register.meter(code)
        }
    }

    public func editMeter(_ code: String, _ details: MeterChange) throws -> Meter {
        try change { ledger in
            let catalog = try ledger.catalog()
            let meter = try details.applied(to: catalog.register.meter(code), in: catalog)
            if let other = catalog.register.find(meter.code), other.id != meter.id {
                throw Refusal("the id \(meter.code.quoted) belongs, or belonged, to the meter \(other.code)")
            }
            _ = try ledger.save([meter])
            return meter
        }
    }

    /// Gives the meter all records of its template that nothing assigns, and returns how many.
    public func adoptRecords(for code: String, by author: Author) throws -> Int {
        try change { ledger in
            let meter = try ledger.catalog().register.meter(code)
            let strays = try ledger.strays(templateID: meter.currentDevice.templateID)
            // Entered rather than corrected: nobody has looked at the values.
            for id in strays {
                try ledger.append([Decision(.enter, .meter, new: meter.code, targetID: meter.id, by: author)], to: id)
            }
            return strays.count
        }
    }

    /// How many flagged records of the template belong to no known meter.
    public func strayCount(templateID: Int) throws -> Int {
        try database.read { try Ledger($0).strays(templateID: templateID).count }
    }
}

extension Ledger {
    /// Stores meters, identifies again the records that they may bear on, and returns the meters' ids.
    func save(_ meters: [Meter]) throws -> [Int] {
        let catalog = try catalog()
        try check(meters, against: catalog.register)
        let (today, isLater) = (catalog.zone.timestamp(ThisProcess.now).date, try transaction.hasRecordsOfMeters())
        var templatesToIdentify: Set<Int> = []
        var devicesToRejudge: [Device] = []
        var ids: [Int] = []
        for var meter in meters {
            let old = catalog.register.meter(id: meter.id)
            if old == nil { (meter.addedOn, meter.wasAddedLater) = (today, isLater) }
            if old.map(Self.identifyingMarks) != Self.identifyingMarks(meter) {
                templatesToIdentify.formUnion((meter.devices + (old?.devices ?? [])).map(\.templateID))
            }
            if let old, Self.historyRules(old) != Self.historyRules(meter) { devicesToRejudge += old.devices }
            ids.append(try transaction.save(meter))
        }
        for id in templatesToIdentify {
            try transaction.recordsToIdentify(templateID: id, changedMeterIDs: ids).forEach(refresh)
        }
        for device in devicesToRejudge { try rejudge(.device(id: device.id), templateID: device.templateID) }
        return ids
    }

    private func check(_ meters: [Meter], against register: Register) throws {
        var problems = Problems()
        for meter in meters {
            guard let old = register.meter(id: meter.id), old.devices.count == meter.devices.count,
                old.currentDevice.templateID != meter.currentDevice.templateID,
                try transaction.count(RecordQuery(meterID: meter.id)) > 0
            else { continue }
            problems.add(
                "\(meter.code) has readings, so another template is another device; see `readout meter replace`")
        }
        let changedIDs = Set(meters.map(\.id))
        var serials = SerialIndex()
        for meter in register.meters.filter({ !changedIDs.contains($0.id) }) + meters {
            try problems.collect { try serials.add(meter) }
        }
        try problems.refuseIfAny()
    }

    fileprivate func strays(templateID: Int) throws -> [Int] {
        var query = RecordQuery(statuses: [.flagged], templateID: templateID)
        query.meterFlag = .unknownMeter
        return try transaction.find(query).map(\.id)
    }

    private static func historyRules(_ meter: Meter) -> [String?] {
        [meter.maxPerDay?.description, meter.tolerance?.description, meter.medium?.rawValue]
    }

    private static func identifyingMarks(_ meter: Meter) -> [String?] {
        [meter.code, meter.retiredOn?.description]
            + meter.devices.flatMap { ["\($0.templateID)", $0.serial, $0.installedAt?.description] }
    }
}

/// Refuses two meters in service that a photo's serial could not tell apart.
struct SerialIndex {
    private var owners: [String: String] = [:]

    mutating func add(_ meter: Meter) throws {
        guard meter.retiredOn == nil, let serial = meter.currentDevice.serial else { return }
        let key = "\(meter.currentDevice.templateID) \(Register.key(ofSerial: serial))"
        if let other = owners.updateValue(meter.code, forKey: key), other != meter.code {
            throw Refusal("the serial \(serial.quoted) of \(meter.code) is also that of \(other)")
        }
    }
}

import ReadoutCore
import Storage

/// Keeping the register of meters. Each change sorts the records that it bears on again.
public struct MeterOperations: Area {
    let store: Store

    /// Refuses an id that a meter has or had.
    public func add(_ code: String, _ details: MeterChange) throws -> Meter {
        try change { ledger in
            let catalog = try ledger.catalog()
            if let known = catalog.register.find(code) {
                throw Refusal(cause: "meter-exists", ["meter": known.code])
            }
            _ = try ledger.save([details.newMeter(code: code, in: catalog)])
            return try ledger.catalog().register.meter(code)
        }
    }

    /// Changes only what `details` names.
    public func edit(_ code: String, _ details: MeterChange) throws -> Meter {
        try change { ledger in
            let catalog = try ledger.catalog()
            let old = try catalog.register.meter(code)
            let meter = try details.applied(to: old, in: catalog)
            try ledger.checkClosedPast(from: old, to: meter, by: details)
            if let other = catalog.register.find(meter.code), other.id != meter.id {
                throw Refusal(cause: "id-is-taken", ["id": meter.code, "meter": other.code])
            }
            _ = try ledger.save([meter])
            return meter
        }
    }

    /// Gives the meter all records of its template that nothing assigns, and returns how many.
    public func adoptRecords(for code: String, by author: Author) throws -> Int {
        try change { ledger in
            let meter = try ledger.catalog().register.meter(code)
            let strays = try ledger.transaction.strays(typeID: meter.currentDevice.typeID)
            // Entered rather than corrected: nobody has looked at the values.
            for id in strays {
                try ledger.append(
                    [Decision(.enter, .meter, new: meter.code, target: .meter(meter.id), by: author)], to: id)
            }
            return strays.count
        }
    }

    /// Its newest trusted record that is no estimate, and how many of its records are flagged.
    public func standing(of series: Series) throws -> (latest: Record?, flagged: Int) {
        try database.read { transaction in
            var trusted = RecordQuery(series: series, statuses: [.accepted, .reviewed])
            trusted.omitsEstimates = true
            let latest = try transaction.newest(1, of: trusted)
            return (latest.first, try transaction.count(RecordQuery(series: series, statuses: [.flagged])))
        }
    }

    /// How many flagged records of the template belong to no known meter.
    public func strayCount(typeID: DeviceTypeID) throws -> Int {
        try database.read { try $0.strays(typeID: typeID).count }
    }
}

extension Transaction {
    /// The flagged records of the template that belong to no known meter. For meters with no template, these are
    /// the photos that matched none.
    fileprivate func strays(typeID: DeviceTypeID) throws -> [RecordID] {
        guard try catalog().plainCounter.id != typeID else {
            var query = RecordQuery(statuses: [.flagged])
            query.isUnassigned = true
            return try digests(query).filter { $0.flags.contains(.noTemplate) && !$0.flags.contains(.meterConflict) }
                .map(\.id)
        }
        var query = RecordQuery(statuses: [.flagged], typeID: typeID)
        query.meterFlag = .unknownMeter
        return try find(query).map(\.id)
    }
}

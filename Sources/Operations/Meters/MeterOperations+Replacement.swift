import ReadoutCore
import Storage

/// What a person says about a device that takes another's place.
public struct Replacement: Sendable {
    /// Nil means now.
    public var time: String?
    /// The new device's template, serial and multiplier. The first and the last default to the old one's.
    public var device = MeterChange()
    public var closing: [(field: String, text: String)] = []
    public var opening: [(field: String, text: String)] = []

    public init() {}
}

extension MeterOperations {
    /// Puts a new device in a meter's place. Returns the closing and the opening record.
    public func replace(_ code: String, _ replacement: Replacement, by author: Author) throws -> [Record] {
        try change { try $0.replace(code, replacement, by: author) }
    }

    /// Takes back the last replacement, and rejects its closing and opening readings.
    public func undoReplacement(of code: String, by author: Author) throws {
        try change { ledger in
            var meter = try ledger.catalog().register.meter(code)
            guard let installedAt = meter.currentDevice.installedAt else {
                throw Refusal(cause: "never-replaced", ["meter": meter.code])
            }
            for record in try ledger.transaction.records(
                RecordQuery(meterID: meter.id, period: installedAt..<installedAt + 1))
            where [.closing, .opening].contains(record.facts.origin) && record.status != .rejected {
                try ledger.append([Decision(.reject, statusOf: record, by: author)], to: record.id)
            }
            meter.devices.removeLast()
            _ = try ledger.save([meter])
        }
    }
}

extension Ledger {
    func replace(_ code: String, _ replacement: Replacement, by author: Author) throws -> [Record] {
        let catalog = try catalog()
        let zone = catalog.zone
        var time = CaptureTime(timestamp: zone.timestamp(author.instant), source: .person)
        if let text = replacement.time {
            time.timestamp = try CaptureTime(typed: text, zone: zone, now: author.instant).timestamp
        }
        var meter = try catalog.register.meter(code)
        let old = meter.currentDevice
        if let retiredOn = meter.retiredOn {
            throw Refusal(cause: "meter-is-retired", ["meter": meter.code, "date": retiredOn])
        }
        if let installedAt = old.installedAt, installedAt >= time.instant {
            throw Refusal(
                cause: "replacement-out-of-order", ["meter": meter.code, "last": zone.timestamp(installedAt).local])
        }
        var new = Device(typeID: old.typeID, multiplier: old.multiplier, installedAt: time.instant)
        try replacement.device.apply(to: &new, in: catalog)
        if new.typeID == .unsaved { new.typeID = try transaction.savedPlainCounter().id }
        let oldType = catalog.deviceType(of: old, in: meter)
        let newType = try self.catalog().deviceType(of: new, in: meter)
        try Self.checkContinuity(from: oldType, to: newType)
        meter.devices.append(new)
        _ = try save([meter])
        let ends = [
            (RecordFacts.Origin.closing, oldType, replacement.closing), (.opening, newType, replacement.opening),
        ]
        let ids = try ends.filter { !$0.1.counters.isEmpty }.map { origin, type, values in
            var reading = TypedReading(meter: meter, type: type, at: time)
            try Refusal.at(Phrase("place.reading", ["origin": origin.rawValue])) { try reading.set(values) }
            if let missing = type.counters.first(where: { reading.values[$0.id] == nil }) {
                throw Refusal(cause: "needs-replacement-reading", ["end": origin.rawValue, "field": missing.name])
            }
            return try add(reading.facts(origin: origin, by: author))
        }
        return try ids.map(settledRecord)
    }

    private static func checkContinuity(from old: DeviceType, to new: DeviceType) throws {
        for counter in old.counters {
            guard let successor = new.counter(continuing: counter, of: old) else {
                throw Refusal(cause: "no-counter-to-continue", ["template": new.name, "field": counter.name])
            }
            if let before = counter.field.unit, let after = successor.field.unit,
                UnitSymbol.standard(before) != UnitSymbol.standard(after)
            {
                throw Refusal(
                    cause: "device-unit-differs",
                    [
                        "old": old.template.map { Phrase(verbatim: $0.name) } ?? Phrase("device.old"), "unit": before,
                        "new": new.template.map { Phrase(verbatim: $0.name) } ?? Phrase("device.new"), "other": after,
                    ])
            }
        }
    }
}

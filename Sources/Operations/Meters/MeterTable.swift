import ReadoutCore
import Storage

/// Meters in the columns that `meter import` reads, followed by the user's own.
public struct MeterTable: Sendable {
    private let catalog: Catalog
    private let extraColumns: [(key: String, name: String)]
    /// By meter id and then by key, since an export needs them for each of its rows.
    private let extraValues: [MeterID: [String: String]]

    public init(_ catalog: Catalog) {
        self.catalog = catalog
        let names = catalog.register.meters.flatMap(\.extras).map(\.name).distinct
        let keys = Dictionary(uniqueKeysWithValues: names.map { ($0, Sheet.key(for: $0)) })
        var seen: Set<String> = []
        extraColumns = names.map { (keys[$0] ?? $0, $0) }.filter { seen.insert($0.key).inserted }
        extraValues = Dictionary(
            uniqueKeysWithValues: catalog.register.meters.map { meter in
                (meter.id, Dictionary(meter.extras.map { (keys[$0.name] ?? $0.name, $0.value) }) { first, _ in first })
            })
    }

    /// One row for each account that a meter has been billed to.
    public func csv(of meters: [Meter], dialect: CSVDialect) -> String {
        // These come last and only if they are used, so that they move no column of an existing sheet.
        let rare = [.tolerance, .reversible] + MeterChange.Key.format
        let details = MeterChange.Key.allCases.filter { !rare.contains($0) }
        let used = rare.filter { key in
            meters.contains { $0.text(of: key) != nil } && !extraColumns.contains { $0.key == key.rawValue }
        }
        let others = extraColumns + used.map { ($0.rawValue, $0.rawValue) }
        let lines = meters.flatMap { meter in
            let otherCells = others.map { column in
                let key = rare.first { $0.rawValue == column.key && meter.text(of: $0) != nil }
                return key.map { cell($0, of: meter, tenancy: nil) } ?? extra(column.key, of: meter)
            }
            return (meter.tenancies.isEmpty ? [nil] : meter.tenancies.map(Optional.some)).map { tenancy in
                dialect.line([.text(meter.code)] + details.map { cell($0, of: meter, tenancy: tenancy) } + otherCells)
            }
        }
        return dialect.header(["id"] + details.map(\.rawValue) + others.map(\.name)) + lines.joined()
    }

    /// Its `account` is that of `today`.
    public func json(of meter: Meter, today: CivilDate, zone: Zone) -> JSON {
        let device = meter.currentDevice
        let devices = meter.devices.map { device -> JSON in
            [
                "template": catalog.template(id: device.templateID)?.shownName, "serial": device.serial,
                "multiplier": device.multiplier, "installed_at": device.installedAt.map(zone.timestamp),
                "format": catalog.lacksTemplate(device) ? device.format.json : nil,
            ]
        }
        return [
            "id": meter.code, "template": catalog.template(id: device.templateID)?.shownName, "serial": device.serial,
            "medium": meter.medium?.rawValue, "location": meter.location, "multiplier": device.multiplier,
            "schedule": meter.schedule?.description, "account": meter.account(on: today),
            "max_per_day": meter.maxPerDay, "tolerance": meter.tolerance, "reversible": meter.isReversible,
            "retired_on": meter.retiredOn,
            "accounts": meter.tenancies.map { ["account": $0.account, "from": $0.since] as JSON },
            "devices": devices, "extras": JSON.object(meter.extras.map { ($0.name, $0.value.json) }),
        ]
    }

    /// The columns that an export can have after its own. The prefix keeps them apart from the fields.
    var exportHeadings: [String] {
        (["serial", "medium", "location", "multiplier", "account"] + extraColumns.map(\.name)).map { "meter_" + $0 }
    }

    func exportCells(for record: RecordDigest, of meter: Meter?) -> [CSVDialect.Cell] {
        let device = meter?.device(at: record.origin.deviceInstant(record.takenAt.instant))
        return [
            .text(device?.serial), .text(meter?.medium?.rawValue), .text(meter?.location), .number(device?.multiplier),
            .text(meter?.account(on: record.localTime(in: catalog.zone).date)),
        ] + extraColumns.map { extra($0.key, of: meter) }
    }

    private func extra(_ key: String, of meter: Meter?) -> CSVDialect.Cell {
        let value = meter.flatMap { extraValues[$0.id]?[key] }
        // A floor of -1 is no formula.
        if let value, let number = Int(value), number < 0 { return .number(ExactDecimal(number)) }
        return .text(value)
    }

    private func cell(_ key: MeterChange.Key, of meter: Meter, tenancy: Tenancy?) -> CSVDialect.Cell {
        switch key {
        case .template: .text(catalog.template(id: meter.currentDevice.templateID)?.shownName)
        case .serial: .text(meter.currentDevice.serial)
        case .medium: .text(meter.medium?.rawValue)
        case .location: .text(meter.location)
        case .multiplier: .number(meter.currentDevice.multiplier)
        case .schedule: .text(meter.schedule?.description)
        case .account: .text(tenancy?.account)
        case .accountFrom: .text(tenancy?.since?.description)
        case .maxPerDay: .number(meter.maxPerDay)
        case .tolerance: .number(meter.tolerance)
        case .retiredOn: .text(meter.retiredOn?.description)
        case .digits, .decimals, .unit, .reversible: .text(meter.text(of: key))
        }
    }
}

extension Meter {
    /// What a person has stated of the details that few meters have.
    fileprivate func text(of key: MeterChange.Key) -> String? {
        switch key {
        case .tolerance: tolerance?.description
        case .reversible: isReversible ? "yes" : nil
        case .digits: currentDevice.statedFormat.digits?.description
        case .decimals: currentDevice.statedFormat.decimals?.description
        case .unit: currentDevice.statedFormat.unit
        default: nil
        }
    }
}

extension CounterFormat {
    fileprivate var json: JSON {
        ["kind": kind?.rawValue, "digits": digits, "decimals": decimals, "unit": unit, "confirmed": isConfirmed]
    }
}

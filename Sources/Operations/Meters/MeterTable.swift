import ReadoutCore
import Storage

/// Meters in the columns that `meter import` reads, followed by the user's own.
public struct MeterTable: Sendable {
    private let catalog: Catalog
    private let extraNames: [String]

    public init(_ catalog: Catalog) {
        self.catalog = catalog
        var seen: Set<String> = []
        extraNames = catalog.register.meters.flatMap(\.extras).map(\.name).filter {
            seen.insert(Sheet.key(for: $0)).inserted
        }
    }

    /// One row for each account that a meter has been billed to.
    public func csv(of meters: [Meter], dialect: CSVDialect) -> String {
        let header = dialect.header(["id"] + MeterChange.Key.allCases.map(\.rawValue) + extraNames)
        return header
            + meters.flatMap { meter in
                (meter.tenancies.isEmpty ? [nil] : meter.tenancies.map(Optional.some)).map { tenancy in
                    dialect.line(
                        [.text(meter.code)] + MeterChange.Key.allCases.map { cell($0, of: meter, tenancy: tenancy) }
                            + extras(of: meter))
                }
            }.joined()
    }

    public func json(of meter: Meter, today: CivilDate, zone: Zone) -> JSON {
        let device = meter.currentDevice
        let devices = meter.devices.map { device -> JSON in
            [
                "template": catalog.template(id: device.templateID)?.name, "serial": device.serial,
                "multiplier": device.multiplier, "installed_at": device.installedAt.map(zone.timestamp),
            ]
        }
        return [
            "id": meter.code, "template": catalog.template(id: device.templateID)?.name, "serial": device.serial,
            "medium": meter.medium?.rawValue, "location": meter.location, "multiplier": device.multiplier,
            "schedule": meter.schedule?.description, "account": meter.account(on: today),
            "max_per_day": meter.maxPerDay,
            "retired_on": meter.retiredOn,
            "accounts": meter.tenancies.map { ["account": $0.account, "from": $0.since] as JSON },
            "devices": devices, "extras": JSON.object(meter.extras.map { ($0.name, $0.value.json) }),
        ]
    }

    /// The columns that an export can have after its own. The prefix keeps them apart from the fields.
    var exportHeadings: [String] {
        (["serial", "medium", "location", "multiplier", "account"] + extraNames).map { "meter_" + $0 }
    }

    func exportCells(for record: RecordDigest, of meter: Meter?) -> [CSVDialect.Cell] {
        let device = meter?.device(at: record.origin.deviceInstant(record.takenAt.instant))
        return [
            .text(device?.serial), .text(meter?.medium?.rawValue), .text(meter?.location), .number(device?.multiplier),
            .text(meter?.account(on: record.takenAt.date)),
        ] + extras(of: meter)
    }

    private func extras(of meter: Meter?) -> [CSVDialect.Cell] {
        extraNames.map { name in
            let value = meter?.extras.first { Sheet.key(for: $0.name) == Sheet.key(for: name) }?.value
            // A floor of -1 is no formula.
            if let value, let number = Int(value), number < 0 { return .number(ExactDecimal(number)) }
            return .text(value)
        }
    }

    private func cell(_ key: MeterChange.Key, of meter: Meter, tenancy: Tenancy?) -> CSVDialect.Cell {
        switch key {
        case .template: .text(catalog.template(id: meter.currentDevice.templateID)?.name)
        case .serial: .text(meter.currentDevice.serial)
        case .medium: .text(meter.medium?.rawValue)
        case .location: .text(meter.location)
        case .multiplier: .number(meter.currentDevice.multiplier)
        case .schedule: .text(meter.schedule?.description)
        case .account: .text(tenancy?.account)
        case .accountFrom: .text(tenancy?.since?.description)
        case .maxPerDay: .number(meter.maxPerDay)
        case .retiredOn: .text(meter.retiredOn?.description)
        }
    }
}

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

    /// One row for each account that a meter has been billed to, and for each tariff and multiplier that it has had.
    public func csv(of meters: [Meter], dialect: CSVDialect) -> String {
        // These come last and only if they are used, so that they move no column of an existing sheet.
        let terms: [MeterChange.Key] = [
            .tariff, .tariffFrom, .parent, .share, .building, .flat, .resetsOn, .calibratedUntil, .multiplierFrom,
            .multiplierUnit,
        ]
        let rare = [.tolerance, .reversible] + MeterChange.Key.format + terms
        let details = MeterChange.Key.allCases.filter { !rare.contains($0) }
        let used = rare.filter { key in
            let isUsed = meters.contains { meter in
                (0..<Self.rowCount(of: meter)).contains { !cell(key, of: meter, row: $0).isEmpty }
            }
            return isUsed && !extraColumns.contains { $0.key == key.sheetKey }
        }
        let others = extraColumns + used.map { ($0.sheetKey, $0.rawValue) }
        let otherKeys = others.map { column in rare.first { $0.sheetKey == column.key } }
        let lines = meters.flatMap { meter in
            (0..<Self.rowCount(of: meter)).map { row in
                let otherCells = zip(others, otherKeys).map { column, key in
                    guard let stated = key.map({ cell($0, of: meter, row: row) }), !stated.isEmpty else {
                        return extra(column.key, of: meter)
                    }
                    return stated
                }
                return dialect.line([.text(meter.code)] + details.map { cell($0, of: meter, row: row) } + otherCells)
            }
        }
        return dialect.header(["id"] + details.map(\.rawValue) + others.map(\.name)) + lines.joined()
    }

    private static func rowCount(of meter: Meter) -> Int {
        max(meter.tenancies.count, meter.terms.tariffs.count, 1 + (meter.terms.multiplierChanges ?? []).count)
    }

    /// What a person would call the meter's details, for showing a change. Only those that it has.
    func details(of meter: Meter) -> [(name: String, text: String)] {
        let known = MeterChange.Key.allCases.compactMap { key in cell(key, of: meter).text.map { (key.rawValue, $0) } }
        return known.filter { $0 != (MeterChange.Key.multiplier.rawValue, "1") }
            + meter.extras.map { ($0.name, $0.value) }
    }

    /// Its `account` is that of `today`.
    public func json(of meter: Meter, today: CivilDate, zone: Zone) -> JSON {
        let device = meter.currentDevice
        let devices = meter.devices.map { device -> JSON in
            [
                "template": catalog.template(id: device.typeID)?.name, "serial": device.serial,
                "multiplier": device.multiplier, "installed_at": device.installedAt.map(zone.timestamp),
                "format": catalog.lacksTemplate(device) ? device.format.json : nil,
            ]
        }
        let multipliers = (meter.terms.multiplierChanges ?? []).map { change -> JSON in
            ["multiplier": change.factor, "unit": change.unit, "from": change.since]
        }
        return [
            "id": meter.code, "template": catalog.template(id: device.typeID)?.name, "serial": device.serial,
            "medium": meter.medium?.rawValue, "location": meter.location, "multiplier": device.multiplier,
            "schedule": meter.schedule?.description, "account": meter.account(on: today),
            "max_per_day": meter.maxPerDay, "tolerance": meter.tolerance, "reversible": meter.isReversible,
            "retired_on": meter.retiredOn,
            "accounts": meter.tenancies.map { ["account": $0.account, "from": $0.since] as JSON },
            "devices": devices, "extras": JSON.object(meter.extras.map { ($0.name, $0.value.json) }),
            "tariff": meter.terms.tariffs(in: today..<today.adding(days: 1)).first?.name,
            "tariffs": meter.terms.tariffs.map { ["tariff": $0.name, "from": $0.since] as JSON },
            "parent": catalog.register.parent(of: meter)?.code, "share": meter.terms.sharing?.rawValue,
            "building": meter.terms.building, "flat": meter.terms.flat,
            "resets_on": meter.terms.yearlyReset?.description, "calibrated_until": device.calibratedUntil,
            "multiplier_unit": meter.terms.multiplierUnit, "multiplier_changes": multipliers,
        ]
    }

    /// The columns that an export can have after its own. The prefix keeps them apart from the fields.
    var exportHeadings: [String] {
        (["serial", "medium", "location", "multiplier", "account"] + extraColumns.map(\.name)).map { "meter_" + $0 }
    }

    func exportCells(for record: RecordDigest, of meter: Meter?) -> [TableCell] {
        let device = meter?.device(at: record.origin.deviceInstant(record.takenAt.instant))
        let multiplier = device.flatMap { meter?.multipliers(of: $0, zone: catalog.zone).at(record.takenAt.instant) }
        return [
            .text(device?.serial), .text(meter?.medium?.rawValue), .text(meter?.location), .number(multiplier?.factor),
            .text(meter?.account(on: record.localTime(in: catalog.zone).date)),
        ] + extraColumns.map { extra($0.key, of: meter) }
    }

    private func extra(_ key: String, of meter: Meter?) -> TableCell {
        let value = meter.flatMap { extraValues[$0.id]?[key] }
        // A floor of -1 is no formula.
        if let value, let number = Int(value), number < 0 { return .number(ExactDecimal(number)) }
        return .text(value)
    }

    /// `row` picks among its accounts, tariffs and multipliers. Beyond their number, it gives the last.
    private func cell(_ key: MeterChange.Key, of meter: Meter, row: Int = .max) -> TableCell {
        let tenancy = meter.tenancies.dropFirst(row).first ?? meter.tenancies.last
        let tariff = meter.terms.tariffs.dropFirst(row).first ?? meter.terms.tariffs.last
        let device = meter.currentDevice
        // The first row has the device's own multiplier.
        let change = meter.terms.multiplierChanges?.prefix(row).last
        return switch key {
        case .template: .text(catalog.template(id: device.typeID)?.name)
        case .serial: .text(device.serial)
        case .medium: .text(meter.medium?.rawValue)
        case .location: .text(meter.location)
        case .multiplier: .number(change?.factor ?? device.multiplier)
        case .multiplierFrom: .date(change?.since)
        case .multiplierUnit: .text(change == nil ? meter.terms.multiplierUnit : change?.unit)
        case .schedule: .text(meter.schedule?.description)
        case .account: .text(tenancy?.account)
        case .accountFrom: .date(tenancy?.since)
        case .maxPerDay: .number(meter.maxPerDay)
        case .tolerance: .number(meter.tolerance)
        case .retiredOn: .date(meter.retiredOn)
        case .reversible: .text(meter.isReversible ? "yes" : nil)
        case .digits: .text(device.statedFormat.digits?.description)
        case .decimals: .text(device.statedFormat.decimals?.description)
        case .unit: .text(device.statedFormat.unit)
        case .tariff: .text(tariff?.name)
        case .tariffFrom: .date(tariff?.since)
        case .parent: .text(catalog.register.parent(of: meter)?.code)
        case .share: .text(meter.terms.sharing?.rawValue)
        case .building: .text(meter.terms.building)
        case .flat: .text(meter.terms.flat)
        case .resetsOn: .text(meter.terms.yearlyReset?.description)
        case .calibratedUntil: .date(device.calibratedUntil)
        }
    }
}

extension CounterFormat {
    fileprivate var json: JSON {
        ["kind": kind?.rawValue, "digits": digits, "decimals": decimals, "unit": unit, "confirmed": isConfirmed]
    }
}

import Operations
import ReadoutCore

extension Command {
    static let meterShow = Command(
        name: "meter show", operands: "ID", summary: "Show a meter's devices, accounts and last records",
        options: [.json],
        examples: ["meter show flat-12"]
    ) { invocation in
        let home = try invocation.home()
        let catalog = try home.catalog()
        let meter = try catalog.register.meter(invocation.operands[0])
        let records = try home.records.last(5, of: RecordQuery(meterID: meter.id))
        guard !invocation.has(.json) else {
            return try Output.json([
                MeterTable(catalog).json(of: meter, today: home.today, zone: home.zone).merging(["records": records])
            ])
        }
        let devices = meter.devices.map { device in
            let parts = [
                catalog.template(id: device.typeID)?.name ?? device.formatSummary(medium: meter.medium),
                device.serial.map { "serial \($0)" },
                device.multiplier == .one ? nil : "multiplier \(device.multiplier)",
                device.installedAt.map { "since \(home.zone.timestamp($0).local)" },
            ]
            return ("Device", parts.compactMap { $0 }.joined(separator: ", "))
        }
        let accounts = meter.tenancies.map {
            ("Account", ($0.account ?? "none") + ($0.since.map { " from \($0)" } ?? ""))
        }
        let tariffs = meter.terms.tariffs.map { ("Tariff", $0.name + ($0.since.map { " from \($0)" } ?? "")) }
        var multipliers: [(String, String)] = meter.terms.multiplierUnit.map { [("Multiplier", "gives \($0)")] } ?? []
        for change in meter.terms.multiplierChanges ?? [] {
            let unit = change.unit.map { ", gives \($0)" } ?? ""
            multipliers.append(("Multiplier", "\(change.factor) from \(change.since)\(unit)"))
        }
        let extras = meter.extras.filter {
            Sheet.key(for: $0.name) != "tariff" || $0.value != meter.terms.tariffs.last?.name
        }
        let own: [(String, String?)] = [
            ("Meter", meter.code), ("Medium", meter.medium?.rawValue), ("Location", meter.location),
            ("Building", meter.terms.building), ("Flat", meter.terms.flat),
            ("Schedule", meter.schedule?.description),
            ("Most in a day", meter.maxPerDay?.description), ("Tolerance", meter.tolerance?.description),
            ("Reversible", meter.isReversible ? "yes" : nil), ("Retired", meter.retiredOn?.description),
            ("Main meter", catalog.register.parent(of: meter)?.code), ("Share", meter.terms.sharing?.rawValue),
        ]
        let listed: [[(String, String)]] = [
            devices, multipliers, accounts, tariffs, extras.map { ($0.name, $0.value) },
        ]
        try Output.facts(
            own.map { ($0, $1.map { Table.Cell($0) }) } + listed.joined().map { ($0, Table.Cell($1)) })
        if !records.isEmpty { try Output.line("") }
        try RecordView.printList(records)
    }
}

extension Device {
    /// What is known of a device that has no template.
    fileprivate func formatSummary(medium: Medium?) -> String {
        let assumedUnit = format.unit == nil ? medium?.usualUnit.map { "\($0) assumed" } : nil
        return ["no template", format.summary ?? "format not known yet", assumedUnit].compactMap { $0 }
            .joined(separator: ", ")
    }
}

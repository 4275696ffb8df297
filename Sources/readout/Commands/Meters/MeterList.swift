import Operations
import Platform
import ReadoutCore

extension Command {
    static let meterList = Command(
        name: "meter list", summary: "List the meters",
        details: "The CSV has your own columns too, and `readout meter import` reads it back.",
        options: [.onlyTemplate, .csv, .dialect, .json],
        examples: ["meter list", "meter list --dialect spreadsheet > meters.csv"]
    ) { invocation in
        let home = try invocation.home()
        let catalog = try home.catalog()
        let typeID = try invocation.recordFilter(in: home).typeID
        let meters = catalog.register.meters.filter { typeID == nil || $0.currentDevice.typeID == typeID }
        let table = MeterTable(catalog)
        if let dialect = try invocation.csvDialect(in: home) {
            return try Output.write(table.csv(of: meters, dialect: dialect))
        }
        guard !invocation.has(.json) else {
            return try Output.json(meters.map { table.json(of: $0, today: home.today, zone: home.zone) })
        }
        if meters.isEmpty { Log.info("No meters yet; `readout meter add` or `readout meter import` registers them.") }
        let rows = meters.map { meter in
            let device = meter.currentDevice
            let multiplier = meter.multiplier(at: ThisProcess.now, zone: home.zone).factor
            return [
                meter.code, catalog.template(id: device.typeID)?.name, device.serial, meter.medium?.rawValue,
                meter.location,
                multiplier == .one ? nil : "\(multiplier)", meter.schedule?.description,
                meter.account(on: home.today),
                meter.retiredOn?.description,
            ].map { Table.Cell($0, meter.retiredOn == nil ? nil : .dim) }
        }
        try Table.print(
            ["ID", "TEMPLATE", "SERIAL", "MEDIUM", "LOCATION", "MULTIPLIER", "SCHEDULE", "ACCOUNT", "RETIRED"],
            numeric: ["MULTIPLIER"], rows: rows)
    }
}

import Platform
import ReadoutCore
import Storage

extension Home {
    /// All or nothing. Known meters are updated, and an empty cell changes nothing.
    public func importMeters(from path: FilePath, options: ImportOptions) throws -> ImportSummary {
        let bytes = try path.read(limit: Sheet.maximumBytes)
        return try Refusal.at("\(path)") {
            let aliases = ["meterid": "id", "serialnumber": "serial", "serialno": "serial"]
            let sheet = try Sheet(bytes, required: ["id", "template"], aliases: aliases)
            return try change { ledger in
                let catalog = try ledger.catalog()
                let meters = try Self.meters(in: sheet, options: options, catalog: catalog)
                let changed = meters.filter { $0 != catalog.register.meter(id: $0.id) }
                _ = try ledger.save(changed)
                try ledger.settle()
                let added = changed.count { $0.id == 0 }
                var strays = RecordQuery(statuses: [.flagged])
                strays.meterFlag = .unknownMeter
                return ImportSummary(
                    added: added, changed: changed.count - added, unchanged: meters.count - changed.count,
                    flagged: try ledger.transaction.count(strays))
            }
        }
    }

    private static func meters(in sheet: Sheet, options: ImportOptions, catalog: Catalog) throws -> [Meter] {
        var common = MeterChange()
        common.mayBeOutdated = true
        common.likelyMark = sheet.likelyMark
        common.options = ImportOptions(
            dateOrder: options.dateOrder
                ?? WrittenTime.order(provenBy: sheet.values(in: ["accountfrom", "retiredon"])),
            decimalMark: options.decimalMark
                ?? WrittenNumber.mark(provenBy: sheet.values(in: ["multiplier", "maxperday"])))
        let keys = Dictionary(uniqueKeysWithValues: MeterChange.Key.allCases.map { (Sheet.key(for: $0.rawValue), $0) })
        var meters: [Meter] = []
        var firstRows: [String: (place: Int, row: Sheet.Row)] = [:]
        var serials = SerialIndex()
        for row in sheet.rows {
            try Refusal.at("row \(row.number)") {
                guard let code = row["id"] else { throw Refusal("it has no id") }
                var details = common
                for (key, heading) in sheet.columns where key != "id" {
                    guard let text = row[key] else { continue }
                    if let known = keys[key] {
                        details.texts[known] = text
                    } else {
                        details.extras.append(.init(name: heading, value: text))
                    }
                }
                let known = catalog.register.find(code)
                let identity = (known?.code ?? code).lowercased()
                if let (place, first) = firstRows[identity] {
                    // A further row may only tell of another tenant.
                    let differing = row.cells.filter { $0.key != "id" && first[$0.key] != $0.value }.keys
                    guard
                        differing.isEmpty
                            || (row["accountfrom"] != first["accountfrom"]
                                && differing.allSatisfy { $0.hasPrefix("account") || keys[$0] == nil })
                    else { throw Refusal("the id \(code.quoted) is also in row \(first.number)") }
                    if row["accountfrom"] == nil, !differing.isEmpty { details.texts[.accountFrom] = "start" }
                    meters[place] = try details.applied(to: meters[place], in: catalog)
                } else {
                    let meter =
                        try known.map { try details.applied(to: $0, in: catalog) }
                        ?? details.newMeter(code: code, in: catalog)
                    try serials.add(meter)
                    firstRows[identity] = (meters.count, row)
                    meters.append(meter)
                }
            }
        }
        return meters
    }
}

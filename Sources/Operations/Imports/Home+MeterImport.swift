import Platform
import ReadoutCore
import Storage

extension Home {
    /// All or nothing. Known meters are updated, and an empty cell changes nothing.
    public func importMeters(from path: FilePath, options: ImportOptions) throws -> ImportSummary {
        let bytes = try path.read(limit: Sheet.maximumBytes)
        return try Refusal.at("\(path)") {
            try change { ledger in
                let catalog = try ledger.catalog()
                let sheet = try MeterSheet(bytes, options: options, catalog: catalog)
                let changed = sheet.meters.filter { $0 != catalog.register.meter(id: $0.id) }
                var problems = sheet.problems
                try problems.collect { try ledger.save(changed) }
                try problems.refuseIfAny()
                try ledger.settle()
                let added = changed.count { $0.id == 0 }
                var strays = RecordQuery(statuses: [.flagged])
                strays.meterFlag = .unknownMeter
                return ImportSummary(
                    added: added, changed: changed.count - added, unchanged: sheet.meters.count - changed.count,
                    flagged: try ledger.transaction.count(strays), warnings: sheet.warnings)
            }
        }
    }
}

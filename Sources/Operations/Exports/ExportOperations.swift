import Documents
import FoundationEssentials
import Platform
import ReadoutCore
import Storage

/// Writing each template's trusted records as CSV, or all of them as a workbook.
public struct ExportOperations: Area {
    let store: Store

    static let lastExportKey = "last-export"

    /// What a template's regular export was last written from.
    private struct Edition: Codable, Equatable {
        let name: String
        let source: String
    }

    /// Writes one CSV file for each template, each in one step.
    public func export(_ request: ExportRequest) throws -> ExportSummary {
        let regular = settings.folders.exports
        let folder = request.folder ?? (request.isPartial ? regular / "filtered" : regular)
        let isRegular = !request.isPartial && folder.resolved == regular.resolved
        try folder.createFolder()
        // An older export that finished later would otherwise replace a newer one.
        let files = try OpenFile(root).exclusively {
            let (catalog, revisions) = try database.read { (try $0.catalog(), try $0.revisions()) }
            return try deviceTypes(for: request, in: catalog).compactMap { type -> ExportedFile? in
                let path = folder / "\(type.name).csv"
                let key = "export-\(type.id)"
                let edition = Edition(
                    name: type.name,
                    source: "\(revisions[type.id] ?? "") \(request.dialect) \(request.hasMeterColumns) \(zone)")
                let last = try database.read { try $0.state(key, as: Edition.self) }
                if request.skipsUnchanged, isRegular, last == edition, path.exists { return nil }
                var rows = 0
                try PendingFile.write(path) { file in
                    rows = try writeCSV(of: type, request) { try file.write(Data($0.utf8)) }
                }
                if isRegular {
                    // A file under the template's former name would go stale unnoticed.
                    if let last, !catalog.deviceTypes.contains(where: { $0.name == last.name }) {
                        try (folder / "\(last.name).csv").remove()
                    }
                    try database.write {
                        try $0.setState(key, to: edition)
                        try $0.setState(Self.lastExportKey, to: ThisProcess.now)
                    }
                }
                return ExportedFile(template: type.name, path: path, rows: rows)
            }
        }
        var summary = ExportSummary(files: files, flagged: try flaggedCount(request))
        if isRegular, request.filter.typeID == nil, let cycle = settings.export.shifts {
            summary.shiftReports = try OpenFile(root).exclusively {
                try ShiftOperations(store: store)
                    .export(by: cycle, skippingUnchanged: request.skipsUnchanged, now: ThisProcess.now)
            }
        }
        return summary
    }

    /// How many records the export leaves out.
    public func flaggedCount(_ request: ExportRequest) throws -> Int {
        var query = request.filter
        query.statuses = [.flagged]
        return try database.read { try $0.count(query) }
    }

    /// Those that the request gives a file.
    public func deviceTypes(for request: ExportRequest, in catalog: Catalog) throws -> [DeviceType] {
        let devices = catalog.register.meter(id: request.filter.meterID)?.devices
        return try catalog.deviceTypes.filter { type in
            guard request.filter.typeID ?? type.id == type.id,
                devices?.contains(where: { $0.typeID == type.id }) ?? true
            else { return false }
            return try type.template?.isRemoved != true
                || database.read { try !$0.find(RecordQuery(typeID: type.id), limit: 1).isEmpty }
        }
    }

    /// Hands over the text a page at a time, and returns the number of rows.
    @discardableResult
    public func writeCSV(of type: DeviceType, _ request: ExportRequest, to write: (String) throws -> Void)
        throws -> Int
    {
        var rows = 0
        let lines = try csvLines(of: type, request)
        try write(lines.header)
        while let page = try lines.rows.next() {
            rows += page.count
            try write(page.joined())
        }
        return rows
    }

    /// One line for each trusted record.
    public func csvLines(of type: DeviceType, _ request: ExportRequest) throws -> (
        header: String, rows: Batches<String>
    ) {
        let (headings, rows) = try table(of: type, request)
        return (request.dialect.header(headings), Batches { try rows.next()?.map(request.dialect.line) })
    }

    /// Writes one .xlsx file, with a sheet for each template and times in the configured zone.
    public func writeWorkbook(_ request: ExportRequest, to path: FilePath) throws -> ExportSummary {
        var (request, files) = (request, [ExportedFile]())
        request.dialect = .spreadsheet
        try WorkbookWriter.write(path) { workbook in
            for type in try deviceTypes(for: request, in: catalog()) {
                let (headings, rows) = try table(of: type, request)
                var (sheet, count) = (
                    try workbook.addTable(named: type.template?.name ?? "meters", headings: headings), 0
                )
                while let page = try rows.next() {
                    for cells in page { try workbook.add(cells, to: &sheet) }
                    count += page.count
                }
                files.append(ExportedFile(template: type.name, path: path, rows: count))
            }
        }
        return ExportSummary(files: files, flagged: try flaggedCount(request))
    }

    private func table(of type: DeviceType, _ request: ExportRequest) throws
        -> (headings: [String], rows: Batches<[TableCell]>)
    {
        let hasEstimates = try database.read { try $0.hasEstimates(typeID: type.id) }
        let table = ExportTable(type, request: request, catalog: try catalog(), hasEstimates: hasEstimates)
        var query = request.filter
        (query.statuses, query.typeID) = ([.accepted, .reviewed], type.id)
        let nextPage = database.pagesOfDigests(of: query)
        let rows = Batches<[TableCell]> {
            guard let page = try nextPage() else { return nil }
            let register = try catalog().register
            return page.map { table.cells(for: $0, meter: register.meter(id: $0.meterID)) }
        }
        return (table.headings, rows)
    }
}

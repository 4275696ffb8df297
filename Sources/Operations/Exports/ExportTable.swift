import ReadoutCore
import Storage

/// The columns of one template's export.
struct ExportTable {
    /// One field on one scale, so that no column mixes two units.
    private struct ValueColumn {
        let heading: String
        let field: StoredField
        let scale: Int

        func cell(for record: RecordDigest) -> CSVDialect.Cell {
            let value = record.value(fieldID: field.id, scale: scale)
            guard field.field.isNumeric, let number = value.flatMap({ ExactDecimal($0) }) else { return .text(value) }
            return .number(number)
        }
    }

    private let dialect: CSVDialect
    private let zone: Zone
    private let meters: MeterTable?
    private let current: [ValueColumn]
    /// They come last, so that an edit of the template moves no other column.
    private let former: [ValueColumn]

    init(_ template: StoredTemplate, request: ExportRequest, catalog: Catalog) {
        (dialect, zone) = (request.dialect, catalog.zone)
        meters = request.hasMeterColumns ? MeterTable(catalog) : nil
        current = template.allFields.map {
            ValueColumn(heading: $0.name, field: $0, scale: template.scales(ofField: $0.id).current)
        }
        former = template.allFields.flatMap { field in
            let scales = template.scales(ofField: field.id)
            return scales.all.filter { $0 != scales.current }.map { scale in
                let heading = Self.formerHeading(field.name, version: scales.lastVersionNumber(onScale: scale))
                return ValueColumn(heading: heading, field: field, scale: scale)
            }
        }
    }

    /// Of the values that were stored up to this version of the template, in another unit or with another point.
    private static func formerHeading(_ field: String, version: Int) -> String { "\(field) (version \(version))" }

    static func isFormerColumn(key: String) -> Bool { key.contains("(version") }

    var header: String {
        let own = ["taken_at", "meter"] + current.map(\.heading) + ["status", "record", "file"]
        return dialect.header(own + (meters?.exportHeadings ?? []) + former.map(\.heading))
    }

    func line(for record: RecordDigest, meter: Meter?) -> String {
        var cells: [CSVDialect.Cell] = [
            .time(dialect.showsOffsets ? record.takenAt : record.localTime(in: zone)), .text(meter?.code),
        ]
        cells += current.map { $0.cell(for: record) }
        cells += [
            .text(record.status.rawValue), .number(ExactDecimal(record.id.number)), .text(record.fileName?.printable),
        ]
        cells += meters?.exportCells(for: record, of: meter) ?? []
        return dialect.line(cells + former.map { $0.cell(for: record) })
    }
}

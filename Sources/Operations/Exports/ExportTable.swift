import ReadoutCore
import Storage

/// The columns of the export of one type of device.
struct ExportTable {
    /// One field on one scale, so that no column mixes two units.
    private struct ValueColumn {
        let heading: String
        let field: StoredField
        let scale: Int

        func cell(for record: RecordDigest) -> TableCell {
            let value = record.value(fieldID: field.id, scale: scale)
            guard field.field.isNumeric, let number = value.flatMap({ ExactDecimal($0) }) else { return .text(value) }
            return .number(number)
        }
    }

    /// Nil if each time keeps its own offset.
    private let zone: Zone?
    /// The column is only there once it is needed, and last, so that it changes no file that programs read.
    private let marksEstimates: Bool
    private let meters: MeterTable?
    private let current: [ValueColumn]
    /// They come last, so that an edit of the template moves no other column.
    private let former: [ValueColumn]

    init(_ type: DeviceType, request: ExportRequest, catalog: Catalog, hasEstimates: Bool) {
        (zone, marksEstimates) = (request.dialect.showsOffsets ? nil : catalog.zone, hasEstimates)
        meters = request.hasMeterColumns ? MeterTable(catalog) : nil
        current = type.allFields.map {
            ValueColumn(heading: $0.name, field: $0, scale: type.scales(ofField: $0.id).current)
        }
        former = type.allFields.flatMap { field in
            let scales = type.scales(ofField: field.id)
            return scales.all.filter { $0 != scales.current }.map { scale in
                let heading = Self.formerHeading(field.name, version: scales.lastVersionNumber(onScale: scale))
                return ValueColumn(heading: heading, field: field, scale: scale)
            }
        }
    }

    /// Of the values that were stored up to this version of the template, in another unit or with another point.
    private static func formerHeading(_ field: String, version: Int) -> String { "\(field) (version \(version))" }

    var headings: [String] {
        let own = ["taken_at", "meter"] + current.map(\.heading) + ["status", "record", "file"]
        return own + (meters?.exportHeadings ?? []) + former.map(\.heading) + (marksEstimates ? ["estimated"] : [])
    }

    func cells(for record: RecordDigest, meter: Meter?) -> [TableCell] {
        var cells: [TableCell] = [
            .time(zone.map(record.localTime) ?? record.takenAt), .text(meter?.code),
        ]
        cells += current.map { $0.cell(for: record) }
        cells += [
            .text(record.status.rawValue), .number(ExactDecimal(record.id.number)), .text(record.fileName?.printable),
        ]
        cells += meters?.exportCells(for: record, of: meter) ?? []
        cells += former.map { $0.cell(for: record) }
        return cells + (marksEstimates ? [.text(record.origin == .estimated ? "yes" : nil)] : [])
    }
}

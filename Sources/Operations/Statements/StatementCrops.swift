import Documents
import Imaging
import ReadoutCore

/// Cuts the counters out of the photos behind a statement. Nothing else of a photo gets onto it.
struct StatementCrops {
    /// In points: about 50 mm by 12 mm.
    private static let size = (width: 140.0, height: 34.0)

    let records: RecordOperations

    /// Nil for a reading that has no photo, or in whose photo the counter was not found. Refuses a photo that is gone.
    func crop(of id: RecordID, field name: String) throws -> Raster? {
        let record = try records.record(id: id)
        let counters = record.fields.filter(\.stored.field.cumulative)
        let field = counters.first { $0.name == name } ?? (counters.count == 1 ? counters[0] : nil)
        guard record.facts.photo != nil, let frame = field.flatMap(record.frame) else { return nil }
        let scale = PrintedDocument.pixelsPerPoint
        return try records.photo(of: record).crop(
            frame, fitting: (Int(Self.size.width * scale), Int(Self.size.height * scale)))
    }
}

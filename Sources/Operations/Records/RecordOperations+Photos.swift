import Imaging
import Platform
import ReadoutCore
import Recognition

extension RecordOperations {
    /// Where its photo lies in the archive. Nil if it has none, or that was pruned.
    public func photoPath(of record: Record) -> FilePath? {
        record.facts.photo.flatMap { $0.isPruned ? nil : archive.path(of: $0) }
    }

    /// Refuses a photo that is missing, pruned or damaged.
    public func photo(of record: Record) throws -> Photo {
        guard let archived = record.facts.photo else {
            throw Refusal(cause: "reading-without-photo", ["origin": record.facts.origin.rawValue])
        }
        return try Photo(bytes: archive.bytes(of: archived))
    }
}

extension Record {
    /// The part of the photo that shows all of a field. Nil if the machine did not find it there.
    public func frame(of field: FieldState) -> Quad? {
        guard let reading = field.reading else { return nil }
        let placement = version?.template.references[0].placements[reading.name]
        return placement?.frame(seenAt: reading.outline) ?? reading.outline
    }

    public var outlines: [(region: Quad, caption: String)] {
        fields.compactMap { field in frame(of: field).map { ($0, field.name) } }
    }
}

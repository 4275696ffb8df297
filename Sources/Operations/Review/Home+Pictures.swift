import Imaging
import ReadoutCore
import Recognition

extension Home {
    public func photo(of record: Record) throws -> Photo {
        guard let archived = record.facts.photo else {
            throw Refusal("this \(record.facts.origin) reading has no photo")
        }
        return try Photo(bytes: archive.bytes(of: archived))
    }
}

extension Record {
    /// The part of the photo that shows all of a field. Nil if the machine did not find it there.
    public func frame(of field: FieldState) -> Quad? {
        guard let reading = field.reading else { return nil }
        return version?.template.references[0].placements[reading.name]?.frame(seenAt: reading.outline)
    }

    public var outlines: [(region: Quad, caption: String)] {
        fields.compactMap { field in frame(of: field).map { ($0, field.name) } }
    }
}

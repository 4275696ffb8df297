import Imaging
import ReadoutCore

/// Reads one field, placed as on one reference photo.
protocol FieldReader: Sendable {
    /// A quick reading with the built-in models, which also helps to choose among alignments.
    func read(_ view: AlignedPhoto) throws -> Opinion

    /// Consults slower readers, once the alignment is chosen.
    func reconsider(_ opinion: Opinion, _ view: AlignedPhoto, engines: TextEngines) throws -> Opinion
}

extension FieldReader {
    func reconsider(_ opinion: Opinion, _ view: AlignedPhoto, engines: TextEngines) -> Opinion { opinion }
}

extension Field {
    func reader(at placement: Placement, on reference: AlignedPhoto) throws -> any FieldReader {
        switch placement {
        case .gauge(let center, let marks): NeedleReader(field: self, center: center, marks: marks)
        case .region(let region, let dials):
            switch kind {
            case .drums: DrumReader(field: self, region: region, dials: dials)
            case .segments: try SegmentReader(field: self, region: region, reference: reference)
            case .number, .text, .needle: try PrintReader(field: self, region: region, reference: reference)
            }
        }
    }
}

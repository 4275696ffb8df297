import Imaging
import ReadoutCore

/// A template with all that can be learnt from its reference photos beforehand.
public final class PreparedTemplate: Sendable {
    struct PreparedField: Sendable {
        let field: Field
        let placement: Placement
        let reader: any FieldReader
    }

    struct PreparedReference: Sendable {
        let template: String
        let landmarks: Landmarks
        let fields: [PreparedField]
    }

    /// Names the way in which `features` are found and written. Those kept in another are of no use.
    public static let featureFormat = 1

    public let template: Template
    let references: [PreparedReference]

    /// One entry for each reference. Finding them takes most of the time of preparing.
    public var features: [[UInt8]] { references.map(\.landmarks.features.bytes) }

    /// `photos` has one photo for each of the template's references. `features` may be those of an earlier preparation.
    public init(_ template: Template, photos: [Photo], features: [[UInt8]] = []) throws {
        self.template = template
        references = try template.references.enumerated().map { index, reference in
            let view = AlignedPhoto(photo: try PhotoPyramid(photos[index]), mapping: Homography(scale: 1))
            let fields = try template.fields.map { field in
                guard let placement = reference.placements[field.name],
                    placement.points.contains(where: view.photo.bounds.contains)
                else { throw Refusal("the field \(field.name.quoted) is not on \(reference.photo.quoted)") }
                return PreparedField(
                    field: field, placement: placement, reader: try field.reader(at: placement, on: view))
            }
            return PreparedReference(
                template: template.name,
                landmarks: try Landmarks(
                    view.photo, placements: fields.map(\.placement), kinds: template.fields.map(\.kind),
                    features: features.count == photos.count ? Features(bytes: features[index]) : nil),
                fields: fields)
        }
    }
}

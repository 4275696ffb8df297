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

    public let template: Template
    let references: [PreparedReference]

    /// `photos` has one photo for each of the template's references.
    public init(_ template: Template, photos: [Photo]) throws {
        self.template = template
        references = try zip(template.references, photos).map { reference, photo in
            let view = AlignedPhoto(photo: try PhotoPyramid(photo), mapping: Homography(scale: 1))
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
                    view.photo, placements: fields.map(\.placement),
                    kinds: template.fields.map(\.kind)),
                fields: fields)
        }
    }
}

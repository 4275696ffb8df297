import Imaging
import Inference
import Platform
import Reading
import ReadoutCore

/// One reference photo of a template, reduced to what it takes to find its fields again.
public struct PreparedReference: Sendable {
    /// Names the way in which `features` are found and written. Those kept in another are of no use.
    public static let featureFormat = 1

    let template: String
    /// The photo's SHA-256, which outlasts any renaming.
    let id: String
    let landmarks: Landmarks
    private let fields: [(field: Field, placement: Placement, appearance: Appearance)]

    /// The distinctive spots of the photo, as bytes that may be kept. Finding them takes most of the time of preparing.
    public var features: [UInt8] { landmarks.features.bytes }

    /// `features` may be those of an earlier preparation. It refuses a field that is not on the photo.
    public init(_ template: Template, index: Int, photo: Photo, features: [UInt8]?, models: ModelSet) throws {
        let (reference, view) = (template.references[index], PhotoView(photo: try PhotoPyramid(photo)))
        (self.template, id) = (template.name, photo.bytes.sha256)
        fields = try template.fields.map { field in
            guard let placement = reference.placements[field.name],
                placement.points.contains(where: view.photo.bounds.contains)
            else { throw Refusal("the field \(field.name.quoted) is not on \(reference.photo.quoted)") }
            let located = LocatedField(field: field, placement: placement, view: view)
            return (field, placement, try models.reader(for: field.kind).appearance(of: located))
        }
        landmarks = try Landmarks(
            view.photo, placements: fields.map(\.placement), kinds: template.fields.map(\.kind),
            features: features.flatMap(Features.init(bytes:)))
    }

    /// `view` shows a photo in the coordinates of this reference.
    func fields(in view: PhotoView) -> [LocatedField] {
        fields.map { LocatedField(field: $0.field, placement: $0.placement, view: view, appearance: $0.appearance) }
    }
}

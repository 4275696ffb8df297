import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// One reference photo of a template, reduced to what it takes to find its fields again.
struct PreparedReference: Sendable {
    /// Names the way in which `features` are found and written. Those kept in another are of no use.
    static let featureFormat = 3

    let template: Template
    /// The photo's SHA-256, which outlasts any renaming.
    let id: String
    let landmarks: Landmarks
    private let fields: OnDemand<ReferenceFields>

    /// The distinctive spots of the photo, as bytes that may be kept. Finding them takes most of the time of preparing.
    var features: [UInt8] { landmarks.featureBytes }

    /// `features` may be those of an earlier preparation. It refuses a field that is not on the photo.
    /// `lazily` keeps the photo, and studies the looks of its fields only if another lines up with it.
    init(
        _ template: Template, index: Int, photo: Photo, features: [UInt8]?, models: ModelSet, lazily: Bool = false
    ) throws {
        let (reference, pyramid) = (template.references[index], try PhotoPyramid(photo))
        (self.template, id) = (template, photo.bytes.sha256)
        let placements = try template.fields.map { field in
            guard let placement = reference.placements[field.name],
                placement.points.contains(where: pyramid.bounds.contains)
            else { throw Refusal(cause: "field-not-on-photo", ["field": field.name, "photo": reference.photo]) }
            return placement
        }
        landmarks = try Landmarks(
            pyramid, placements: placements, fields: template.fields,
            features: features.flatMap(Features.init(bytes:)))
        if lazily {
            fields = OnDemand {
                try ReferenceFields(of: template, at: placements, in: PhotoPyramid(photo), models: models)
            }
        } else {
            let studied = try ReferenceFields(of: template, at: placements, in: pyramid, models: models)
            fields = OnDemand { studied }
        }
    }

    /// See `ReferenceFields.entries`.
    func entries(in view: PhotoView, models: ModelSet) throws -> (entries: [ReferenceFields.Entry], isSamePage: Bool) {
        try fields.get().entries(in: view, models: models)
    }
}

import Imaging
import ReadoutCore
import Recognition

/// What a template reads in its own reference photo. A template that fails there would fail on any other.
struct TemplateProof {
    let reading: PhotoReading
    private let fields: [Field]

    /// It reads the bundle's first photo.
    init(of bundle: TemplateBundle, by recognizer: Recognizer) throws {
        reading = try recognizer.read(bundle.photos[0], templates: [bundle.prepared()])
        fields = bundle.template.fields
    }

    var isFirmlyLinedUp: Bool { reading.template != nil && !reading.flags.contains(.weakAlignment) }

    /// The first field that was not found, or whose value is not what it should be. Nil if the proof holds.
    func firstFailure(isRight: (FieldReading) -> Bool) -> (name: String, value: String?)? {
        for field in fields {
            guard let read = reading.fields.first(where: { $0.name == field.name }) else { return (field.name, nil) }
            if !isRight(read) { return (field.name, read.value) }
        }
        return nil
    }
}

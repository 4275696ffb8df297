import Imaging
import ReadoutCore
import Recognition

/// What a template reads in its own reference photo. A template that fails there would fail on any other.
struct TemplateProof {
    let reading: PhotoReading
    private let template: Template

    /// It reads one of the bundle's photos, which shows the device the right way round.
    init(of bundle: TemplateBundle, photo index: Int = 0, by recognizer: Recognizer) throws {
        var unmirrored = bundle
        unmirrored.template.isMirrored = false
        reading = try recognizer.read(bundle.photos[index], templates: [unmirrored.prepared()])
        template = bundle.template
    }

    var isFirmlyLinedUp: Bool { reading.template != nil && !reading.flags.contains(.weakAlignment) }

    /// The first field that was not found, or whose value is not what it should be. Nil if the proof holds.
    func firstFailure(isRight: (FieldReading) -> Bool) -> (name: String, value: String?)? {
        func value(of name: String) -> String? { reading.fields.first { $0.name == name }?.value }
        for field in template.fields where template.isShown(field, value: value) {
            guard let read = reading.fields.first(where: { $0.name == field.name }) else { return (field.name, nil) }
            if !isRight(read) { return (field.name, read.value) }
        }
        return nil
    }
}

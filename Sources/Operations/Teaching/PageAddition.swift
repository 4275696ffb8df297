import Imaging
import ReadoutCore
import Recognition

/// Adds a further register or page to a template, from a photo that shows it. The photo becomes a reference, since only
/// it has that page's labels and units.
struct PageAddition {
    private(set) var bundle: TemplateBundle
    private let page: WantedField
    /// From the photo to each reference, of which it is itself the last.
    private let mappings: [Homography]

    /// It refuses a photo that the template does not match, and a code that is none of its fields.
    init(to known: TemplateBundle, photo: Photo, page: WantedField, recognizer: Recognizer) throws {
        var template = known.template
        guard let selector = template.fields.firstIndex(where: { $0.name == page.name }) else {
            throw Refusal(cause: "unknown-page-field", ["field": page.name])
        }
        template.isMirrored = false
        let reading = try recognizer.read(
            photo, templates: [TemplateBundle(template: template, photos: known.photos).prepared()])
        let matched = known.photos.firstIndex { $0.bytes.sha256 == reading.provenance.reference }
        guard let matched, let anchor = reading.fields.first,
            let seen = template.references[matched].seen(
                with: anchor, on: "page-\(photo.bytes.sha256.prefix(8)).\(photo.format.rawValue)")
        else { throw Refusal(cause: "page-does-not-line-up") }
        template.isMirrored = known.template.isMirrored
        template.references.append(seen)
        if let pattern = template.fields[selector].pattern, try !Pattern(pattern).matches(page.value) {
            template.fields[selector].pattern = nil
        }
        // The largest field gives the most exact mapping.
        let largest = seen.placements.max { ($0.value.outline.area, $0.key) < ($1.value.outline.area, $1.key) }
        mappings = template.references.compactMap { reference in
            largest.flatMap { name, own in
                reference.placements[name].map { Homography(from: own.outline, to: $0.outline) }
            }
        }
        (bundle, self.page) = (TemplateBundle(template: template, photos: known.photos + [photo]), page)
    }

    /// A field in the place of another register's takes over that one's region and keys, since it is the same display.
    mutating func add(_ found: FoundValue) throws {
        let (template, name) = (bundle.template, found.field.name)
        guard !template.fields.contains(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Refusal(cause: "field-exists", ["field": name])
        }
        let atPlace = template.fields.filter {
            template.references.last?.placements[$0.name]?.outline.overlaps(found.region) == true
        }
        if let constant = atPlace.first(where: \.when.isEmpty) {
            throw Refusal(cause: "place-is-taken", ["field": constant.name, "page": page.name])
        }
        let twin = atPlace.first { $0.kind == found.field.kind && $0.kind.rules.isBehindGlass }
        var field = found.field
        field.when = [page.name: page.value]
        if let twin, UnitSymbol.agree(twin.unit, field.unit), twin.notation == field.notation {
            (field.unit, field.digits) = (
                field.unit ?? twin.unit,
                twin.digits.map { max($0, field.digits ?? found.shown.count(where: \.isNumber)) }
            )
        }
        bundle.template.fields.append(field)
        for (index, mapping) in mappings.enumerated() {
            let shared = twin.flatMap { template.references[index].placements[$0.name] }
            bundle.template.references[index].placements[name] = shared ?? found.placement.map(mapping.callAsFunction)
        }
    }
}

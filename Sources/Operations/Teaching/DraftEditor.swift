import Dispatch
import Imaging
import ReadoutCore
import Recognition
import Synchronization

/// Holds the latest drafts, finds values in them, and makes templates of what is drawn on them.
public final class DraftEditor: @unchecked Sendable {
    private static let mostDrafts = 3

    private let home: Home
    private let drafts = Mutex<[Draft]>([])
    private let loadedRecognizer = Mutex<Recognizer?>(nil)
    /// A search takes a processor for seconds, so one runs at a time. The queue also guards `lastFinder`.
    private let searchQueue = DispatchQueue(label: "readout.search")
    private var lastFinder: (draftID: String, finder: ValueFinder)?

    public init(home: Home) { self.home = home }

    /// A draft for a new template.
    public func open(_ photo: Photo) throws -> Draft { keep(try Draft(photo: photo, origin: nil)) }

    /// A draft for changing a template, on its first reference photo.
    public func open(_ template: StoredTemplate) throws -> Draft {
        keep(try Draft(photo: home.templates.bundle(of: template.current).photos[0], origin: template))
    }

    /// Nil once newer drafts have taken its place.
    public func draft(id: String) -> Draft? { drafts.withLock { $0.first { $0.id == id } } }

    /// The places that show `value`, or without one, all that can be read.
    public func search(_ draft: Draft, for value: String?) throws -> [FoundValue] {
        let wanted = try value.map { try WantedField(name: "value", shows: $0) }
        return try searchQueue.sync {
            let known = lastFinder?.draftID == draft.id ? lastFinder?.finder : nil
            let finder = try known ?? ValueFinder(draft.photo, recognizer: recognizer())
            lastFinder = (draft.id, finder)
            return try wanted.map { try finder.find($0.value, beside: $0.label) } ?? finder.everything()
        }
    }

    /// What a template that is drawn on the draft reads there. Nothing is stored.
    public func read(_ draft: Draft, with template: Template) throws -> PhotoReading {
        try TemplateProof(of: bundle(template, on: draft), by: recognizer()).reading
    }

    /// Refuses a template that cannot read its own photo.
    public func save(
        _ draft: Draft, as template: Template, renaming fields: [(old: String, new: String)], by author: Author
    )
        throws -> StoredTemplate
    {
        let drawn = bundle(template, on: draft)
        if let unread = try TemplateProof(of: drawn, by: recognizer()).firstFailure(isRight: { $0.value != nil }) {
            throw Refusal(cause: "unreadable-field", ["field": unread.name])
        }
        guard let origin = draft.origin else { return try home.templates.add(drawn, by: author) }
        let grown = try carryingReferences(of: origin, into: drawn, renaming: fields)
        return try home.templates.replace(origin, with: grown, renaming: fields, by: author)
    }

    private func bundle(_ template: Template, on draft: Draft) -> TemplateBundle {
        var single = template
        single.references = [
            Reference(photo: "reference.\(draft.photo.format.rawValue)", placements: template.references[0].placements)
        ]
        return TemplateBundle(template: single, photos: [draft.photo])
    }

    /// Further references say nothing of a field that was added or moved, and are then left out.
    private func carryingReferences(
        of origin: StoredTemplate, into drawn: TemplateBundle, renaming fields: [(old: String, new: String)]
    ) throws -> TemplateBundle {
        let old = try home.templates.bundle(of: origin.current)
        let carried = old.template.references.map { reference in
            var renamed = Reference(photo: reference.photo, placements: [:])
            for field in drawn.template.fields {
                renamed.placements[field.name] =
                    reference.placements[fields.first { $0.new == field.name }?.old ?? field.name]
            }
            return renamed
        }
        guard carried[0].placements == drawn.template.references[0].placements else { return drawn }
        var whole = TemplateBundle(template: drawn.template, photos: old.photos)
        whole.template.references = carried
        return whole
    }

    private func keep(_ draft: Draft) -> Draft {
        drafts.withLock { $0 = $0.suffix(Self.mostDrafts - 1) + [draft] }
        return draft
    }

    private func recognizer() throws -> Recognizer {
        try loadedRecognizer.withLock { loaded in
            let recognizer = try loaded ?? Recognizer(home.settings)
            loaded = recognizer
            return recognizer
        }
    }
}

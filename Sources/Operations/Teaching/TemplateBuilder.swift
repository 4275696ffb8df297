import Imaging
import Platform
import ReadoutCore
import Recognition

/// A field as a person describes it: NAME=VALUE, or NAME=VALUE@LABEL.
public struct WantedField: Sendable {
    public let name: String
    public let value: String
    public let label: String?
    /// It is the code of a register or page, and so a text even if it has digits only.
    public var isCode = false

    public init(name: String, shows text: String) throws {
        let mark = text.lastIndex(of: "@") ?? text.endIndex
        guard let value = text[..<mark].nonBlank, value.contains(where: { $0.isLetter || $0.isNumber }),
            value.count <= 60
        else { throw Refusal(cause: "needs-shown-value", ["field": name]) }
        (self.name, self.value, label) = (try Field.check(name: name), value, text[mark...].dropFirst().nonBlank)
    }
}

/// A template in the making, from one photo and what a person sees in it.
public final class TemplateBuilder {
    /// A shorter value turns up in a mirror image by chance.
    private static let shortestProofOfMirror = 3

    /// As the template will keep it: the right way round, if the camera looks through a mirror.
    public private(set) var photo: Photo
    /// As it was taken.
    public let original: Photo
    public private(set) var isMirrored = false
    /// The values that are to be fields, in the order in which they were kept.
    public private(set) var kept: [FoundValue] = []
    private let home: Home
    private let name: String
    private let photoName: String
    private let recognizer: Recognizer
    private var finder: ValueFinder

    public init(name: String, photo path: FilePath, home: Home) throws {
        (self.name, self.home, photoName) = (try SafeName.check(name), home, path.name.text)
        recognizer = try Recognizer(home.settings)
        do {
            original = try Photo(at: path)
            photo = original
            finder = try ValueFinder(photo, recognizer: recognizer)
        } catch let error as PhotoError {
            throw Refusal(Phrase(error)).at("\(path)")
        }
    }

    /// From now on the photo is taken to be a mirror image. Call it before any value is kept.
    public func undoMirror() throws {
        (photo, isMirrored) = (try original.mirrored(), true)
        finder = try ValueFinder(photo, recognizer: recognizer)
    }

    /// The places not yet taken that show a field's value, top to bottom. Never empty.
    public func places(of wanted: WantedField) throws -> [FoundValue] {
        func find(by finder: ValueFinder) throws -> [FoundValue] {
            try finder.find(wanted.value, asText: Self.namesSerial(wanted.name) || wanted.isCode, beside: wanted.label)
        }
        var all = try find(by: finder)
        if all.isEmpty, kept.isEmpty, !isMirrored, wanted.value.count >= Self.shortestProofOfMirror,
            try !find(by: ValueFinder(original.mirrored(), recognizer: recognizer, triesAllAngles: false)).isEmpty
        {
            try undoMirror()
            all = try find(by: finder)
        }
        let free = all.filter { place in !kept.contains(where: place.isAtPlace) }
        guard free.isEmpty else { return free }
        if !all.isEmpty {
            throw Refusal(cause: "value-is-taken", ["value": wanted.value, "field": wanted.name])
        }
        throw notFound(wanted.value, nearMiss: finder.nearMiss(of: wanted.value))
    }

    /// Never empty.
    public func everything() throws -> [FoundValue] {
        let all = try finder.everything()
        guard !all.isEmpty else {
            throw Refusal(cause: "nothing-readable", ["hint": photoHint])
        }
        return all
    }

    /// Makes a value a field of the template. It refuses a name that is taken or not allowed.
    public func keep(_ found: FoundValue, as name: String) throws {
        guard !kept.contains(where: { $0.field.name.lowercased() == name.lowercased() }) else {
            throw Refusal(cause: "fields-share-name", ["field": name])
        }
        var found = found
        // A serial is text, so that its leading zeros stay.
        if Self.namesSerial(name), found.field.isNumeric {
            found = try finder.find(found.shown, asText: true).first(where: found.isAtPlace) ?? found
        }
        found.field.name = try Field.check(name: name)
        kept.append(found)
    }

    /// The template of the kept fields, in this order, with what it reads in its own photo. It refuses to be one
    /// that cannot. With `page`, the other fields are read only when that one shows its value.
    public func template(order: [String], page: WantedField? = nil, _ edit: TemplateEdit) throws -> (
        bundle: TemplateBundle, proof: PhotoReading
    ) {
        var fields = order.compactMap { name in kept.first { $0.field.name == name }?.field }
        if let page {
            // A serial is on the casing, whatever the display shows.
            for index in fields.indices where fields[index].name != page.name && !Self.namesSerial(fields[index].name) {
                fields[index].when = [page.name: page.value]
            }
        }
        let others = fields.map { $0.name == page?.name ? Field(name: $0.name, kind: .text) : $0 }
        if let serial = Self.indexOfSerial(in: others), others[serial].when.isEmpty { fields[serial].identifies = true }
        let placements = Dictionary(
            uniqueKeysWithValues: kept.map { ($0.field.name, $0.placement) })
        let reference = Reference(photo: isMirrored ? "unmirrored.jpg" : photoName, placements: placements)
        var draft = Template(name: name, fields: fields, references: [reference])
        draft.isMirrored = isMirrored
        return try proven(TemplateBundle(template: draft, photos: [photo]), edit)
    }

    /// Another template with the kept fields added, as a further register or page that this photo shows.
    public func template(extending known: TemplateBundle, page: WantedField, _ edit: TemplateEdit) throws -> (
        bundle: TemplateBundle, proof: PhotoReading
    ) {
        var addition = try PageAddition(to: known, photo: photo, page: page, recognizer: recognizer)
        for found in kept { try addition.add(found) }
        return try proven(addition.bundle, edit)
    }

    /// The photo is the bundle's last.
    private func proven(_ draft: TemplateBundle, _ edit: TemplateEdit) throws -> (
        bundle: TemplateBundle, proof: PhotoReading
    ) {
        let bundle = TemplateBundle(template: try edit.applied(to: draft.template), photos: draft.photos)
        let proof = try TemplateProof(of: bundle, photo: bundle.photos.count - 1, by: recognizer)
        guard proof.isFirmlyLinedUp else {
            throw Refusal(cause: "photo-too-close")
        }
        let wanted = Dictionary(uniqueKeysWithValues: kept.map { ($0.field.name, $0) })
        let unread = wanted.keys.sorted().first { name in !proof.reading.fields.contains { $0.name == name } }
        if let (name, value) = proof.firstFailure(isRight: { wanted[$0.name]?.agrees(with: $0.value) ?? true })
            ?? unread.map({ ($0, nil) })
        {
            let shown = wanted[name].map { Phrase(verbatim: $0.value.printable) }
            throw Refusal(
                cause: "failed-proof",
                [
                    "field": name, "read": value.map(Phrase.init(verbatim:)) ?? Phrase("proof.nothing"),
                    "wanted": shown ?? Phrase("proof.value"),
                    "hint": edit.isEmpty ? photoHint : Phrase("hint.edited-keys"),
                ])
        }
        return (bundle, proof.reading)
    }

    private var photoHint: Phrase { Phrase(hasTextModels ? "hint.sharp-photo" : "hint.sharp-photo.small-print") }

    private func notFound(_ value: String, nearMiss: String?) -> Refusal {
        Refusal(
            cause: nearMiss == nil ? "value-not-found" : "value-not-found.near",
            ["value": value, "found": nearMiss, "hint": photoHint])
    }

    /// What a person should check about a template that has passed its proof.
    public func warnings(about proof: PhotoReading) -> [String] {
        proof.fields.flatMap { read -> [String] in
            guard let value = read.value, let found = kept.first(where: { $0.field.name == read.name }) else {
                return []
            }
            var warnings: [String] = []
            if !read.flags.isEmpty {
                warnings.append(
                    "\(read.name) is flagged in the template's own photo (\(read.flags.codes)), and so will be in "
                        + "most others; teach it from a sharper or nearer photo")
            }
            if found.field.isNumeric, found.field.kind != .needle, let typed = ExactDecimal(found.shown),
                typed != ExactDecimal(value)
            {
                warnings.append(
                    "\(read.name) is read as \(value), not \(found.shown); check it, and if the point is wrong, "
                        + "teach it again with --replace --set \(read.name).decimals=NUMBER")
            }
            return warnings
        }
    }

    private var hasTextModels: Bool { TextModels.folder(settings: home.settings) != nil }

    /// A text that is named like a serial, or else the first code beside a counter.
    private static func indexOfSerial(in fields: [Field]) -> Int? {
        if let named = fields.firstIndex(where: { !$0.isNumeric && namesSerial($0.name) }) { return named }
        guard fields.contains(where: \.cumulative) else { return nil }
        return fields.firstIndex { !$0.isNumeric && $0.pattern != nil }
    }

    private static func namesSerial(_ name: String) -> Bool {
        name.lowercased().split { !$0.isLetter }.contains { $0.hasPrefix("seri") || ["sn", "id"].contains($0) }
    }
}

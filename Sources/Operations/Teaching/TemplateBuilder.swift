import Imaging
import Platform
import ReadoutCore
import Recognition

/// A field as a person describes it: NAME=VALUE, or NAME=VALUE@LABEL.
public struct WantedField: Sendable {
    public let name: String
    public let value: String
    public let label: String?

    public init(name: String, shows text: String) throws {
        let mark = text.lastIndex(of: "@") ?? text.endIndex
        guard let value = text[..<mark].nonBlank, value.contains(where: { $0.isLetter || $0.isNumber }),
            value.count <= 60
        else { throw Refusal("\(name.printable) needs the value that the photo shows, of at most 60 characters") }
        (self.name, self.value, label) = (try Field.check(name: name), value, text[mark...].dropFirst().nonBlank)
    }
}

/// A template in the making, from one photo and what a person sees in it.
public final class TemplateBuilder {
    public let photo: Photo
    /// The values that are to be fields, in the order in which they were kept.
    public private(set) var kept: [FoundValue] = []
    private let home: Home
    private let name: String
    private let photoName: String
    private let recognizer: Recognizer
    private let finder: ValueFinder

    public init(name: String, photo path: FilePath, home: Home) throws {
        (self.name, self.home, photoName) = (try SafeName.check(name), home, path.name.text)
        recognizer = try Recognizer(home.settings)
        do {
            photo = try Photo(at: path)
            finder = try ValueFinder(photo, recognizer: recognizer)
        } catch let error as PhotoError {
            throw Refusal("\(path): \(error)")
        }
    }

    /// The places not yet taken that show a field's value, top to bottom. Never empty.
    public func places(of wanted: WantedField) throws -> [FoundValue] {
        let all = try finder.find(wanted.value, asText: Self.namesSerial(wanted.name), beside: wanted.label)
        let free = all.filter { place in !kept.contains(where: place.isAtPlace) }
        guard free.isEmpty else { return free }
        if !all.isEmpty {
            throw Refusal(
                "every \(wanted.value.quoted) in the photo belongs to another field, so none is left for \(wanted.name)"
            )
        }
        throw Refusal(
            .valueNotFound(wanted.value, nearMiss: finder.nearMiss(of: wanted.value), hasTextModels: hasTextModels))
    }

    /// Never empty.
    public func everything() throws -> [FoundValue] {
        let all = try finder.everything()
        guard !all.isEmpty else {
            throw Refusal(.nothingReadable(hasTextModels: hasTextModels))
        }
        return all
    }

    /// Makes a value a field of the template. It refuses a name that is taken or not allowed.
    public func keep(_ found: FoundValue, as name: String) throws {
        guard !kept.contains(where: { $0.field.name.lowercased() == name.lowercased() }) else {
            throw Refusal("two fields are named \(name.quoted)")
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
    /// that cannot.
    public func template(order: [String], _ edit: TemplateEdit) throws -> (bundle: TemplateBundle, proof: PhotoReading)
    {
        var fields = order.compactMap { name in kept.first { $0.field.name == name }?.field }
        if let serial = Self.indexOfSerial(in: fields) { fields[serial].identifies = true }
        let placements = Dictionary(
            uniqueKeysWithValues: kept.map { ($0.field.name, Placement.region($0.region, dials: [])) })
        let draft = Template(
            name: name, fields: fields, references: [Reference(photo: photoName, placements: placements)])
        let bundle = TemplateBundle(template: try edit.applied(to: draft), photos: [photo])

        let proof = try TemplateProof(of: bundle, by: recognizer)
        guard proof.isFirmlyLinedUp else {
            throw Refusal(
                "the photo shows too little round the values to line up others with it; take one from further away")
        }
        let wanted = Dictionary(uniqueKeysWithValues: kept.map { ($0.field.name, $0) })
        if let (name, value) = proof.firstFailure(isRight: { wanted[$0.name]?.agrees(with: $0.value) ?? true }) {
            throw Refusal(
                .failedProof(
                    field: name, read: value, wanted: wanted[name]?.value, isEdited: !edit.isEmpty,
                    hasTextModels: hasTextModels))
        }
        return (bundle, proof.reading)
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
            if found.field.isNumeric, let typed = ExactDecimal(found.shown), typed != ExactDecimal(value) {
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

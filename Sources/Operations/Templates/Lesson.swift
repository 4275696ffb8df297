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
public final class Lesson {
    public let photo: Photo
    public private(set) var kept: [Finding] = []
    private let home: Home
    private let name: String
    private let photoName: String
    private let recognizer: Recognizer
    private let survey: Survey

    public init(name: String, photo path: FilePath, home: Home) throws {
        (self.name, self.home, photoName) = (try SafeName.check(name), home, path.name.text)
        recognizer = try Recognizer(home.settings)
        do {
            photo = try Photo(at: path)
            survey = try Survey(photo, recognizer: recognizer)
        } catch let error as PhotoError {
            throw Refusal("\(path): \(error)")
        }
    }

    /// The places not yet taken that show a field's value, top to bottom. Never empty.
    public func places(of wanted: WantedField) throws -> [Finding] {
        let all = try survey.find(wanted.value, asText: Self.namesSerial(wanted.name), beside: wanted.label)
        let free = all.filter { place in !kept.contains(where: place.isAtPlace) }
        guard free.isEmpty else { return free }
        if !all.isEmpty {
            throw Refusal(
                "every \(wanted.value.quoted) in the photo belongs to another field, so none is left for \(wanted.name)"
            )
        }
        throw Refusal(
            "\(wanted.value.quoted) was not found in the photo. Type it exactly as the device shows it, or leave out "
                + "--field to see what can be read. \(advice)")
    }

    /// Never empty.
    public func everything() throws -> [Finding] {
        let all = try survey.everything()
        guard !all.isEmpty else {
            throw Refusal(
                "nothing could be read in the photo. It may help to type what it shows: --field NAME=VALUE. \(advice)")
        }
        return all
    }

    public func keep(_ finding: Finding, as name: String) throws {
        guard !kept.contains(where: { $0.field.name.lowercased() == name.lowercased() }) else {
            throw Refusal("two fields are named \(name.quoted)")
        }
        var finding = finding
        // A serial is text, so that its leading zeros stay.
        if Self.namesSerial(name), finding.field.isNumeric {
            finding = try survey.find(finding.shown, asText: true).first(where: finding.isAtPlace) ?? finding
        }
        finding.field.name = try Field.check(name: name)
        kept.append(finding)
    }

    /// The template of the kept fields, in this order, with what it reads in its own photo. It refuses to be one
    /// that cannot.
    public func template(order: [String], _ edit: TemplateEdit) throws -> (bundle: TemplateBundle, proof: PhotoReading)
    {
        var fields = order.compactMap { name in kept.first { $0.field.name == name }?.field }
        let codes = fields.indices.filter { fields[$0].kind == .text }
        let serial =
            codes.first { Self.namesSerial(fields[$0].name) }
            ?? (fields.contains(where: \.cumulative) ? codes.first { fields[$0].pattern != nil } : nil)
        if let serial { fields[serial].identifies = true }
        let placements = Dictionary(
            uniqueKeysWithValues: kept.map { ($0.field.name, Placement.region($0.region, dials: [])) })
        let draft = Template(
            name: name, fields: fields, references: [Reference(photo: photoName, placements: placements)])
        let bundle = TemplateBundle(template: try edit.applied(to: draft), photos: [photo])

        let proof = try recognizer.read(photo, templates: [bundle.prepared()])
        guard proof.template != nil, !proof.flags.contains(.weakAlignment) else {
            throw Refusal(
                "the photo shows too little round the values to line up others with it; take one from further away")
        }
        for field in proof.fields {
            guard let finding = kept.first(where: { $0.field.name == field.name }), !finding.agrees(with: field.value)
            else { continue }
            throw Refusal(
                "the template would read \(field.name) in its own photo as \(field.value ?? "nothing"), not "
                    + "\(finding.value.printable), and was not saved. "
                    + (edit.isEmpty ? advice : "Check the keys given with --set."))
        }
        return (bundle, proof)
    }

    private var advice: String {
        "A sharp photo from straight ahead, without glare, works best"
            + (TextModels.folder(settings: home.settings) == nil
                ? ", and small print needs the text models: readout models fetch" : ".")
    }

    private static func namesSerial(_ name: String) -> Bool {
        name.lowercased().split { !$0.isLetter }.contains { $0.hasPrefix("seri") || ["sn", "id"].contains($0) }
    }
}

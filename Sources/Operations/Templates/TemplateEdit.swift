import ReadoutCore

/// Changes to a template that are given on a command line.
public struct TemplateEdit: Sendable {
    public var name: String?
    public var renamedFields: [(old: String, new: String)] = []
    /// A key is `KEY` or `FIELD.KEY`. A value is JSON or plain text; an empty one removes the key.
    public var keys: [(key: String, value: String)] = []

    public init() {}

    public var isEmpty: Bool { name == nil && renamedFields.isEmpty && keys.isEmpty }

    /// The result passes the same checks as a template file.
    func applied(to original: Template) throws -> Template {
        var template = original
        template.name = name ?? template.name
        for (old, new) in renamedFields {
            let index = try Self.index(ofField: old, in: template)
            template.fields[index].name = new
            for position in template.references.indices {
                let placement = template.references[position].placements.removeValue(forKey: old)
                template.references[position].placements[new] = placement
            }
            for position in template.fields.indices {
                let code = template.fields[position].when.removeValue(forKey: old)
                template.fields[position].when[new] = code
            }
            for position in template.checks.indices { template.checks[position].renameField(old, to: new) }
        }
        var file = template.json
        for (key, text) in keys {
            guard key != "name", !key.hasSuffix(".name"), key != "photo", key != "references" else {
                throw Refusal(cause: "fixed-key", ["name": key])
            }
            guard let dot = key.lastIndex(of: "."), case .array(var fields) = file["fields"] else {
                file = Self.setting(key, to: text, in: file)
                continue
            }
            let index = try Self.index(ofField: String(key[..<dot]), in: template)
            fields[index] = Self.setting(String(key[dot...].dropFirst()), to: text, in: fields[index])
            file = Self.removing("fields", from: file).merging(["fields": fields])
        }
        return try Template(file)
    }

    private static func index(ofField name: String, in template: Template) throws -> Int {
        guard let index = template.fields.firstIndex(where: { $0.name == name }) else {
            throw Refusal(cause: "unknown-field", ["field": name, "fields": template.fields.map(\.name)])
        }
        return index
    }

    private static func setting(_ key: String, to text: String, in object: JSON) -> JSON {
        guard !text.isEmpty else { return removing(key, from: object) }
        // A shell makes JSON awkward, so `day.when=code=1.8.1` will do.
        if key == "when", !text.hasPrefix("{"), let sign = text.firstIndex(of: "=") {
            let condition = JSON.object([(text[..<sign].trimmed, text[sign...].dropFirst().trimmed.json)])
            return removing(key, from: object).merging([key: condition])
        }
        let parsed = ["unit", "pattern"].contains(key) ? nil : try? JSON(parsing: text, allowsAnyValue: true)
        let value = parsed ?? (key == "checks" ? [text].json : text.json)
        return removing(key, from: object).merging(.object([(key, value)]))
    }

    private static func removing(_ key: String, from object: JSON) -> JSON {
        guard case .object(let members) = object else { return object }
        return .object(members.filter { $0.key != key })
    }
}

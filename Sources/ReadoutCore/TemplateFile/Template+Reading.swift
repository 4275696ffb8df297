import FoundationEssentials

extension Template {
    public static let maximumFileBytes = 1_000_000
    /// Columns of every export, which no field may be named after.
    public static let fixedColumns = ["taken_at", "meter", "status", "record", "file"]

    /// Reads a template file. A refusal names the key and the reason.
    public init(json bytes: Data) throws {
        guard bytes.count <= Self.maximumFileBytes else { throw Refusal(cause: "template-too-large") }
        try self.init(JSON(parsing: String(file: bytes)))
    }

    public init(_ json: JSON) throws {
        let file = KeyReader(json)
        try file.allow(keys: ["name", "photo", "fields", "references", "medium", "checks", "mirrored"])
        let entries = try file.required("fields").list(count: 1...100)
        var fields: [Field] = []
        for entry in entries {
            let field = try Field(entry)
            if fields.contains(where: { $0.name.lowercased() == field.name.lowercased() }) {
                throw try entry.required("name").refusal(cause: "fields-share-name", ["field": field.name])
            }
            if field.identifies, fields.contains(where: \.identifies) {
                throw try entry.required("identifies").refusal(cause: "several-serials")
            }
            fields.append(field)
        }
        let first = Reference(
            photo: try Self.photoName(in: file),
            placements: Dictionary(
                uniqueKeysWithValues: try zip(fields, entries).map { ($0.name, try Placement($1, of: $0.kind)) }))
        let further = try (file["references"]?.list(count: 0...15) ?? []).map {
            try Self.reference($0, fields: fields, like: first)
        }
        self.init(name: try file.required("name").parsed(SafeName.check), fields: fields, references: [first] + further)
        for (field, entry) in zip(fields, entries) {
            try Refusal.at(entry.path + ".when") { try checkConditions(of: field) }
        }
        isMirrored = try file["mirrored"]?.bool() ?? false
        medium = try file["medium"]?.choice()
        checks = try (file["checks"]?.list(count: 0...100) ?? []).map { entry in
            let check = try entry.parsed(FieldCheck.init)
            for name in check.fieldNames where !fields.contains(where: { $0.name == name && $0.isNumeric }) {
                throw entry.refusal(cause: "not-a-numeric-field", ["field": name])
            }
            return check
        }
    }

    public func field(named name: String) -> Field? { fields.first { $0.name == name } }

    private static func photoName(in entry: KeyReader) throws -> String {
        try entry.required("photo").parsed { name in
            guard !name.isEmpty, !name.contains("\0") else { throw Refusal(cause: "needs-reference-photo") }
            return name
        }
    }

    private static func reference(_ entry: KeyReader, fields: [Field], like first: Reference) throws -> Reference {
        try entry.allow(keys: ["photo", "fields"])
        let list = try entry.required("fields")
        var placements: [String: Placement] = [:]
        for place in try list.list(count: 1...100) {
            let key = try place.required("name")
            let name = try key.string()
            guard let field = fields.first(where: { $0.name == name }), placements[name] == nil else {
                throw key.refusal(cause: "wrong-placement", ["field": name])
            }
            try place.allow(keys: ["name"] + field.kind.placementKeys)
            let placement = try Placement(place, of: field.kind)
            guard placement.dialCount == first.placements[name]?.dialCount else {
                throw place.refusal(cause: "other-dial-count")
            }
            guard placement.isDialsAlone == first.placements[name]?.isDialsAlone else {
                throw place.refusal(cause: "other-region")
            }
            placements[name] = placement
        }
        if let missing = fields.first(where: { placements[$0.name] == nil }) {
            throw list.refusal(cause: "field-not-placed", ["field": missing.name])
        }
        return Reference(photo: try photoName(in: entry), placements: placements)
    }
}

/// Template names end up in the names of files.
public enum SafeName {
    /// Refuses a name that would not be safe for a file.
    public static func check(_ name: String) throws -> String {
        guard let first = name.first, first.isLetter || first.isNumber, name.utf8.count <= 100, name == name.trimmed,
            name.allSatisfy({ $0.isLetter || $0.isNumber || "-_. ".contains($0) })
        else {
            throw Refusal(cause: "unsafe-name", ["name": name])
        }
        return name
    }
}

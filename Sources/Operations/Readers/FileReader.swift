import Imaging
import Platform
import ReadoutCore
import Recognition

/// Reads photos and stores nothing: with templates, or with none.
public struct FileReader: Sendable {
    private let recognizer: Recognizer
    private let templates: [PreparedTemplate]

    /// Each of `templateFiles` may also be the name of a template that is stored in `home`.
    public init(templateFiles: [FilePath], settings: Settings, home: FilePath) throws {
        recognizer = try Recognizer(settings)
        var templates: [PreparedTemplate] = []
        let names = templateFiles.distinct.filter(Self.isName)
        if !names.isEmpty { templates = try Self.storedTemplates(named: names.map(\.text), in: home) }
        try templateFiles.distinct.filter { !names.contains($0) }.forEachInParallel(
            width: settings.intake.workers, Self.template
        ) {
            templates.append(try $1.get())
        }
        self.templates = templates
        if let twice = Dictionary(grouping: templates, by: \.template.name).first(where: { $0.value.count > 1 }) {
            throw Refusal(cause: "templates-share-name", ["template": twice.key])
        }
    }

    /// A folder of photos may well have the name of their template.
    private static func isName(_ path: FilePath) -> Bool {
        guard !path.text.contains("/"), !path.text.hasSuffix(".json") else { return false }
        guard let status = try? path.status() else { return true }
        return status.isFolder && !(path / "template.json").exists
    }

    private static func storedTemplates(named names: [String], in root: FilePath) throws -> [PreparedTemplate] {
        // Reading stores nothing, so it must not set a home up either.
        guard (root / Store.databaseName).exists else {
            throw Refusal(cause: "unknown-template-file", ["file": names[0], "home": root])
        }
        let operations = TemplateOperations(store: try Store(at: root, patience: .seconds(60)))
        let catalog = try operations.catalog()
        return try names.map { try operations.prepared(catalog.template(named: $0).current) }
    }

    private static func template(at path: FilePath) throws -> PreparedTemplate {
        let bundle = try TemplateBundle(at: path)
        return try Refusal.at("\(path)") { try bundle.prepared(lazily: true) }
    }

    /// Every counter and row of a display, with no template.
    public func rows(at path: FilePath) throws -> (rows: [ListedRow], flags: [Flag]) {
        let photo = try Photo(at: path)
        let rows = try recognizer.rows(in: photo)
        return (rows, (rows.isEmpty ? [.noReading] : []) + (photo.pageCount > 1 ? [.extraPages] : []))
    }

    /// Without any history. If there are templates, only by the one that the photo matches.
    public func read(_ path: FilePath) throws -> PhotoReading {
        let photo = try Photo(at: path)
        let reading = try templates.isEmpty ? recognizer.read(photo) : recognizer.read(photo, templates: templates)
        return reading.checked(
            photo: photo, against: templates.first { $0.template.name == reading.template }?.template)
    }
}

extension PhotoReading {
    /// With the doubts that need no history: further pages, ranges and checks.
    func checked(photo: Photo, against template: Template?) -> PhotoReading {
        var reading = self
        let values = fields.compactMap { field in field.value.map { (field.name, $0) } }
        let broken = template?.rangeAndCheckFlags(for: Dictionary(uniqueKeysWithValues: values))
        let doubted = Set(fields.filter { !$0.flags.isEmpty }.map(\.name))
        for (index, field) in fields.enumerated() {
            let isPageOpen = template?.field(named: field.name)?.when.keys.contains(where: doubted.contains) == true
            reading.fields[index].flags =
                (field.flags + (broken?[field.name] ?? []) + (isPageOpen ? [.doubtfulPage] : [])).distinct
        }
        if photo.pageCount > 1 { reading.flags.append(.extraPages) }
        return reading
    }
}

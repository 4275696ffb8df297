import Operations
import Platform
import ReadoutCore

extension Command {
    static let templateImport = Command(
        name: "template import", operands: "FILE...", summary: "Add templates from their files",
        details: "A known name gets a new version. Photos that matched no template are read again.",
        examples: ["template import gas/template.json", "template import samples/templates/*"]
    ) { invocation in
        // A bad file is refused before any other is imported.
        let checked = try invocation.paths.map { path in
            let bundle = try TemplateBundle(at: path)
            return (path, bundle, try Refusal.at("\(path)") { try bundle.prepared().features })
        }
        let home = try invocation.home()
        for (path, bundle, features) in checked {
            let stored = try Refusal.at("\(path)") {
                try home.templates.add(bundle, features: features, by: invocation.author)
            }
            try Output.line(stored.summary)
        }
        try home.readUnmatchedPhotos()
    }
}

extension StoredTemplate {
    var summary: String {
        "template \(name), version \(current.number): " + current.fields.map(\.name).joined(separator: ", ")
    }
}

extension Home {
    /// To be called after a template was added or changed. A running daemon does this by itself.
    func readUnmatchedPhotos() throws {
        guard DaemonLock.holder(home: root) == nil, case let rows = try intake.unmatchedPhotos(), !rows.isEmpty else {
            return
        }
        let (reader, progress) = (try PhotoReader(home: self), Progress("reading unmatched photos"))
        var done = 0
        try rows.forEachInParallel(
            width: settings.intake.workers, { try intake.retry($0, examine: reader.examine) }
        ) { _, result in
            if let record = try result.get() { Log.info(record.summary) }
            done += 1
            progress.show(done: done, of: rows.count)
        }
    }
}

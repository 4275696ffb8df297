import Operations
import Platform
import ReadoutCore

extension Command {
    static let templateEdit = Command(
        name: "template edit", operands: "NAME", summary: "Change a template, which makes a new version",
        details: """
            Without options it opens the template's file in your editor. Old records keep the version that read them, \
            until you run `readout reprocess --apply`. After --rename or --rename-field, old and new readings still \
            belong together.
            """,
        options: [.set, .rename, .renameField],
        examples: [
            "template edit gas --set reading.unit=m3 --set reading.cumulative=true",
            "template edit press --set 'checks=total = good + rejected'",
            "template edit gas --rename cellar-gas --rename-field reading=volume",
        ]
    ) { invocation in
        var edit = TemplateEdit()
        edit.name = invocation.text(.rename)
        edit.keys = try invocation.texts(.set).namedAssignments(for: .set)
        edit.renamedFields = try invocation.texts(.renameField).namedAssignments(for: .renameField)
        guard !edit.isEmpty || Terminal.hasInput || editor != nil else {
            throw UsageError("say what to change, with --set, --rename or --rename-field")
        }
        let home = try invocation.home()
        let name = invocation.operands[0]
        let changed =
            try edit.isEmpty
            ? editFile(of: name, in: home, by: invocation.author)
            : home.templates.edit(named: name, edit, by: invocation.author)
        try Output.line(changed.summary)
        try home.readUnmatchedPhotos()
    }

    private static var editor: String? {
        (ThisProcess.variable("VISUAL") ?? ThisProcess.variable("EDITOR"))?.text.nonBlank
    }

    private static func editFile(of name: String, in home: Home, by author: Author) throws -> StoredTemplate {
        var stored = try home.catalog().template(named: name)
        let folder = home.root / "editing-\(UInt32.random(in: 0 ... .max))"
        let file = try home.templates.bundle(of: stored.current).write(to: folder)
        let original = try TemplateBundle(at: file).template
        do {
            try ChildProcess.runInForeground((editor ?? "editor").split(separator: " ").map(String.init) + [file.text])
            let bundle = try TemplateBundle(at: file)
            if bundle.template == original {
                Log.info("Nothing was changed.")
            } else {
                stored = try home.templates.replace(stored, with: bundle, by: author)
            }
        } catch {
            throw Refusal(cause: "edit-is-kept", ["problem": Phrase(error), "file": file])
        }
        for entry in try folder.entries() { try (folder / entry).remove() }
        try folder.remove()
        return stored
    }
}

extension Option {
    fileprivate static let set = Option(
        "set", "KEY=VALUE", "Set FIELD.KEY, medium or checks; an empty value removes the key", repeats: true)
    fileprivate static let rename = Option("rename", "NAME", "Give the template another name")
    fileprivate static let renameField = Option("rename-field", "OLD=NEW", "Give a field another name", repeats: true)
}

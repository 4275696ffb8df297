import Operations
import Platform
import ReadoutCore

extension Command {
    static let templateExtend = Command(
        name: "template extend", operands: "NAME PHOTO", summary: "Teach a further register or page of a display",
        details: """
            Teach the first with `readout template new --when`. Then give one photo of each other register, with its \
            code and its values. Each value becomes a field of its own, which is read only when that code shows.
            """,
        options: [.field, .when, .setKey, .pictures],
        examples: ["template extend tariffs night.jpg --when code=1.8.2 --field night=008210.4"]
    ) { invocation in
        let wanted = try invocation.wantedFields()
        guard let page = try invocation.page(), wanted.contains(where: { $0.name != page.name }) else {
            throw UsageError("give the register's code with --when, and its value with --field")
        }
        let home = try invocation.home()
        let stored = try home.catalog().template(named: invocation.operands[0])
        let known = try home.templates.bundle(of: stored.current)
        let builder = try TemplateBuilder(name: stored.name, photo: invocation.paths[1], home: home)
        if known.template.isMirrored { try builder.undoMirror() }
        let dialogue = TeachingDialogue(builder: builder, name: stored.name, home: home, invocation: invocation)
        _ = try dialogue.place(wanted.filter { $0.name != page.name })
        let (bundle, proof) = try builder.template(extending: known, page: page, invocation.keysToSet())
        try dialogue.report(home.templates.replace(stored, with: bundle, by: invocation.author), proof: proof)
        try home.readUnmatchedPhotos()
        Log.info("If photos of this register have come in already, `readout reprocess --apply` reads their values.")
    }
}

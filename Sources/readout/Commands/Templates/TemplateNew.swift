import Operations
import Platform
import ReadoutCore
import Recognition

extension Command {
    static let templateNew = Command(
        name: "template new", operands: "NAME PHOTO", summary: "Teach a device from one photo",
        details: """
            Type each value as the photo shows it. readout finds the value, and checks that it can read it. If a \
            value appears twice, add @ and the label beside it. Otherwise readout asks which you mean; in a script it \
            takes them from top to bottom. Without --field it lists what it can read, and asks which to keep. Mark \
            needles and pointer dials on the web page or in a template file.
            """,
        options: [.field, .setKey, .record, .replace, .pictures],
        examples: [
            "template new gas photo.jpg --field reading=16082.500",
            "template new water photo.jpg --field reading=00514.089 --field serial=10-035550-AB",
            "template new press screen.jpg --field parts=2298 --field 'oee=0.47@LINE OEE'",
            "template new power photo.jpg --field reading=2015.8 --set reading.decimals=1",
            "template new boiler photo.jpg",
        ]
    ) { invocation in
        let wanted = try invocation.texts(.field).namedAssignments(for: .field).map(WantedField.init)
        var edit = TemplateEdit()
        edit.keys = try invocation.texts(.setKey).namedAssignments(for: .setKey)
        let (home, name, path) = (try invocation.home(), invocation.operands[0], invocation.paths[1])
        if !invocation.has(.replace), let known = try? home.catalog().template(named: name) {
            throw Refusal("there is a template \(known.name) already; choose another name, or add --replace")
        }
        let builder = try TemplateBuilder(name: name, photo: path, home: home)
        let dialogue = TeachingDialogue(builder: builder) { regions in
            let picture = try builder.photo.picture(side: 1600, outlining: regions)
            return try home.templates.save(picture, as: FilePath(name), in: invocation.path(.pictures))
        }
        let (bundle, proof) = try builder.template(
            order: wanted.isEmpty ? dialogue.choose() : dialogue.place(wanted), edit)
        let picture = try dialogue.draw(builder.kept.map { ($0.region, $0.field.name) })
        let stored = try home.templates.add(bundle, by: invocation.author)

        try Table.print(
            ["FIELD", "READS", "UNIT", "SURE", "KIND", "KEYS"], numeric: ["SURE"],
            rows: zip(bundle.template.fields, proof.fields).map { field, reading in
                [
                    .init(field.name), .init(reading.value, .bold), .init(field.unit), .init(reading.percentage),
                    .init(field.kind.rawValue), .init(proposals(for: field)),
                ]
            })
        builder.warnings(about: proof).forEach(Log.warning)
        try Output.line("Saved the \(stored.summary)")
        try Output.line("Its fields are outlined in \(picture)")
        let mayAsk = Terminal.hasInput || wanted.isEmpty
        if try invocation.has(.record) || mayAsk && dialogue.confirm("Save this photo as the first record?") {
            switch try home.intake.takeIn(builder.photo, from: path, examine: PhotoReader(home: home).examine) {
            case .recorded(let record): try Output.line(record.summary)
            default: Log.info("The photo has a record already.")
            }
        }
        try home.readUnmatchedPhotos()
        Log.info("Try it with `readout template test \(name) PHOTO`, and change keys with `readout template edit`.")
    }

    private static func proposals(for field: Field) -> String {
        let keys = [
            field.digits.map { "digits=\($0)" }, field.decimals.map { "decimals=\($0)" },
            field.pattern.map { "pattern=\($0)" },
            field.cumulative ? "cumulative=true (it only counts up)" : nil,
            field.identifies ? "identifies=true (it is the serial)" : nil,
        ]
        return keys.compactMap { $0 }.joined(separator: " ")
    }
}

extension Option {
    static let pictures = Option("pictures", "DIR", "Where to write the outlined photo")
    fileprivate static let field = Option(
        "field", "NAME=VALUE", "A value to find, perhaps followed by @ and the label beside it", repeats: true)
    fileprivate static let setKey = Option(
        "set", "KEY=VALUE", "Set FIELD.KEY, medium or checks, as `template edit` does", repeats: true)
    fileprivate static let record = Option("record", nil, "Save the photo as the first record too")
    fileprivate static let replace = Option("replace", nil, "Make a new version if the name is known")
}

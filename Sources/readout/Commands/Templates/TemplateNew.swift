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
            takes them from top to bottom. Without --field it lists what it can read, and asks which to keep. A gauge \
            or a row of dials is taught by its value too. A unit may follow a value.
            """,
        options: [.field, .when, .mirrored, .setKey, .record, .replace, .pictures],
        examples: [
            "template new gas photo.jpg --field reading=16082.500",
            "template new water photo.jpg --field reading=00514.089 --field serial=10-035550-AB",
            "template new press screen.jpg --field parts=2298 --field 'oee=0.47@LINE OEE'",
            "template new power photo.jpg --field reading=2015.8 --set reading.decimals=1",
            "template new boiler photo.jpg --field 'pressure=1.4 bar'",
            "template new tariffs day.jpg --when code=1.8.1 --field day=012345.6",
            "template new pump photo.jpg",
        ]
    ) { invocation in
        let (wanted, edit) = (try invocation.wantedFields(), try invocation.keysToSet())
        let (home, name, path) = (try invocation.home(), invocation.operands[0], invocation.paths[1])
        if !invocation.has(.replace), let known = try? home.catalog().template(named: name) {
            throw Refusal(cause: "template-exists.replaceable", ["template": known.name])
        }
        let builder = try TemplateBuilder(name: name, photo: path, home: home)
        if invocation.has(.mirrored) { try builder.undoMirror() }
        let dialogue = TeachingDialogue(builder: builder, name: name, home: home, invocation: invocation)
        let page = try invocation.page()
        if page != nil, wanted.isEmpty { throw UsageError("--when needs the values of that register, with --field") }
        let all = [page].compactMap { $0 } + wanted.filter { $0.name != page?.name }
        let (bundle, proof) = try builder.template(
            order: wanted.isEmpty ? dialogue.choose() : dialogue.place(all), page: page, edit)
        try dialogue.report(home.templates.add(bundle, by: invocation.author), proof: proof)

        let mayAsk = Terminal.hasInput || wanted.isEmpty
        if try invocation.has(.record) || mayAsk && dialogue.confirm("Save this photo as the first record?") {
            switch try home.intake.takeIn(builder.original, from: path, examine: PhotoReader(home: home).examine) {
            case .recorded(let record, _): try Output.line(record.summary)
            default: Log.info("The photo has a record already.")
            }
        }
        try home.readUnmatchedPhotos()
        Log.info("Try it with `readout template test \(name) PHOTO`, and change keys with `readout template edit`.")
    }
}

extension Option {
    fileprivate static let mirrored = Option(
        "mirrored", nil, "The camera looks through a mirror; usually this is noticed")
    fileprivate static let record = Option("record", nil, "Save the photo as the first record too")
    fileprivate static let replace = Option("replace", nil, "Make a new version if the name is known")
}

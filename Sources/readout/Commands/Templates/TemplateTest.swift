import Imaging
import Operations
import Platform
import ReadoutCore

extension Command {
    static let templateTest = Command(
        name: "template test", operands: "NAME PHOTO...", summary: "Try a template on photos, and see what is wrong",
        details: "It stores no record. For each photo it writes a picture of the outlined fields and their crops.",
        options: [.pictures, .json], examples: ["template test gas *.jpg"]
    ) { invocation in
        let (home, name) = (try invocation.home(), invocation.operands[0])
        let tester = try TemplateTester(of: name, in: home)
        var failed = 0
        try Array(invocation.paths.dropFirst()).forEachInParallel(width: home.settings.intake.workers, tester.read) {
            path, result in
            do {
                let outcome = try result.get()
                let picture = try home.templates.save(
                    outcome.picture(), as: FilePath("\(name)-") + path.name.text, in: invocation.path(.pictures))
                guard invocation.has(.json) else { return try outcome.print(path, picture: picture) }
                let reading = outcome.reading
                try Output.json([
                    [
                        "file": path.text, "template": reading.template, "flags": reading.flags,
                        "fields": reading.fields,
                        "problems": outcome.problems, "picture": picture.text,
                    ] as JSON
                ])
            } catch let error where !(error is ReportedFailure) {
                failed += 1
                Log.error("\(path): \(error)")
            }
        }
        if failed > 0 { throw ReportedFailure() }
    }
}

extension TemplateTester.Outcome {
    private static let cures: [Flag: String] = [
        .blurred: "hold the camera still, with more light, and not closer than it can focus",
        .glare: "turn the flash off, or take the photo a little from the side",
        .cutOff: "step back until all of it is in the picture",
        .obscured: "clean the glass, or move what is in the way",
        .weakAlignment: "take the photo as the reference was taken",
    ]

    fileprivate var problems: [String] {
        if let otherTemplate { return ["this is another device: the photo matches the template \(otherTemplate)"] }
        guard reading.template != nil else {
            return [
                reading.flags.contains(.blurred)
                    ? "the photo is too blurred to find the device in it; \(Self.cures[.blurred] ?? "")"
                    : "the device was not found: the photo shows another device, or too little of this one"
            ]
        }
        return (reading.flags + reading.fields.flatMap(\.flags)).distinct.map { flag in
            let names =
                reading.flags.contains(flag) ? [] : reading.fields.filter { $0.flags.contains(flag) }.map(\.name)
            return (names.isEmpty ? "" : names.joined(separator: ", ") + ": ") + flag.explanation
                + (Self.cures[flag].map { "; \($0)" } ?? "")
        }
    }

    fileprivate func picture() throws -> Raster {
        let whole = try photo.picture(
            side: 1200, outlining: reading.fields.map { ($0.outline, "\($0.name): \($0.value ?? "?")") })
        return Raster(
            stacking: try [whole] + reading.fields.map { try photo.crop($0.outline, fitting: (whole.width, 140)) })
    }

    fileprivate func print(_ path: FilePath, picture: FilePath) throws {
        let alignment = reading.fields.first?.evidence.map {
            ", \(Int($0.alignment * 100))% of the reference's edges line up"
        }
        try Output.line(
            "\(path.text): " + (problems.isEmpty ? "fine" : "doubtful") + (alignment ?? ""),
            problems.isEmpty ? .green : .yellow)
        try Table.print(
            ["FIELD", "VALUE", "SURE", "OTHERWISE"], numeric: ["SURE"],
            rows: reading.fields.map { field in
                let rivals = field.candidates.filter { $0.value != field.value && $0.confidence > 0.02 }.map(\.value)
                return [
                    .init(field.name), .init(field.value ?? "?", .bold), .init(field.percentage),
                    .init(rivals.joined(separator: " ")),
                ]
            })
        for problem in problems { try Output.line("! \(problem)", .yellow) }
        try Output.line("Picture: \(picture)", .dim)
        try Output.line("")
    }
}

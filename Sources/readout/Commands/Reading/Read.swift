import Imaging
import Operations
import Platform
import ReadoutCore

extension Command {
    static let read = Command(
        name: "read", operands: "PHOTO...", summary: "Read photos, and store nothing",
        details: """
            It finds the counter, display or gauge in each photo by itself. With --template, each photo is read with the \
            template that it matches instead. Nothing is compared with other readings.
            """,
        options: [.allRows, .templateFile, .jobs, .json, .timing],
        examples: [
            "read photo.jpg", "read --all panel.jpg", "read --template gas/template.json photo.jpg",
            "read --template gas --template water --json *.jpg",
        ]
    ) { invocation in
        let listsAll = invocation.has(.allRows)
        if listsAll, invocation.has(.templateFile) {
            throw Refusal(cause: "all-with-template")
        }
        let jobs = try invocation.integer(.jobs, in: 1...64)
        var settings = try settingsForReading(invocation)
        if let jobs { settings.intake.workers = jobs }
        let reader = try FileReader(
            templateFiles: invocation.paths(.templateFile), settings: settings, home: invocation.homeFolder())
        let progress = Progress("reading")
        var (done, failed) = (0, 0)
        try invocation.paths.forEachInParallel(
            width: settings.intake.workers,
            { listsAll ? ReadingView(of: try reader.rows(at: $0)) : ReadingView(of: try reader.read($0)) }
        ) { path, result in
            done += 1
            switch result {
            case .success(let view):
                try view.show(for: path, asJSON: invocation.has(.json))
            case .failure(let error):
                failed += 1
                try ReadingView.show(error, for: path, asJSON: invocation.has(.json))
            }
            progress.show(done: done, of: invocation.paths.count)
        }
        for stage in Stopwatch.Stage.allCases where invocation.has(.timing) {
            Log.info("\(stage.rawValue): \(Int(Stopwatch.spent(in: stage) * 1000)) ms")
        }
        if failed > 0 { throw Refusal(cause: "unread-files", ["count": failed]) }
    }

    /// The home's thresholds and models apply, but someone without access to the service's home can read too.
    private static func settingsForReading(_ invocation: Invocation) throws -> Settings {
        let folder = try invocation.homeFolder()
        guard folder == HomeFolder.serviceRoot, !folder.isWritableFolder else { return try Settings(home: folder) }
        Log.warning("no access to \(folder), so its settings and models are not used")
        return Settings()
    }
}

extension Option {
    fileprivate static let allRows = Option("all", nil, "List every counter and row of a display, with its label")
    fileprivate static let timing = Option("timing", nil, "Report the processor time of each stage")
    fileprivate static let templateFile = Option(
        "template", "FILE", "A template file, its folder, or the name of a stored template", repeats: true)
}

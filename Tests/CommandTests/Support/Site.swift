import FoundationEssentials
import Glibc
import Platform
import ReadoutCore
import Seeded

/// A temporary folder with a home in it, and the real binary to work on it.
final class Site {
    static let binary = ("/proc/self/exe" as FilePath).resolved.parent / "readout"
    static let project = FilePath(#filePath).parent.parent.parent.parent

    let folder: FilePath
    var environment: [String: String] = [:]

    var home: FilePath { folder / "home" }
    var inbox: FilePath { home / "inbox" }

    /// `templates` are names of sample templates. Files settle quickly unless `settings` is nil.
    init(templates: [String] = [], settings: String? = "") throws {
        folder = (ThisProcess.variable("TMPDIR") ?? "/tmp").resolved / "readout-test-\(UInt64.random(in: 0 ... .max))"
        try inbox.createFolder()
        environment = ["READOUT_HOME": home.text, "READOUT_MODELS": (Self.project / ".deps/test-models").text]
        if let settings { try configure(settings) }
        if !templates.isEmpty { try start(["template", "import"] + templates.map(Sample.template)).finish().success() }
    }

    deinit { _ = try? tool("rm", "-rf", folder) }

    /// `settings` is TOML with dotted keys. Unless it says otherwise there is one worker, so that the photos of one
    /// `ingest` get their record numbers in the order of their names.
    func configure(_ settings: String) throws {
        let settle = settings.contains("settle_seconds") ? "" : "intake.settle_seconds = 0.3\n"
        let workers = settings.contains("intake.workers") ? "" : "intake.workers = 1\n"
        try (home / "readout.toml").write(settle + workers + settings + "\n")
    }

    func start(_ arguments: [FilePath], input: String = "") throws -> Process {
        try Process([Self.binary] + arguments, environment: environment, input: input, folder: folder)
    }

    /// `line` is split at spaces; `more` is not.
    func attempt(_ line: String, _ more: FilePath..., input: String = "") throws -> Outcome {
        try start(Self.words(line) + more, input: input).finish()
    }

    @discardableResult
    func run(_ line: String, _ more: FilePath..., input: String = "") throws -> String {
        try start(Self.words(line) + more, input: input).finish().success()
    }

    /// The message of a command that must fail with this status.
    func refusal(_ line: String, _ more: FilePath..., status: Int = 1) throws -> String {
        let outcome = try start(Self.words(line) + more).finish()
        guard outcome.status == status else {
            throw Mishap("exit status \(outcome.status): \(outcome.errors)\(outcome.output)")
        }
        return outcome.errors
    }

    func json(_ line: String, _ more: FilePath...) throws -> [JSON] {
        try JSON.lines(start(Self.words(line) + more + ["--json"]).finish().success())
    }

    func records(_ options: String = "") throws -> [JSON] { try json("records " + options) }
    func record(file: String) throws -> JSON { try records().first { $0.text("file") == file } ?? .null }

    func daemon() throws -> Process {
        let daemon = try start(["watch"])
        try daemon.expect("watching ")
        return daemon
    }

    /// Renames the file in, whole.
    func drop(_ bytes: Data, as name: FilePath) throws {
        try (inbox / name).parent.createFolder()
        try (folder / "dropping").overwrite(bytes)
        try (folder / "dropping").rename(to: inbox / name)
    }

    func ingest(_ files: [(name: FilePath, bytes: Data)]) throws {
        for (name, bytes) in files { try drop(bytes, as: name) }
        try run("watch --once")
    }

    func ingest(samples: Sample...) throws { try ingest(samples.map { (FilePath($0.rawValue), try $0.bytes) }) }

    /// Writes a file beside the home.
    @discardableResult
    func file(_ name: FilePath, _ text: String) throws -> FilePath {
        try (folder / name).write(text)
        return folder / name
    }

    /// The paths of all files below a folder of the home.
    func files(in name: FilePath) throws -> [String] {
        try tool("find", home / name, "-type", "f", "-printf", "%P\\0").split(separator: "\0").map(String.init).sorted()
    }

    func exported(_ template: String) throws -> [String] { try (home / "exports/\(template).csv").contents.lines }

    private static func words(_ line: String) -> [FilePath] { line.split(separator: " ").map { FilePath(String($0)) } }
}

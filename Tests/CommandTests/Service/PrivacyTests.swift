import Platform
import ReadoutCore
import Testing

/// The daemon runs with a cleared environment in a network namespace of its own, and strace sees what it tries.
@Suite struct PrivacyTests {
    /// ONNX Runtime's telemetry, if it is on, calls out about ten seconds after it starts.
    private static let observation = Duration.seconds(30)
    /// The C library opens these files of the machine itself, for the names of users and for the system's log.
    private static let systemSockets = ["\"/var/run/nscd/socket\"", "\"/dev/log\""]
    private static let changingCalls: Set = [
        "creat", "mkdir", "mkdirat", "mknod", "mknodat", "rename", "renameat", "renameat2", "link", "linkat", "symlink",
        "symlinkat", "unlink", "unlinkat", "rmdir", "truncate",
    ]

    private let site: Site

    init() throws { site = try Site(templates: ["water", "panel"], settings: "intake.workers = 1") }

    private func startObserved(_ arguments: FilePath...) throws -> Process {
        let user = site.folder / "user"
        try user.createFolder()
        let confinement: [FilePath] = ["unshare", "--map-root-user", "--net"]
        let tracing: [FilePath] = ["strace", "-Df", "--seccomp-bpf", "-e", "trace=%network,%file", "-o", "trace"]
        let environment: [FilePath] = ["env", "-i", "HOME=\(user)", "READOUT_MODELS=\(Site.project)/.deps/test-models"]
        return try Process(
            confinement + tracing + environment + [Site.binary, "watch", "--home", site.home] + arguments,
            folder: site.folder)
    }

    private func findings() throws -> (connections: [String], outsideWrites: [String]) {
        let calls = try (site.folder / "trace").contents.lines.map { line in
            (name: String(line.drop { !$0.isLetter }.prefix { $0 != "(" }), line: line)
        }
        let connections = calls.filter { name, line in
            if name == "socket" { return !line.contains("AF_UNIX") }
            return name == "connect" && !Self.systemSockets.contains(where: line.contains)
        }
        let writes = calls.filter { name, line in
            let opensToWrite =
                name.hasPrefix("open") && ["O_WRONLY", "O_RDWR", "O_CREAT"].contains(where: line.contains)
            return opensToWrite || Self.changingCalls.contains(name)
        }
        let paths = writes.flatMap { $0.line.split(separator: "\"").enumerated().filter { $0.offset % 2 == 1 } }
        try #require(paths.contains { $0.element.hasSuffix("readout.db") }, "the trace misses the daemon's writes")
        let outside = paths.map { String($0.element) }.filter { !FilePath($0).isInside(site.home) }
        return (connections.map(\.line), outside.distinct)
    }

    @Test func aDaemonThatReadsPhotosCallsNobodyAndWritesOnlyToItsHome() throws {
        let daemon = try startObserved()
        var number = 0
        func read(_ sample: Sample) throws {
            number += 1
            try site.drop(sample.copy(number), as: "\(number).jpg")
            try daemon.expect("\(number).jpg: record")
        }
        // The time counts from the first photo, for which the networks are loaded.
        try read(.panel1)
        let end = ContinuousClock.now + Self.observation
        while .now < end { try read(.water1) }
        try daemon.stop().success()
        let (connections, outsideWrites) = try findings()
        #expect(connections == [] && outsideWrites == [])
        #expect(try Set(site.records().texts("template")) == ["water", "panel"])
    }

    @Test func aConnectionAndAWriteElsewhereWouldBeSeen() throws {
        try site.configure("mqtt.host = '127.0.0.1'\nfolders.exports = '\(site.folder)/elsewhere'")
        _ = try startObserved("--once").finish()
        let (connections, outsideWrites) = try findings()
        #expect(connections.contains { $0.contains("htons(1883)") })
        #expect(outsideWrites.contains("\(site.folder)/elsewhere/water.csv"))
    }
}

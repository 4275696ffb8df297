import Glibc
import Platform
import ReadoutCore

/// The file by which a daemon holds its home. It has the daemon's process id, and below that any current trouble.
public final class DaemonLock: Sendable {
    private let file: OpenFile

    public init(home root: FilePath) throws {
        file = try OpenFile(Self.path(in: root), flags: O_RDWR | O_CREAT)
        guard try file.lock() else {
            let process = Self.holder(home: root)?.pid
            throw Refusal(
                cause: process == nil ? "already-watching" : "already-watching.known",
                ["home": root, "process": process])
        }
        report(troubles: [])
    }

    /// On a full disk this may fail, which only costs `status` a detail.
    public func report(troubles: [String]) {
        try? file.replaceLines(with: ["\(ThisProcess.id)"] + troubles.map(\.printable))
    }

    /// Nil when no daemon runs.
    public static func holder(home root: FilePath) -> (pid: Int?, troubles: [String])? {
        guard let file = try? OpenFile(path(in: root)), file.isLocked else { return nil }
        let lines = String(decoding: (try? file.read(upTo: 100_000)) ?? .init(), as: UTF8.self).split(separator: "\n")
        return (lines.first.flatMap { Int($0) }, lines.dropFirst().map(String.init))
    }

    private static func path(in root: FilePath) -> FilePath { root / "daemon.lock" }
}

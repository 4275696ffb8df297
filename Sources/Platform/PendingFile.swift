import Glibc

/// Writes files under a hidden name first, so that nobody ever sees half of one.
public enum PendingFile {
    private static let prefix = ".readout-pending-"

    /// `staging` is a folder on the same file system, by default the file's own.
    public static func write(_ path: FilePath, staging: FilePath? = nil, content: (OpenFile) throws -> Void) throws {
        try write(path, in: staging ?? path.parent) { file, _ in try content(file) }
    }

    /// For a library that wants a path. `fill` writes into the empty file at the one that it is given.
    public static func create(_ path: FilePath, fill: (FilePath) throws -> Void) throws {
        try write(path, in: path.parent) { _, pending in try fill(pending) }
    }

    private static func write(_ path: FilePath, in folder: FilePath, content: (OpenFile, FilePath) throws -> Void)
        throws
    {
        let pending = folder / "\(prefix)\(getpid())-\(UInt32.random(in: 0 ... .max))"
        do {
            let file = try OpenFile(pending, flags: O_WRONLY | O_CREAT | O_EXCL, label: folder)
            try content(file, pending)
            try file.sync()
            try pending.rename(to: path)
        } catch {
            try? pending.remove()
            throw error
        }
        try path.parent.sync()
    }

    /// Removes what killed processes left behind. Call it before this process writes anything there.
    public static func sweep(_ folder: FilePath) {
        for name in (try? folder.entries()) ?? [] where name.text.hasPrefix(prefix) {
            guard let writer = pid_t(name.text.dropFirst(prefix.count).prefix { $0 != "-" }) else { continue }
            if writer == getpid() || (kill(writer, 0) != 0 && errno == ESRCH) { try? (folder / name).remove() }
        }
    }
}

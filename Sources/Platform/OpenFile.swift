import CSystem
import FoundationEssentials
import Glibc

/// A file descriptor that is closed with this object.
public final class OpenFile: Sendable {
    public let descriptor: Int32
    private let label: FilePath

    public init(adopting descriptor: Int32, label: FilePath) {
        self.descriptor = descriptor
        self.label = label
    }

    /// `label` is the path that messages name.
    public convenience init(_ path: FilePath, flags: Int32 = O_RDONLY, label: FilePath? = nil) throws {
        let verb = flags & O_CREAT == 0 ? "open" : "write"
        let descriptor = try SystemError.check("\(verb) \(label ?? path)") {
            path.withCString { open($0, flags | O_CLOEXEC | O_NOCTTY, 0o666) }
        }
        self.init(adopting: descriptor, label: label ?? path)
    }

    /// A file with no path, ready to be read from its start.
    public static func inMemory(_ content: Data) throws -> OpenFile {
        let file = OpenFile(adopting: try SystemError.check("make a buffer", system_memory_file), label: "a buffer")
        try file.write(content)
        lseek(file.descriptor, 0, SEEK_SET)
        return file
    }

    deinit { close(descriptor) }

    /// Of this very file, whatever has its path by now.
    public func status() throws -> FileStatus {
        var raw = stat()
        try SystemError.check("examine \(label)") { fstat(descriptor, &raw) }
        return FileStatus(raw)
    }

    /// Reads until the end, or until it has `limit` bytes.
    public func read(upTo limit: Int) throws -> Data {
        var data = Data(count: min(limit, max(try status().size + 1, 4096)))
        var filled = 0
        while filled < limit {
            if filled == data.count { data.count = min(limit, filled * 2) }
            let count = try data.withUnsafeMutableBytes { buffer in
                try SystemError.check("read \(label)") {
                    Glibc.read(descriptor, buffer.baseAddress?.advanced(by: filled), buffer.count - filled)
                }
            }
            if count == 0 { break }
            filled += count
        }
        data.count = filled
        return data
    }

    /// All of it, or it throws.
    public func write(_ data: Data) throws {
        try data.withUnsafeBytes { buffer in
            var written = 0
            while written < buffer.count {
                written += try SystemError.check("write \(label)") {
                    Glibc.write(descriptor, buffer.baseAddress?.advanced(by: written), buffer.count - written)
                }
            }
        }
    }

    /// Replaces all from the byte `start` on, in place, so that a lock on the file stays. One write covers the old
    /// lines, so a death at any moment leaves either those or the new ones, perhaps with empty lines after them.
    public func replaceLines(with lines: [String], from start: Int = 0) throws {
        let text = Data(lines.map { $0 + "\n" }.joined().utf8)
        let surplus = max(0, try status().size - start - text.count)
        lseek(descriptor, start, SEEK_SET)
        try write(text + Data(repeating: UInt8(ascii: "\n"), count: surplus))
        try SystemError.check("write \(label)") { ftruncate(descriptor, start + text.count) }
    }

    /// Makes what was written survive a power cut.
    public func sync() throws {
        do {
            try SystemError.check("write \(label)") { fsync(descriptor) }
        } catch let error as SystemError where error.code == EINVAL {
            // Some network file systems cannot sync a folder.
        }
    }

    /// False if another process holds the lock.
    public func lock() throws -> Bool {
        do {
            try SystemError.check("lock \(label)") { system_lock(descriptor) }
            return true
        } catch let error as SystemError where error.code == EAGAIN || error.code == EACCES {
            return false
        }
    }

    /// Waits until no other process is inside such a block for the same file.
    public func exclusively<Result>(_ body: () throws -> Result) rethrows -> Result {
        flock(descriptor, LOCK_EX)
        defer { flock(descriptor, LOCK_UN) }
        return try body()
    }

    /// When the process crashes, it first writes this line over the start of this file.
    public func noteCrashes(as line: String) { system_note_crashes(descriptor, line + "\n") }

    /// Returns when one of the files has something to read, or after `timeout`.
    public static func wait(for files: [OpenFile], timeout: Duration) {
        var requests = files.map { pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0) }
        poll(&requests, nfds_t(requests.count), Int32(clamping: Int(max(0, timeout / .milliseconds(1)).rounded(.up))))
    }

    /// What a descriptor that does not block has ready. Empty if nothing.
    func readAvailable() -> [UInt8] {
        [UInt8](unsafeUninitializedCapacity: 65536) { buffer, count in
            count = max(0, Glibc.read(descriptor, buffer.baseAddress, buffer.count))
        }
    }

    public var isLocked: Bool { system_is_locked(descriptor) == 1 }

    /// False also where Linux will not say, as on network mounts.
    public var hasWriter: Bool { label.parent.withCString { system_has_writer(descriptor, $0) } == 1 }
}

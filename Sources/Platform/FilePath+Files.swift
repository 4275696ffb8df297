import CSystem
import FoundationEssentials
import Glibc

extension FilePath {
    /// Large files are copied and compared in pieces of this size.
    private static let chunkBytes = 1 << 22

    /// Nil if nothing is there.
    public func status(followingLinks: Bool = true) throws -> FileStatus? {
        var raw = stat()
        do {
            try SystemError.check("examine \(self)") {
                withCString { fstatat(AT_FDCWD, $0, &raw, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) }
            }
            return FileStatus(raw)
        } catch let error as SystemError where error.code == ENOENT || error.code == ENOTDIR {
            return nil
        }
    }

    public var exists: Bool { (try? status()) != nil }
    public var isWritableFolder: Bool { withCString { access($0, R_OK | W_OK | X_OK) } == 0 }
    /// Nobody could write to it, whatever their rights.
    public var isOnReadOnlyDisk: Bool { withCString { access($0, W_OK) != 0 && errno == EROFS } }

    /// What an ordinary user may still write on its disk. Nil if that cannot be told.
    public var freeBytes: Int? {
        var disk = statvfs()
        return withCString { statvfs($0, &disk) } == 0 ? Int(clamping: disk.f_bavail * disk.f_frsize) : nil
    }

    /// Reads one byte past `limit` at most, which is enough for the caller to see that the file is too large.
    public func read(limit: Int) throws -> Data { try OpenFile(self).read(upTo: limit + 1) }

    /// Replaces the file in one step that survives a power cut.
    public func write(_ data: Data) throws { try PendingFile.write(self) { try $0.write(data) } }

    /// The copy appears whole or not at all, and survives a power cut.
    public func copy(to destination: FilePath) throws {
        let source = try OpenFile(self, flags: O_RDONLY | O_NONBLOCK)
        try PendingFile.write(destination) { copy in
            while case let chunk = try source.read(upTo: Self.chunkBytes), !chunk.isEmpty { try copy.write(chunk) }
        }
    }

    /// Neither file is held in memory whole.
    public func hasSameContent(as other: FilePath) throws -> Bool {
        let (mine, theirs) = (try OpenFile(self), try OpenFile(other))
        while true {
            let chunk = try mine.read(upTo: Self.chunkBytes)
            guard try chunk == theirs.read(upTo: Self.chunkBytes) else { return false }
            if chunk.isEmpty { return true }
        }
    }

    /// With its parents, each made durable.
    public func createFolder() throws {
        guard try status()?.isFolder != true else { return }
        if parent != self { try parent.createFolder() }
        do {
            try SystemError.check("create the folder \(self)") { withCString { mkdir($0, 0o777) } }
        } catch let error as SystemError where error.code == EEXIST && (try? status())?.isFolder == true {
            // Another thread or process was faster.
        }
        try parent.sync()
    }

    /// A new temporary folder that no other user can look into.
    public static func makePrivateFolder() throws -> FilePath {
        let parent = ThisProcess.variable("TMPDIR") ?? "/tmp"
        var name = (parent / "readout-XXXXXX").bytes.map(CChar.init(truncatingIfNeeded:)) + [0]
        guard mkdtemp(&name) != nil else { throw SystemError(code: errno, action: "create a folder in \(parent)") }
        return FilePath(cString: name)
    }

    /// Makes a file's content, or a folder's entries, survive a power cut.
    public func sync() throws { try OpenFile(self).sync() }

    /// The names in a folder, in order.
    public func entries() throws -> [FilePath] {
        guard let folder = withCString({ opendir($0) }) else { throw SystemError(code: errno, action: "list \(self)") }
        defer { closedir(folder) }
        var names: [FilePath] = []
        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        while let entry = readdir(folder) {
            names.append(FilePath(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)))
        }
        return names.filter { $0 != "." && $0 != ".." }.sorted()
    }

    /// In one step, and so within one file system. Unless `replacing`, it fails if the destination exists.
    public func rename(to destination: FilePath, replacing: Bool = true) throws {
        try SystemError.check("move \(self) to \(destination)") {
            withCString { from in
                destination.withCString {
                    replacing ? Glibc.rename(from, $0) : system_rename_without_replacing(from, $0)
                }
            }
        }
    }

    /// Removes a file or an empty folder, if it is there.
    public func remove() throws {
        do {
            try SystemError.check("remove \(self)") { withCString { Glibc.remove($0) } }
        } catch let error as SystemError where error.code == ENOENT {}
    }
}

import FoundationEssentials
import Glibc
import Imaging
import Platform

/// The folder that photos arrive in. A file leaves it only after its bytes are safe elsewhere.
public struct Inbox: Sendable {
    /// A regular file, as it was when it was seen.
    public struct File: Sendable {
        /// Relative to the inbox.
        public let path: FilePath
        public let status: FileStatus
    }

    /// What one look through the inbox found.
    public struct Scan {
        public var files: [File] = []
        /// Folders that could not be looked into.
        public var errors: [any Error] = []
    }

    /// What a file is called in the moment before it is removed.
    private static let leavingPrefix = Array(".readout-leaving-".utf8)
    private static let ignoredNames: Set = [
        "@eadir", "thumbs.db", "desktop.ini", "#recycle", "#snapshot", "$recycle.bin", "lost+found",
    ]
    private static let ignoredEndings = [
        ".part", ".partial", ".filepart", ".crdownload", ".tmp", ".temp", ".!sync", "~",
    ]

    public let folder: FilePath

    public init(folder: FilePath) { self.folder = folder }

    /// Hidden files, and those that other programs are still working on.
    public static func ignores(_ name: FilePath) -> Bool {
        guard !name.bytes.starts(with: leavingPrefix) else { return false }
        let text = name.text.lowercased()
        return name.bytes.first == UInt8(ascii: ".") || text.hasPrefix("~syncthing~") || text.hasPrefix("~$")
            || ignoredNames.contains(text) || ignoredEndings.contains(where: text.hasSuffix)
    }

    /// Lists what is at or below `path`, following no links. `entering` is told of each folder before it is listed.
    public func scan(_ path: FilePath = "", entering: (FilePath) -> Void = { _ in }) -> Scan {
        var (scan, pending) = (Scan(), [path])
        while let next = pending.popLast() {
            do {
                guard let status = try (folder / next).status(followingLinks: next == "") else { continue }
                if status.isFile { scan.files.append(File(path: next, status: status)) }
                guard status.isFolder else { continue }
                entering(next)
                pending += try (folder / next).entries().reversed().filter { !Self.ignores($0) }.map { next / $0 }
            } catch {
                if (error as? SystemError)?.code != ENOENT { scan.errors.append(error) }
            }
        }
        return scan
    }

    /// Nil if the file is no longer as it was seen, even if it changed only while being read.
    public func read(_ file: File) throws -> Arrival? {
        guard let opened = try open(file) else { return nil }
        guard file.status.size <= Photo.maximumBytes else { throw PhotoError.fileTooLarge }
        let bytes = try opened.read(upTo: file.status.size + 1)
        guard bytes.count == file.status.size, try opened.status().stamp == file.status.stamp else { return nil }
        return Arrival(path: Self.arrivalPath(file.path), bytes: bytes, modified: file.status.modified)
    }

    /// Nil unless the file is a whole JPEG or PNG that nobody is writing to, which need not be waited for.
    public func readIfComplete(_ file: File) throws -> Arrival? {
        guard file.status.size <= Photo.maximumBytes, let opened = try open(file),
            Photo.showsWhenComplete(try opened.read(upTo: 16)), !opened.hasWriter
        else { return nil }
        return try read(file).flatMap { Photo.isComplete($0.bytes) ? $0 : nil }
    }

    /// False also where the file system cannot tell.
    public func isOpenForWriting(_ file: File) -> Bool { (try? open(file))?.hasWriter == true }

    /// Removes the file unless it has changed since it was seen. Renaming it first shuts out a writer who would
    /// replace it between the check and the removal; what a crash leaves under that name is simply taken in again.
    public func remove(_ file: File) throws {
        let path = folder / file.path
        guard try path.status(followingLinks: false)?.stamp == file.status.stamp else { return }
        var leaving = path.parent / FilePath(bytes: (Self.leavingPrefix + path.name.bytes).prefix(240))
        if leaving == path || leaving.exists { leaving = leaving + "-\(UInt32.random(in: 0 ... .max))" }
        do {
            try path.rename(to: leaving)
        } catch let error as SystemError where error.code == ENOENT {
            return
        }
        if try leaving.status(followingLinks: false)?.contentStamp == file.status.contentStamp {
            try leaving.remove()
        } else {
            try? leaving.rename(to: path, replacing: false)
        }
    }

    static func arrivalPath(_ path: FilePath) -> FilePath {
        let name = path.name.bytes
        guard name.starts(with: leavingPrefix) else { return path }
        return arrivalPath(FilePath(bytes: path.bytes.dropLast(name.count) + name.dropFirst(leavingPrefix.count)))
    }

    /// Whatever has taken the file's place since, a link is not followed and a FIFO does not block.
    private func open(_ file: File) throws -> OpenFile? {
        do {
            let opened = try OpenFile(folder / file.path, flags: O_RDONLY | O_NOFOLLOW | O_NONBLOCK)
            return try opened.status().stamp == file.status.stamp ? opened : nil
        } catch let error as SystemError where [ENOENT, ENOTDIR, ELOOP, ENXIO].contains(error.code) {
            return nil
        }
    }
}

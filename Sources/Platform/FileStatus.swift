import Glibc
import ReadoutCore

/// What the file system said about a file at one moment.
public struct FileStatus: Sendable {
    private let raw: stat

    init(_ raw: stat) { self.raw = raw }

    public var isFile: Bool { raw.st_mode & S_IFMT == S_IFREG }
    public var isFolder: Bool { raw.st_mode & S_IFMT == S_IFDIR }
    public var size: Int { Int(raw.st_size) }
    public var modified: Instant { Instant(secondsSince1970: raw.st_mtim.tv_sec) }
    /// When it was last written, renamed or otherwise touched. No program can set this back.
    public var changed: Instant { Instant(secondsSince1970: raw.st_ctim.tv_sec) }
    /// Set up so that a group works in it together.
    public var isSharedWithGroup: Bool { raw.st_mode & (S_ISGID | S_IWGRP) == S_ISGID | S_IWGRP }
    public var groupName: String { getgrgid(raw.st_gid).map { String(cString: $0.pointee.gr_name) } ?? "\(raw.st_gid)" }

    /// By its owner, group and mode alone. Nil if there is no such user.
    public func isWritable(byUser name: String) -> Bool? {
        guard let user = getpwnam(name)?.pointee else { return nil }
        if raw.st_uid == user.pw_uid { return raw.st_mode & S_IWUSR != 0 }
        let isInGroup = raw.st_gid == user.pw_gid || groupMembers.contains(name)
        return raw.st_mode & (isInGroup ? S_IWGRP : S_IWOTH) != 0
    }

    /// As the system lists them now. A login from before a change still has its old groups.
    public var groupMembers: [String] {
        guard let members = getgrgid(raw.st_gid)?.pointee.gr_mem else { return [] }
        return sequence(first: members) { $0 + 1 }.prefix { $0.pointee != nil }.compactMap {
            $0.pointee.map { String(cString: $0) }
        }
    }

    /// Differs after a write or a replacement, but not after a renaming.
    public var contentStamp: String { "\(raw.st_ino) \(size) \(raw.st_mtim.tv_sec).\(raw.st_mtim.tv_nsec)" }
    /// Differs after any change.
    public var stamp: String { "\(contentStamp) \(raw.st_ctim.tv_sec).\(raw.st_ctim.tv_nsec)" }
}

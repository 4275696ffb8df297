import FoundationEssentials
import Glibc
import Platform
import ReadoutCore

/// Where files that cannot be read go, each with its reason beside it.
public struct FailedFolder: Sendable {
    private static let reasonEnding = ".reason.txt"

    public let folder: FilePath

    public var count: Int { (try? folder.entries())?.count { $0.text.hasSuffix(Self.reasonEnding) } ?? 0 }

    /// Keeps a durable copy. The same file set aside twice takes one place.
    public func keep(_ arrival: Arrival, reason: String) throws {
        let target = try place(for: arrival.path, mark: arrival.bytes.sha256) {
            try $0.read(limit: arrival.bytes.count) == arrival.bytes
        }
        try explain(target, origin: arrival.path, reason: reason)
        try target.write(arrival.bytes)
    }

    /// For a file that is too large to read. If it must stay in the inbox, only the reason is written.
    public func keep(_ file: Inbox.File, of inbox: Inbox, moving: Bool, reason: String) throws {
        let origin = Inbox.arrivalPath(file.path)
        let target = try place(for: origin, mark: Data(file.status.contentStamp.utf8).sha256) { _ in false }
        try explain(target, origin: origin, reason: reason)
        guard moving else { return }
        do {
            try (inbox.folder / file.path).rename(to: target)
            try folder.sync()
        } catch let error as SystemError where error.code == EXDEV {
            try (inbox.folder / file.path).copy(to: target)
        }
    }

    /// A file is as old as its reason. One that has none was not put here by readout, and is not listed.
    func files(setAsideBefore instant: Instant) throws -> [FilePath] {
        guard folder.exists else { return [] }
        return try folder.entries().filter { $0.text.hasSuffix(Self.reasonEnding) }.compactMap { reason in
            guard let status = try (folder / reason).status(), status.modified < instant else { return nil }
            let name = FilePath(bytes: reason.bytes.dropLast(Self.reasonEnding.utf8.count))
            return name == "" ? nil : folder / name
        }
    }

    /// The reason goes last, so that a file which will not go is listed again.
    func remove(_ file: FilePath) throws {
        try file.remove()
        try (file + Self.reasonEnding).remove()
    }

    /// The file's own name, unless another file has it or it could pass for a reason.
    private func place(for origin: FilePath, mark: String, isSame: (FilePath) throws -> Bool) throws -> FilePath {
        try folder.createFolder()
        let name = origin.name.bytes
        let plain = folder / origin.name
        if (1...220).contains(name.count), !origin.text.hasSuffix(Self.reasonEnding), try !plain.exists || isSame(plain)
        {
            return plain
        }
        let dot = name.lastIndex(of: UInt8(ascii: ".")).flatMap { name.count - $0 <= 10 ? $0 : nil } ?? name.count
        return folder / FilePath(bytes: name[..<dot].prefix(200) + "-\(mark.prefix(8))".utf8 + name[dot...])
    }

    private func explain(_ target: FilePath, origin: FilePath, reason: String) throws {
        try (target + Self.reasonEnding).write(Data("\(origin): \(reason.printable)\n".utf8))
    }
}

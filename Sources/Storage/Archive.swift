import FoundationEssentials
import Platform
import ReadoutCore

/// The original photos, each named by its SHA-256, so that storing one twice is harmless.
public struct Archive: Sendable {
    public let folder: FilePath

    public init(folder: FilePath) { self.folder = folder }

    /// Where it lies, or would lie.
    public func path(of photo: ArchivedPhoto) -> FilePath {
        folder / "\(photo.sha256.prefix(2))/\(photo.sha256).\(photo.fileExtension)"
    }

    /// When this returns, the photos survive a power cut.
    public func store(_ photos: [(photo: ArchivedPhoto, bytes: Data)]) throws {
        for (photo, bytes) in photos {
            let path = path(of: photo)
            try path.parent.createFolder()
            try PendingFile.write(path, staging: folder) { try $0.write(bytes) }
        }
        // A process that was killed may have made a subfolder and not have synced its entry.
        if !photos.isEmpty { try folder.sync() }
    }

    /// When this returns, the photo is not there. Refuses if its folder is missing, as on a disk that is not mounted.
    public func remove(_ photo: ArchivedPhoto) throws {
        let path = path(of: photo)
        guard try path.parent.status() != nil else {
            throw Refusal(cause: "archive-is-missing", ["folder": path.parent])
        }
        try path.remove()
    }

    /// Makes the removal of these photos survive a power cut.
    public func syncFolders(of photos: [ArchivedPhoto]) throws {
        for folder in Set(photos.map { path(of: $0).parent }) { try folder.sync() }
    }

    /// Refuses a photo that is missing or no longer has its hash.
    public func bytes(of photo: ArchivedPhoto) throws -> Data {
        guard !photo.isPruned else { throw Refusal(cause: "photo-was-pruned") }
        let path = path(of: photo)
        guard try path.status() != nil else { throw Refusal(cause: "photo-is-missing", ["path": path]) }
        let bytes = try path.read(limit: photo.size)
        guard bytes.sha256 == photo.sha256 else { throw Refusal(cause: "photo-is-damaged", ["path": path]) }
        return bytes
    }
}

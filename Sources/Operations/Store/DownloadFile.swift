import FoundationEssentials
import Platform
import ReadoutCore

/// A file that is handed over whole, and kept nowhere.
public struct DownloadFile: Sendable {
    /// Far more than the statements of a large estate take.
    private static let mostBytes = 400_000_000

    public let name: String
    public let bytes: Data

    private init(_ path: FilePath) throws {
        (name, bytes) = (path.name.text, try path.read(limit: Self.mostBytes))
        guard bytes.count <= Self.mostBytes else { throw Refusal(cause: "download-too-large") }
    }

    /// `write` fills a new folder, and returns the file to hand over.
    static func make(_ write: (_ folder: FilePath) throws -> FilePath) throws -> DownloadFile {
        let folder = try FilePath.makePrivateFolder()
        defer {
            for name in (try? folder.entries()) ?? [] { try? (folder / name).remove() }
            try? folder.remove()
        }
        return try DownloadFile(write(folder))
    }
}

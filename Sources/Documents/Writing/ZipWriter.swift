import CZip
import Platform
import ReadoutCore

/// Packs files into a zip archive, with libzip.
public enum ZipWriter {
    /// Each under its own name, without its folder.
    public static func pack(_ files: [FilePath], into path: FilePath) throws {
        guard let archive = path.withCString({ zip_open($0, ZIP_CREATE | ZIP_EXCL, nil) }) else {
            throw Refusal(cause: "cannot-write", ["path": path])
        }
        let areAdded = files.allSatisfy { file in
            guard let source = file.withCString({ zip_source_file(archive, $0, 0, 0) }) else { return false }
            if zip_file_add(archive, file.name.text, source, ZIP_FL_ENC_UTF_8) >= 0 { return true }
            zip_source_free(source)
            return false
        }
        guard !areAdded || zip_close(archive) != 0 else { return }
        defer { zip_discard(archive) }
        throw Refusal(
            cause: "cannot-write.explained", ["path": path, "problem": String(cString: zip_strerror(archive))])
    }
}

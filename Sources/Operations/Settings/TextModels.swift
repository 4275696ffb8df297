import FoundationEssentials
import Platform
import ReadoutCore
import Recognition

/// The optional networks that read print better than Tesseract does.
public enum TextModels {
    /// One file of the text models, as it is fetched.
    public struct File: Sendable {
        /// Below the models folder.
        let path: FilePath
        let repository: String
        /// The commit that has this very file, whatever is published later.
        let revision: String
        let sha256: String
    }

    /// The largest file has 21 MB.
    private static let mostBytes = 100_000_000

    public static let hub = "https://huggingface.co"
    public static let files = [
        File(
            path: "det/inference.onnx", repository: "PaddlePaddle/PP-OCRv6_small_det_onnx",
            revision: "28fe5895c24fd108c19eb3e8479f4ab385fbfc62",
            sha256: "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e"),
        File(
            path: "rec/inference.onnx", repository: "PaddlePaddle/PP-OCRv6_small_rec_onnx",
            revision: "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
            sha256: "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"),
        File(
            path: "rec/inference.yml", repository: "PaddlePaddle/PP-OCRv6_small_rec_onnx",
            revision: "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
            sha256: "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"),
    ]

    /// Nil when there are none.
    public static func folder(settings: Settings) -> FilePath? {
        let own = settings.folders.models
        return ThisProcess.variable("READOUT_MODELS") ?? (files.allSatisfy { (own / $0.path).exists } ? own : nil)
    }

    /// Downloads the files that are missing or differ. Nothing is kept that does not have its pinned hash.
    public static func fetch(
        _ files: [File] = files, from hub: String, into folder: FilePath, progress: (String) -> Void
    ) throws {
        for file in files {
            let target = folder / file.path
            if (try? target.read(limit: mostBytes))?.sha256 == file.sha256 { continue }
            let (url, bytes) = try download(file, from: hub, progress: progress)
            guard bytes.sha256 == file.sha256 else {
                throw Refusal(cause: "wrong-download", ["url": url, "found": bytes.sha256, "expected": file.sha256])
            }
            try target.parent.createFolder()
            try target.write(bytes)
        }
    }

    private static func download(_ file: File, from hub: String, progress: (String) -> Void) throws -> (String, Data) {
        let base = "\(hub.hasSuffix("/") ? hub : hub + "/")\(file.repository)/resolve/"
        let (fixed, newest) = (base + "\(file.revision)/\(file.path.name)", base + "main/\(file.path.name)")
        progress("downloading \(fixed)")
        do {
            return (fixed, try Download.bytes(at: fixed, limit: mostBytes))
        } catch {
            // Some mirrors hold only the main branch, which serves as long as the hash is the same.
            guard let bytes = try? Download.bytes(at: newest, limit: mostBytes) else { throw error }
            return (newest, bytes)
        }
    }
}

extension Recognizer {
    public convenience init(_ settings: Settings) throws {
        try self.init(
            settings: RecognitionSettings(
                minimumConfidence: settings.minimumConfidence, language: settings.language,
                textModels: TextModels.folder(settings: settings)?.text))
    }
}

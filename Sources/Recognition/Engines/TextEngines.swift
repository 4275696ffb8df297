import FoundationEssentials
import Imaging
import ReadoutCore
import Synchronization

/// The general readers of print: Tesseract, and the text models if there are any. Both load when first needed.
final class TextEngines: Sendable {
    private let settings: RecognitionSettings
    private let idleTesseracts = Mutex<[Tesseract]>([])
    private let loadedModel = Mutex<LineModel?>(nil)

    init(settings: RecognitionSettings) throws {
        self.settings = settings
        // English comes with readout; a mistake in any other setting should show at once, not at the first photo.
        if settings.language != RecognitionSettings().language { try withTesseract { _ in } }
        guard let folder = settings.textModels else { return }
        for file in ["rec/inference.onnx", "rec/inference.yml"]
        where !FileManager.default.isReadableFile(atPath: "\(folder)/\(file)") {
            throw Refusal("the text models in \(folder.quoted) lack \(file); run: readout models fetch")
        }
    }

    func textModel() throws -> LineModel? {
        guard let folder = settings.textModels else { return nil }
        return try loadedModel.withLock { model in
            if model == nil { model = try LineModel(textModels: folder) }
            return model
        }
    }

    /// Only teaching needs it, once a photo.
    func textDetector() throws -> TextDetector? { try settings.textModels.map(TextDetector.init) }

    func tesseract(_ region: Quad, in view: AlignedPhoto) throws -> (lattice: Lattice, belief: Double) {
        let height = 64.0
        let width = min(2400, max(16, height * region.width / region.height))
        let crop = try view.crop(region, width: Int(width), height: Int(height))
        let (text, belief) = try withTesseract { try $0.read(crop) }
        return (Lattice(certain: text), belief)
    }

    private func withTesseract<Value>(_ body: (Tesseract) throws -> Value) throws -> Value {
        let tesseract = try idleTesseracts.withLock { $0.popLast() } ?? Tesseract(language: settings.language)
        defer { idleTesseracts.withLock { $0.append(tesseract) } }
        return try body(tesseract)
    }
}

import Imaging
import ReadoutCore
import Synchronization

/// The general readers of print: Tesseract, and the text models if there are any. Both load when first needed, and any
/// number of threads may use them at once.
public final class TextEngines: Sendable {
    /// What Tesseract made of one line.
    public struct TesseractLine {
        public let text: String
        /// From 0 to 1.
        public let belief: Double
        /// Names Tesseract's version and language, as a model's id names its weights.
        public let engineID: String
    }

    /// The language that is installed together with readout.
    public static let defaultLanguage = "eng"

    /// Tesseract's crops in pixels: high enough for accents, and from one character to a very long line wide.
    private static let (cropHeight, narrowestCrop, widestCrop) = (64.0, 16.0, 2400.0)

    private let language: String
    private let folder: TextModelFolder?
    private let recognizer: OnDemand<LineModel?>
    private let idleTesseracts = Mutex<[Tesseract]>([])

    /// Refuses a language or a folder that cannot be used, so that the mistake shows before the first photo.
    public init(language: String, textModels path: String?) throws {
        let first = language == Self.defaultLanguage ? [] : [try Tesseract(language: language)]
        let folder = try path.map(TextModelFolder.init)
        (self.language, self.folder) = (language, folder)
        recognizer = OnDemand { try folder?.loadRecognizer() }
        idleTesseracts.withLock { $0 = first }
    }

    /// Nil without the text models.
    public func textModel() throws -> LineModel? { try recognizer.get() }

    /// Nil without the text models. It is loaded anew at each call, since only teaching needs it, once a photo.
    public func textDetector() throws -> TextDetector? { try folder?.loadDetector() }

    /// Reads a region as one line, light on dark or dark on light.
    public func tesseract(_ region: Quad, in view: PhotoView) throws -> TesseractLine {
        let width = min(Self.widestCrop, max(Self.narrowestCrop, Self.cropHeight * region.width / region.height))
        let crop = try view.crop(region, width: Int(width), height: Int(Self.cropHeight))
        let tesseract = try idleTesseracts.withLock { $0.popLast() } ?? Tesseract(language: language)
        defer { idleTesseracts.withLock { $0.append(tesseract) } }
        let (text, belief) = try tesseract.read(crop)
        return TesseractLine(text: text, belief: belief, engineID: "tesseract-\(tesseract.version)-\(language)")
    }
}

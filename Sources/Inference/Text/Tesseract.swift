import CTesseract
import Imaging
import ReadoutCore

/// One instance of Tesseract, set to read single lines. Only one thread may use it at a time.
final class Tesseract: @unchecked Sendable {
    private static let loaded = Result {
        var library = TesseractLibrary()
        if let problem = tesseract_bind(&library) { throw Refusal(verbatim: String(cString: problem)) }
        return library
    }

    /// In dots an inch. Told nothing, Tesseract guesses from the height of the line.
    private static let resolution: Int32 = 300

    private let library: TesseractLibrary
    private let handle: OpaquePointer?

    init(language: String) throws {
        library = try Self.loaded.get()
        handle = library.TessBaseAPICreate()
        _ = library.TessBaseAPISetVariable(handle, "debug_file", "/dev/null")
        _ = library.TessBaseAPIInit2(handle, nil, language, OEM_LSTM_ONLY)
        // Tesseract is content when one of several languages loads.
        let missing = language.split(separator: "+").map(String.init).filter { !loadedLanguages.contains($0) }
        guard missing.isEmpty, !language.isEmpty else {
            let name = missing.first ?? language
            throw Refusal(cause: "unknown-tesseract-language", ["language": name])
        }
        library.TessBaseAPISetPageSegMode(handle, PSM_SINGLE_LINE)
    }

    deinit { library.TessBaseAPIDelete(handle) }

    var version: String { library.TessVersion().map { String(cString: $0) } ?? "" }

    /// The text, and Tesseract's belief in it from 0 to 1.
    func read(_ line: Raster) throws -> (text: String, belief: Double) {
        // Its own threads make a line five times slower.
        library.omp_set_max_active_levels(0)
        let image = try line.binarizedLine()
        library.TessBaseAPISetImage(
            handle, image.pixels, Int32(image.width), Int32(image.height), 1, Int32(image.width))
        library.TessBaseAPISetSourceResolution(handle, Self.resolution)
        defer { library.TessBaseAPIClear(handle) }
        guard let text = library.TessBaseAPIGetUTF8Text(handle) else { return ("", 0) }
        defer { library.TessDeleteText(text) }
        return (String(cString: text).trimmed, Double(library.TessBaseAPIMeanTextConf(handle)) / 100)
    }

    private var loadedLanguages: [String] {
        guard let list = library.TessBaseAPIGetLoadedLanguagesAsVector(handle) else { return [] }
        defer { library.TessDeleteTextArray(list) }
        var names: [String] = []
        while let name = list[names.count] { names.append(String(cString: name)) }
        return names
    }
}

import FoundationEssentials
import ReadoutCore

/// A folder of PaddleOCR's models, as `readout models fetch` lays it out.
struct TextModelFolder {
    private static let (recognizerFile, alphabetFile) = ("rec/inference.onnx", "rec/inference.yml")
    private static let detectorFile = "det/inference.onnx"
    /// Of the recogniser's input, in pixels.
    private static let lineHeight = 48

    private let path: String

    /// Refuses a folder without the recogniser, so that a mistake in the settings shows at once.
    init(_ path: String) throws {
        self.path = path
        for file in [Self.recognizerFile, Self.alphabetFile]
        where !FileManager.default.isReadableFile(atPath: "\(path)/\(file)") {
            throw Refusal(cause: "missing-text-model", ["folder": path, "file": file])
        }
    }

    func loadRecognizer() throws -> LineModel {
        let weights = try contents(of: Self.recognizerFile)
        let network = try network(weights, from: Self.recognizerFile, scaling: .bgrFromMinusOneToOne)
        let card = Model.Card(
            id: Model.id(name: "text", weights: weights), height: Self.lineHeight, stretch: 1)
        let alphabet = Self.characters(listedIn: try contents(of: Self.alphabetFile)) + [" "]
        return LineModel(Model(card: card, network: OnDemand { network }), alphabet: alphabet)
    }

    func loadDetector() throws -> TextDetector {
        TextDetector(try network(contents(of: Self.detectorFile), from: Self.detectorFile, scaling: .bgrByImageNet))
    }

    private func network(_ weights: Data, from file: String, scaling: PixelScaling) throws -> Network {
        try Refusal.at("\(path)/\(file)".printable) { try Network(weights: weights, scaling: scaling) }
    }

    private func contents(of file: String) throws -> Data {
        guard let bytes = FileManager.default.contents(atPath: "\(path)/\(file)") else {
            throw Refusal(cause: "unreadable-text-model", ["folder": path, "file": file])
        }
        return bytes
    }

    /// The block list under `character_dict`, whose items are plain or in single quotes.
    private static func characters(listedIn settings: Data) -> [Character] {
        settings.split(separator: UInt8(ascii: "\n")).lazy
            .map { $0.drop { $0 == UInt8(ascii: " ") } }
            .drop { !$0.starts(with: "character_dict:".utf8) }.dropFirst()
            .prefix { $0.starts(with: "- ".utf8) }
            .map { line in
                let item = line.dropFirst(2)
                let isQuoted = item.count > 2 && item.first == UInt8(ascii: "'")
                return String(decoding: isQuoted ? item.dropFirst().dropLast() : item, as: UTF8.self).first ?? " "
            }
    }
}

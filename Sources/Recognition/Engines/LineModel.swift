import FoundationEssentials
import Imaging
import ReadoutCore

/// A network that reads one line of characters. Its class 0 is the blank between characters.
struct LineModel: Sendable {
    private static let widest = 4000.0

    private let network: Network
    private let alphabet: [Character]
    private let height: Int
    /// How much wider than life the network likes its characters.
    private let stretch: Double

    /// One of readout's own, which names its characters itself.
    init(_ network: Network, height: Int, stretch: Double) throws {
        (self.network, self.height, self.stretch) = (network, height, stretch)
        alphabet = Array(try network.metadata("alphabet") ?? "")
    }

    /// PaddleOCR's recogniser, from a folder of text models.
    init(textModels folder: String) throws {
        network = try Network(textModel: folder + "/rec/inference.onnx", input: .bgrFromMinusOneToOne)
        alphabet = Self.characters(listedIn: try Data(textModelFile: folder + "/rec/inference.yml")) + [" "]
        (height, stretch) = (48, 1)
    }

    func read(_ region: Quad, in view: AlignedPhoto, stretch extra: Double = 1) throws -> Lattice {
        let natural = Double(height) * stretch * extra * region.width / region.height
        let width = Int(min(Self.widest, max(32, natural)) / 8 + 0.5) * 8
        let output = try network.run(view.crop(region, width: width, height: height))
        guard output.classes == alphabet.count + 1 else {
            throw Refusal("the text model and its list of characters do not belong together; fetch them again")
        }
        return Lattice(output, alphabet: alphabet)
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

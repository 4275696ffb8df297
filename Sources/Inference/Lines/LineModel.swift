import Imaging
import ReadoutCore

/// A model that reads one line of characters. Its class 0 is the blank between characters.
public struct LineModel: Sendable {
    /// Limits of the input's width in pixels: enough for one character, and not more than memory allows.
    private static let (narrowest, widest) = (32.0, 4000.0)

    private let model: Model
    private let alphabet: OnDemand<[Character]>
    /// How many answers follow its characters at each step.
    private let furtherAnswers: Int

    /// One of readout's own, whose ONNX file names its characters.
    init(_ model: Model, furtherAnswers: Int = 0) {
        self.model = model
        self.furtherAnswers = furtherAnswers
        alphabet = OnDemand { Array(try model.network.get().metadata("alphabet") ?? "") }
    }

    init(_ model: Model, alphabet: [Character]) {
        self.model = model
        self.alphabet = OnDemand { alphabet }
        furtherAnswers = 0
    }

    /// Its id and the size of its input.
    public var card: Model.Card { model.card }

    /// What it sees along a strip.
    public func read(_ strip: Raster) throws -> Lattice { try readWithAnswers(strip).lattice }

    /// The same, with a way to look up one of its further answers at a share of the strip's length.
    public func readWithAnswers(_ strip: Raster) throws
        -> (lattice: Lattice, answer: (_ index: Int, _ share: Double) -> Double)
    {
        let output = try model.run(strip)
        let alphabet = try alphabet.get()
        guard output.classes == 1 + alphabet.count + furtherAnswers else {
            throw Refusal(cause: "mismatched-text-model")
        }
        func answer(index: Int, share: Double) -> Double {
            Double(output[Int(share * Double(output.steps)), 1 + alphabet.count + index])
        }
        return (Lattice(output, alphabet: alphabet), answer)
    }

    /// A region as its input, drawn `stretch` times wider than it would be otherwise.
    public func strip(of region: Quad, in view: PhotoView, stretch: Double) throws -> Raster {
        let natural = Double(card.height) * card.stretch * stretch * region.width / region.height
        let width =
            Int(min(Self.widest, max(Self.narrowest, natural)) / Double(Model.widthStep) + 0.5) * Model.widthStep
        return try view.crop(region, width: width, height: card.height)
    }

    /// What it sees along that strip.
    public func read(_ region: Quad, in view: PhotoView, stretch: Double = 1) throws -> Lattice {
        try read(strip(of: region, in: view, stretch: stretch))
    }
}

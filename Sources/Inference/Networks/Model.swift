import FoundationEssentials
import Imaging
import Platform

/// A trained network with all that must be known to use it. Copies share one network, which loads at the first run.
public struct Model: Sendable {
    /// What training knows of a model. `tools/training` writes it as a JSON file beside the weights.
    public struct Card: Decodable, Sendable {
        /// Differs for any other weights. Stored readings name it.
        public let id: String
        /// Of its input, in pixels.
        public let height: Int
        /// How much wider than life it likes its characters.
        public let stretch: Double
    }

    /// An input's width is a multiple of this, since the networks halve it up to three times.
    public static let widthStep = 8
    /// Enough of the SHA-256 to tell apart all models that will ever be released.
    private static let hashDigits = 8

    /// It can be read without loading the network.
    public let card: Card
    let network: OnDemand<Network>

    /// The id of these weights, as `tools/training/learning/cards.py` also works it out.
    static func id(name: String, weights: Data) -> String { "\(name)-\(weights.sha256.prefix(hashDigits))" }

    /// `image` is in colour, and for a model of lines `card.height` high. Any number of threads may call this at once.
    public func run(_ image: Raster) throws -> ModelOutput { try network.get().run(image) }
}

import CBuiltInModels
import FoundationEssentials
import ReadoutCore

/// readout's own networks, one for each job. `tools/training` defines their inputs and outputs.
public struct ModelSet: Sendable {
    /// Finds the drums along a strip: the position of each, whether it is a decimal, and whether it is upside down.
    public let drums: Model
    /// Reads a line of a display, and says whether it is upside down.
    public let segments: LineModel
    /// Reads a line of plain print.
    public let print: LineModel
    /// Finds the direction of a needle or of a dial's pointer.
    public let pointer: Model
    /// Marks the centre lines of counters, displays, long numbers and units in a whole photo.
    public let finder: Model
    /// Marks the hubs of gauges and dials, and the numbers of a gauge's scale.
    public let scales: Model
    /// Its weights are fitted to these networks.
    public let judge: Judge

    /// The set that is compiled into the program. All callers share its networks, so each is loaded once.
    public static func builtIn() throws -> ModelSet { try compiledIn.get() }

    private static let compiledIn = OnDemand {
        try ModelSet(
            drums: Model(built_in_drums()), segments: LineModel(Model(built_in_segments()), furtherAnswers: 4),
            print: LineModel(Model(built_in_print())), pointer: Model(built_in_pointer()),
            finder: Model(built_in_finder()), scales: Model(built_in_scales()),
            judge: JSONDecoder().decode(Judge.self, from: Data(built_in_judge())))
    }
}

extension Model {
    fileprivate init(_ files: BuiltInModel) throws {
        let weights = Data(files.weights)
        self.init(
            card: try JSONDecoder().decode(Card.self, from: Data(files.card)),
            network: OnDemand { try Network(weights: weights, scaling: .rgbFromZeroToOne) })
    }
}

extension Data {
    /// Without a copy: the bytes are part of the program.
    fileprivate init(_ file: BuiltInFile) {
        self.init(bytesNoCopy: UnsafeMutableRawPointer(mutating: file.bytes), count: file.length, deallocator: .none)
    }
}

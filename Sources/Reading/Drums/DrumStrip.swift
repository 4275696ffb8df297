import Imaging
import Inference
import ReadoutCore

/// What the drums model saw along a strip, step by step. `tools/training/learning/losses.py` defines its answers.
public struct DrumStrip {
    /// The model's answers of yes or no, which follow its 100 positions and "covered".
    public enum Answer: Int {
        case isCentred = 101
        case isDecimal, isUpsideDown, isCut
    }

    /// In pixels of the model's input, as `tools/training/examples/render_strips.py` draws a row.
    public static let (cellWidth, digitHeight) = (32.0, 27.0)
    /// In heights of a digit: a region as people draw it round drums.
    public static let regionHeight = 1.48
    /// Steps of the model's output for each cell.
    public static let stepsInCell = 8.0
    private static let positions = 100

    private let output: ModelOutput
    /// For each step, the chance that a drum is centred there.
    public let centres: [Double]

    /// `area` holds this many cells from end to end.
    public init(of area: Quad, cells: Double, in view: PhotoView, by model: Model) throws {
        let width = Int((cells * Self.cellWidth / Double(Model.widthStep)).rounded()) * Model.widthStep
        let output = try model.run(view.crop(area, width: max(Model.widthStep, width), height: model.card.height))
        self.output = output
        centres = (0..<output.steps).map { Double(output[$0, Answer.isCentred.rawValue]) }
    }

    /// The place of a step's middle, as a share of the strip's length.
    public func share(at step: Int) -> Double { (Double(step) + 0.5) / Double(centres.count) }

    public func steps(within reach: Int, of step: Int) -> ClosedRange<Int> {
        max(0, step - reach)...min(centres.count - 1, step + reach)
    }

    /// Of the drum that is centred at a step.
    public func chance(that answer: Answer, at step: Int) -> Double { chance(ofClass: answer.rawValue, at: step) }

    /// The chances of that drum's positions. They lack the chance that it is covered.
    func positionChances(at step: Int) -> [Double] { (0..<Self.positions).map { chance(ofClass: $0, at: step) } }

    /// The steps beside a drum's centre have a say too.
    private func chance(ofClass index: Int, at step: Int) -> Double {
        var (sum, total) = (0.0, 1e-9)
        for near in steps(within: 1, of: step) {
            sum += centres[near] * Double(output[near, index])
            total += centres[near]
        }
        return sum / total
    }
}

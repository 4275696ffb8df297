import Imaging
import Inference
import ReadoutCore

/// What characters are made of. Each style has its own model.
public enum CharacterStyle: Sendable {
    /// In pixels of the finder's input: the height of the characters, and the room that it likes round them.
    private static let inkHeight = 16.0
    private static let margin = 24.0

    case drums, segments, print

    /// The kind of field that reads a number in this style.
    public var kind: Field.Kind {
        switch self {
        case .drums: .drums
        case .segments: .segments
        case .print: .number
        }
    }

    /// The chance that the characters in a box are of this style, and not of the one that is easily taken for it.
    /// Drums have none such.
    public func chance(of ink: Quad, in view: PhotoView, models: ModelSet) throws -> Double {
        guard self != .drums else { return 1 }
        let length = Self.inkHeight * ink.aspect
        let width = FinderOutput.side(holding: length + 2 * Self.margin)
        let height = FinderOutput.side(holding: Self.inkHeight + 2 * Self.margin)
        let side = (Double(width) / length - 1) / 2
        let top = (Double(height) / Self.inkHeight - 1) / 2
        let area = ink.part(left: -side, top: -top, right: 1 + side, bottom: 1 + top)
        let output = try models.finder.run(view.crop(area, width: width, height: height))
        let columns = width / FinderOutput.cellSize
        let middleRow = height / FinderOutput.cellSize / 2
        let reach = max(1, Int(length) / FinderOutput.cellSize / 2)
        let cells = (-reach..<reach).map { middleRow * columns + columns / 2 + $0 }
        let isFont = cells.reduce(0) { $0 + Double(output[$1, FinderOutput.isFont]) } / Double(cells.count)
        return self == .print ? isFont : 1 - isFont
    }
}

import Imaging
import Inference
import ReadoutCore

/// Reads the digits that are printed round dials, which show where their 0 is and which way they count.
public enum DialDigits {
    /// In radii of a dial: how far from its middle the digits stand, and the size of a crop round one.
    private static let (reach, cropSide) = (0.72, 0.56)

    /// From 0 to 1: the share of the digits that are where these dials would have them. Pointers hide some.
    public static func agreement(of dials: [Dial], in view: PhotoView, models: ModelSet) throws -> Double {
        let digits = [1, 2, 3, 4, 6, 7, 8, 9]
        let chances = try dials.flatMap { dial in
            let up = dial.zero - dial.center
            return try digits.map { digit in
                let spot = dial.center + up.turned(by: Double(digit) / (dial.clockwise ? 10 : -10)) * reach
                let texts = try models.print.read(Quad(center: spot, up: up * (cropSide / 2)), in: view).texts()
                return texts.filter { $0.text.filter(\.isNumber) == "\(digit)" }.reduce(0) { $0 + $1.chance }
            }
        }
        return chances.reduce(0, +) / Double(chances.count)
    }
}

import Imaging
import Inference
import ReadoutCore

/// Where some pointer dials stand, to try out in which order and directions they may drive each other.
public struct DialGearing {
    /// By each dial's centre: where it points, in digits clockwise from its zero.
    private var positions: [Point: Double] = [:]

    public init(of dials: [Dial], in view: PhotoView, models: ModelSet) throws {
        for dial in dials {
            let chances = try Pointer.directions(from: dial.center, zero: dial.zero, in: view, by: models.pointer)
            let likeliest = chances.indexOfLargest ?? 0
            positions[dial.center] = 10 * Double(likeliest) / Double(chances.count)
        }
    }

    /// Each dial is as far past its digit as the next is round its face. This is by how many digits the worst of these
    /// misses that, from 0 to 0.5. They are most significant first.
    public func misfit(of dials: [Dial]) -> Double {
        let digits = dials.map { dial -> Double in
            let position = positions[dial.center] ?? 0
            return dial.clockwise ? position : 10 - position
        }
        let misses: [Double] = zip(digits, digits.dropFirst()).map { abs(($0 - $1 / 10).remainder(dividingBy: 1)) }
        return misses.max() ?? 0
    }
}

import Glibc
import ReadoutCore

extension Evidence {
    /// The chance that the value is right. `tools/training/calibrate.py` fits the weights to the built-in models.
    func confidence(for kind: Field.Kind) -> Double {
        let weights: [Double] =
            switch kind {
            case .drums: [1.1, 1.16, 0, -0.56, 0]
            case .segments: [0, 0.97, 0, -1.9, 0]
            case .number, .text: [0.68, 1.05, 0, -0.36, -1.72]
            case .needle: [0, 0.54, -0.05, -1.01, -0.81]
            }
        let chance = min(0.9995, max(0.0005, chance))
        let (blur, looseness) = (max(0, 1 - sharpness / 0.25), max(0, 1 - alignment / 0.6))
        let terms = [1, log(chance / (1 - chance)), blur, glare, looseness]
        return 1 / (1 + exp(-zip(weights, terms).reduce(0) { $0 + $1.0 * $1.1 }))
    }
}

import Glibc
import ReadoutCore

/// What is known of one drum or dial: the chance of each position round it, where 3.5 is half-way from 3 to 4.
struct Wheel {
    enum Gearing {
        /// Moves only while the wheel to its right passes from 9 to 0.
        case drum
        /// Turns all the time, a tenth as fast as the next.
        case dial
    }

    /// Worn wheels are now and then much further off than most: how often, and how many times the usual variance.
    private static let worn = (share: 0.04, variance: 5.0)
    /// No position is ruled out altogether.
    private static let leastLikelihood = 1e-5

    let gearing: Gearing
    /// Evenly spaced from position 0 up to 10.
    let chances: [Double]

    /// The chance that it is not covered.
    var visibility: Double { chances.reduce(0, +) }
    /// It is likelier covered than not.
    var isCovered: Bool { visibility < 0.5 }

    /// The chance that it is within half a digit of its likeliest position.
    var certainty: Double {
        guard let peak = chances.indexOfLargest else { return 0 }
        let stepsInDigit = chances.count / 10
        let reach = stepsInDigit / 2
        return (-reach...reach).reduce(0) { $0 + chances[(peak + $1 + chances.count) % chances.count] }
    }

    /// For each position, how well it explains the sight, if wheels sit off their place by about `slack` digits.
    func likelihoods(slack: Double) -> [Double] {
        let count = chances.count
        let kernel = (0..<count).map { offset in
            let distance = Double(min(offset, count - offset)) * 10 / Double(count) / slack
            let usual = exp(-distance * distance / 2)
            let worn = Self.worn.share * exp(-distance * distance / (2 * Self.worn.variance))
            return (usual + worn) / slack + Self.leastLikelihood
        }
        return (0..<count).map { place in
            (0..<count).reduce(0) { $0 + chances[$1] * kernel[abs(place - $1)] }
        }
    }
}

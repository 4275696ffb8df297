import Glibc

/// What is known of one drum or dial: the chance of each position round it, where 3.5 is half-way from 3 to 4.
struct Wheel {
    enum Gearing {
        /// Moves only while the wheel to its right passes from 9 to 0.
        case drum
        /// Turns all the time, a tenth as fast as the next.
        case dial
    }

    let gearing: Gearing
    /// Evenly spaced from position 0 up to 10.
    let chances: [Double]

    /// For each position, how well it explains the sight, if wheels sit off their place by about `slack`.
    func likelihoods(slack: Double) -> [Double] {
        let count = chances.count
        let kernel = (0..<count).map { offset in
            let distance = Double(min(offset, count - offset)) * 10 / Double(count) / slack
            // Worn wheels are now and then much further off than most.
            return (exp(-distance * distance / 2) + 0.04 * exp(-distance * distance / 10)) / slack + 1e-5
        }
        return (0..<count).map { place in
            (0..<count).reduce(0) { $0 + chances[$1] * kernel[abs(place - $1)] }
        }
    }
}

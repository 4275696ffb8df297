import ReadoutCore

/// Decodes the wheels of a counter together, so that one caught between two digits is settled by those to its right.
enum Counter {
    private struct Guess {
        /// The digits chosen so far, as a number.
        var units: Int128
        /// How far the last wheel is past its digit.
        let fraction: Double
        /// The position of the wheel chosen last.
        var position: Double
        var chance: Double
    }

    private static let beamWidth = 300
    private static let negligible = 1e-6
    /// A last wheel between two digits may be taken for either, so a value is right within about one of its units.
    private static let sameValue = -1.0..<1.5

    /// `wheels` are most significant first.
    static func decode(_ wheels: [Wheel], decimals: Int) -> Opinion {
        guard let last = wheels.last else { return Opinion() }
        var guesses = last.chances.enumerated().map { index, chance in
            let position = Double(index) * 10 / Double(last.chances.count)
            return Guess(
                units: Int128(Int(position)), fraction: position - position.rounded(.down), position: position,
                chance: chance)
        }
        var (place, coverage) = (Int128(10), 1.0)
        for (wheel, right) in zip(wheels, wheels.dropFirst()).reversed() {
            guesses = prepend(wheel, to: guesses, rightOfIt: right.gearing, place: place)
            let total = guesses.reduce(0) { $0 + $1.chance }
            guesses = guesses.filter { $0.chance > negligible * total }.sorted { $0.chance > $1.chance }
            guesses = guesses.prefix(beamWidth).map { guess in
                Guess(
                    units: guess.units, fraction: guess.fraction, position: guess.position, chance: guess.chance / total
                )
            }
            coverage *= guesses.reduce(0) { $0 + $1.chance }
            place *= 10
        }
        // A drum is taken to show a digit a little before it is centred; a pointer only once it is there.
        return opinion(from: guesses, modulus: place, decimals: decimals, lead: last.gearing == .drum ? 0.25 : 0.05)
            .scaled(by: coverage / guesses.reduce(0) { $0 + $1.chance })
    }

    private static func prepend(_ wheel: Wheel, to guesses: [Guess], rightOfIt right: Wheel.Gearing, place: Int128)
        -> [Guess]
    {
        let resting = wheel.likelihoods(slack: wheel.gearing == .drum ? 0.13 : 0.2)
        let rolling = wheel.likelihoods(slack: 0.22)
        return guesses.flatMap { guess in
            let (carried, geared) = (max(0, guess.position - 9), guess.position / 10)
            // Slack makes a drum start late. Beside dials, the last drum jumps on some meters and creeps on others.
            let advances: [(amount: Double, prior: Double)] =
                wheel.gearing == .dial
                ? [(geared, 1)]
                : right == .dial
                    ? [(carried, 0.7), (geared, 0.3)]
                    : carried > 0 ? [(carried, 0.6), (carried * carried * carried, 0.4)] : [(0, 1)]
            return advances.flatMap { advance in
                let likelihoods = advance.amount > 0 && wheel.gearing == .drum ? rolling : resting
                return (0..<10).map { digit in
                    let position = Double(digit) + advance.amount
                    let index = Int((position / 10 * Double(likelihoods.count)).rounded()) % likelihoods.count
                    // Handed on, lateness would grow until a whole row in mid-carry passed for one at rest.
                    let driving = right == .drum ? Double(digit) + carried : position
                    return Guess(
                        units: guess.units + Int128(digit) * place, fraction: guess.fraction, position: driving,
                        chance: guess.chance * advance.prior * likelihoods[index])
                }
            }
        }
    }

    private static func opinion(from guesses: [Guess], modulus: Int128, decimals: Int, lead: Double) -> Opinion {
        var (rest, opinion) = (guesses.sorted { $0.chance > $1.chance }, Opinion())
        let half = modulus / 2
        while let best = rest.first, opinion.chances.count < 12 {
            func offset(_ guess: Guess) -> Double {
                let apart = guess.units - best.units
                let shortest = apart > half ? apart - modulus : apart < -half ? apart + modulus : apart
                return Double(Int(clamping: shortest)) + guess.fraction - best.fraction
            }
            let near = rest.filter { abs(offset($0)) < 0.5 }
            let weight = near.reduce(0) { $0 + $1.chance }
            guard weight > 0 else { break }
            let fraction = best.fraction + near.reduce(0) { $0 + $1.chance * offset($1) } / weight
            let step = (fraction + lead).rounded(.down)
            func isSame(_ guess: Guess) -> Bool { sameValue.contains(offset(guess) + best.fraction - step) }
            let chance = rest.filter(isSame).reduce(0) { $0 + $1.chance }
            rest = rest.dropFirst().filter { !isSame($0) }
            let units = (best.units + modulus + Int128(Int(step))) % modulus
            opinion.chances[ExactDecimal(units: units, scale: decimals).description, default: 0] += chance
        }
        return opinion
    }
}

import ReadoutCore

/// Decodes the wheels of a counter together, so that one caught between two digits is settled by those to its right.
///
/// It works from right to left. A guess fixes all wheels so far, and so says how far the next must be past its digit.
enum WheelDecoder {
    private struct Guess {
        /// The digits chosen so far, as a number.
        var units: Int128
        /// How far the last wheel is past its digit.
        let fraction: Double
        /// The position of the wheel chosen last.
        var position: Double
        var chance: Double
    }

    /// How far a wheel may be past its digit, and the chance that its counter works that way.
    private typealias Advance = (amount: Double, chance: Double)

    /// From one wheel to the next, at most this many guesses are kept, and none with less than this share.
    private static let (mostGuesses, negligible) = (300, 1e-6)
    private static let mostValues = 12
    /// How far wheels usually sit off their place, in digits.
    private static let slack = (restingDrum: 0.13, rollingDrum: 0.22, dial: 0.2)
    /// Beside dials, the last drum jumps on most meters and creeps on the others.
    static let usualCreepChance = 0.3
    /// One photo may mislead, so it leaves at least this chance to each of the two.
    private static let leastChanceOfGearing = 0.03
    /// In a carry a drum mostly keeps in step with its neighbour, but slack makes some start late.
    private static let inCarry = (inStep: 0.6, late: 0.4)
    /// A last drum is taken to show a digit a little before it is centred; a pointer only once it is there.
    private static let lead = (drum: 0.25, dial: 0.05)
    /// Guesses within this many units of the best one are averaged with it.
    private static let sameSight = 0.5
    /// A last wheel between two digits may be taken for either, so a value is right within about one of its units.
    private static let sameValue = -1.0..<1.5

    /// `wheels` are most significant first.
    static func decode(_ wheels: [Wheel], decimals: Int, creepChance: Double = usualCreepChance) -> ValueChances {
        guard let last = wheels.last else { return ValueChances() }
        var guesses = last.chances.enumerated().map { index, chance in
            let position = Double(index) * 10 / Double(last.chances.count)
            return Guess(
                units: Int128(Int(position)), fraction: position - position.rounded(.down), position: position,
                chance: chance)
        }
        // The guesses that are dropped on the way take their chance with them.
        var (place, keptShare) = (Int128(10), 1.0)
        for (wheel, right) in zip(wheels, wheels.dropFirst()).reversed() {
            let longer = prepend(wheel, to: guesses, rightOfIt: right.gearing, place: place) {
                advances(of: wheel.gearing, beside: right.gearing, at: $0, creepChance: creepChance)
            }
            guesses = likeliest(of: longer)
            keptShare *= chance(of: guesses)
            place *= 10
        }
        return values(
            from: guesses, modulus: place, decimals: decimals, lead: last.gearing == .drum ? lead.drum : lead.dial
        )
        .scaled(by: keptShare / chance(of: guesses))
    }

    /// The chance that a meter's last drum creeps, given one sight of it and of the first dial.
    static func creepChance(of drum: Wheel, beside dial: Wheel) -> Double {
        let likelihoods = drum.likelihoods(slack: slack.restingDrum)
        let stepsInDigit = likelihoods.count / 10
        func likelihood(_ advance: (_ dialPosition: Double) -> Double) -> Double {
            dial.chances.enumerated().reduce(0) { sum, sight in
                let amount = advance(Double(sight.offset) * 10 / Double(dial.chances.count))
                let first = Int((amount * Double(stepsInDigit)).rounded()) % stepsInDigit
                let ofAnyDigit = stride(from: first, to: likelihoods.count, by: stepsInDigit).map { likelihoods[$0] }
                return sum + sight.element * ofAnyDigit.reduce(0, +)
            }
        }
        let (creeps, jumps) = (usualCreepChance * likelihood { $0 / 10 }, (1 - usualCreepChance) * likelihood(carry))
        guard creeps + jumps > 0 else { return usualCreepChance }
        return min(1 - leastChanceOfGearing, max(leastChanceOfGearing, creeps / (creeps + jumps)))
    }

    private static func chance(of guesses: [Guess]) -> Double { guesses.reduce(0) { $0 + $1.chance } }

    /// Those worth keeping, each with its share of all.
    private static func likeliest(of guesses: [Guess]) -> [Guess] {
        let total = chance(of: guesses)
        var kept = Array(
            guesses.filter { $0.chance > negligible * total }.sorted { $0.chance > $1.chance }.prefix(mostGuesses))
        for index in kept.indices { kept[index].chance /= total }
        return kept
    }

    private static func prepend(
        _ wheel: Wheel, to guesses: [Guess], rightOfIt right: Wheel.Gearing, place: Int128,
        advances: (_ rightPosition: Double) -> [Advance]
    ) -> [Guess] {
        let isDrum = wheel.gearing == .drum
        let resting = wheel.likelihoods(slack: isDrum ? slack.restingDrum : slack.dial)
        let moving = isDrum ? wheel.likelihoods(slack: slack.rollingDrum) : resting
        return guesses.flatMap { guess in
            advances(guess.position).flatMap { advance in
                let likelihoods = advance.amount > 0 ? moving : resting
                return (0..<10).map { digit in
                    let position = Double(digit) + advance.amount
                    let index = Int((position / 10 * Double(likelihoods.count)).rounded()) % likelihoods.count
                    // Handed on, lateness would grow until a whole row in mid-carry passed for one at rest.
                    let driving = right == .drum ? Double(digit) + carry(at: guess.position) : position
                    return Guess(
                        units: guess.units + Int128(digit) * place, fraction: guess.fraction, position: driving,
                        chance: guess.chance * advance.chance * likelihoods[index])
                }
            }
        }
    }

    /// How far a wheel at this position has come on its way from 9 to 0.
    private static func carry(at position: Double) -> Double { max(0, position - 9) }

    /// How a wheel may stand while the one to its right is at `position`.
    private static func advances(
        of own: Wheel.Gearing, beside right: Wheel.Gearing, at position: Double, creepChance: Double
    ) -> [Advance] {
        let (carried, geared) = (carry(at: position), position / 10)
        if own == .dial { return [(geared, 1)] }
        if right == .dial { return [(carried, 1 - creepChance), (geared, creepChance)] }
        guard carried > 0 else { return [(0, 1)] }
        return [(carried, inCarry.inStep), (carried * carried * carried, inCarry.late)]
    }

    /// Gathers the guesses round the likeliest into one value, then does the same with the rest.
    private static func values(from guesses: [Guess], modulus: Int128, decimals: Int, lead: Double) -> ValueChances {
        var (rest, values) = (guesses.sorted { $0.chance > $1.chance }, ValueChances())
        while let best = rest.first, values.chances.count < mostValues {
            func offset(_ guess: Guess) -> Double {
                Double(Int(clamping: shortest(guess.units - best.units, modulus: modulus))) + guess.fraction
                    - best.fraction
            }
            let near = rest.filter { abs(offset($0)) < sameSight }
            let weight = chance(of: near)
            guard weight > 0 else { break }
            let fraction = best.fraction + near.reduce(0) { $0 + $1.chance * offset($1) } / weight
            let step = (fraction + lead).rounded(.down)
            func isSame(_ guess: Guess) -> Bool { sameValue.contains(offset(guess) + best.fraction - step) }
            let value = ExactDecimal(units: (best.units + modulus + Int128(Int(step))) % modulus, scale: decimals)
            values.chances[value.description, default: 0] += chance(of: rest.filter(isSame))
            rest = rest.dropFirst().filter { !isSame($0) }
        }
        return values
    }

    /// A difference between two counts, the short way round a counter that starts again at `modulus`.
    private static func shortest(_ difference: Int128, modulus: Int128) -> Int128 {
        if 2 * difference > modulus { return difference - modulus }
        if 2 * difference < -modulus { return difference + modulus }
        return difference
    }
}

/// Judges a counter's readings in the order of their time, so the order of their arrival does not matter.
///
/// A verdict depends only on the last `memory` trusted readings before it and on the `foresight` readings after it.
/// After a change it is therefore enough to judge again from `foresight` readings earlier until `memory` trusted
/// verdicts in a row have stayed the same.
public struct History: Sendable {
    public static let memory = 30
    public static let foresight = 16

    private let rules: CounterRules
    private var trusted: [CounterReading]

    /// `trusted` are the readings before the first one to judge, oldest first, with the values that were chosen.
    public init(rules: CounterRules, trusted: [CounterReading] = []) {
        self.rules = rules
        self.trusted = trusted.suffix(Self.memory)
    }

    /// Judges the next reading in time.
    public mutating func judge(_ reading: CounterReading, followedBy following: ArraySlice<CounterReading>) -> Verdict {
        let witnesses = following.prefix(Self.foresight).filter {
            reading.precedes($0) && ($0.standing == .sound || $0.standing == .confirmed)
        }
        var verdict = Verdict(isTrusted: true)
        if reading.standing != .confirmed {
            verdict.choice = reading.standing == .open ? choice(for: reading, witnesses: witnesses) : nil
            verdict.flags = verdict.choice == nil ? objections(to: reading, witnesses: witnesses) : []
            verdict.isTrusted = verdict.flags.isEmpty && (reading.standing == .sound || verdict.choice != nil)
        }
        if verdict.isTrusted {
            let judged = reading.with(verdict.choice ?? reading.value)
            verdict.isTurn =
                trusted.last.map {
                    judged.value < $0.value || rules.step(from: $0, to: judged) != .rise(judged.value - $0.value)
                } ?? false
            trusted = trusted.suffix(Self.memory - 1) + [judged]
        }
        return verdict
    }

    private func previous(to reading: CounterReading) -> CounterReading? { trusted.last { $0.precedes(reading) } }

    private func objections(to reading: CounterReading, witnesses: [CounterReading]) -> [Flag] {
        let previous = previous(to: reading)
        if let previous, !canFollow(previous, reading) {
            return [reading.value > previous.value ? .jump : .belowPrevious]
        }
        if let previous, isFalseReset(reading, between: previous, and: witnesses.first) { return [.belowPrevious] }
        let isOutvoted = isOutvoted(reading, after: previous, by: witnesses)
        let jumps =
            previous.map { isJump(from: $0, to: reading) && (isOutvoted || !isBorneOut(reading, by: witnesses)) }
            ?? (trusted.isEmpty && startsTooLow(reading, witnesses: witnesses))
        return (jumps ? [.jump] : []) + (isOutvoted ? [.aboveNext] : [])
    }

    /// A drop counts as a rollover only if the use that this implies is plausible. So does a rise by nearly a full
    /// turn, which is more likely a step back across zero.
    private func canFollow(_ earlier: CounterReading, _ later: CounterReading) -> Bool {
        switch rules.step(from: earlier, to: later) {
        case .backwards: false
        case .rise(let use) where earlier.isNearlyFullTurn(use) && !rules.resets:
            use.approximation <= rules.limit(from: earlier, to: later, learningFrom: trusted) ?? 0
        case .rise, .reset: true
        case .rollover(let use):
            use.approximation
                <= rules.limit(from: earlier, to: later, learningFrom: trusted)
                ?? (earlier.modulus?.approximation ?? 0) / 20
        }
    }

    private func isJump(from earlier: CounterReading, to later: CounterReading, known: [CounterReading]? = nil) -> Bool
    {
        guard let use = rules.step(from: earlier, to: later).use,
            let limit = rules.limit(from: earlier, to: later, learningFrom: known ?? trusted)
        else { return false }
        return use.approximation > limit
    }

    /// A misread low value looks like a reset, until the next reading carries on from where the counter was.
    private func isFalseReset(_ reading: CounterReading, between previous: CounterReading, and next: CounterReading?)
        -> Bool
    {
        guard let next, case .reset = rules.step(from: previous, to: reading),
            case .rise = rules.step(from: previous, to: next)
        else { return false }
        return isJump(from: reading, to: next) && !isJump(from: previous, to: next)
    }

    /// A retake repeats a misreading, so only readings of another value or another hour are witnesses.
    private func isBorneOut(_ reading: CounterReading, by witnesses: [CounterReading]) -> Bool {
        var (last, count) = (reading, 0)
        for witness in witnesses {
            guard let use = rules.step(from: last, to: witness).use else { continue }
            if case .reset = rules.step(from: last, to: witness) { return false }
            if witness.standing == .confirmed { return true }
            if use > witness.unit || witness.instant - last.instant >= Seconds.hour {
                (last, count) = (witness, count + 1)
            }
            // A counter that stands still for as far as the history looks has borne the value out too.
            if count >= 2 || witnesses.count(where: { $0.value == reading.value }) == Self.foresight { return true }
        }
        return false
    }

    /// Whether more later readings fit together without this one than with it.
    private func isOutvoted(
        _ reading: CounterReading, after previous: CounterReading?, by witnesses: [CounterReading]
    ) -> Bool {
        let plausible = witnesses.filter { witness in previous.map { canFollow($0, witness) } ?? true }
        let agreeing = plausible.filter { canFollow(reading, $0) }
        guard agreeing.count < plausible.count else { return false }
        if let confirmed = plausible.first(where: { $0.standing == .confirmed }), !canFollow(reading, confirmed) {
            return true
        }
        return longestRun(in: plausible) > longestRun(in: agreeing) + 1
    }

    private func longestRun(in readings: [CounterReading]) -> Int {
        var lengths: [Int] = []
        for reading in readings {
            lengths.append(1 + (zip(readings, lengths).filter { canFollow($0.0, reading) }.map(\.1).max() ?? 0))
        }
        return lengths.max() ?? 0
    }

    /// A counter's first reading has nothing before it, so the use after it has to vouch for it.
    private func startsTooLow(_ reading: CounterReading, witnesses: [CounterReading]) -> Bool {
        guard witnesses.count >= 4, rules.maxPerDay == nil else { return false }
        return witnesses.prefix(2).allSatisfy { isJump(from: reading, to: $0, known: witnesses) }
    }

    /// The one value that both the photo and the neighbours allow, if there is exactly one.
    private func choice(for reading: CounterReading, witnesses: [CounterReading]) -> ExactDecimal? {
        guard !rules.resets, let previous = previous(to: reading) else { return nil }
        let next = witnesses.first { canFollow(previous, $0) && !isJump(from: previous, to: $0) }
        guard next != nil || rules.limit(from: previous, to: reading, learningFrom: trusted) != nil else { return nil }
        let fitting = reading.options.filter { option in
            let candidate = reading.with(option.value)
            return canFollow(previous, candidate) && !isJump(from: previous, to: candidate)
                && next.map { canFollow(candidate, $0) } ?? true
        }
        guard let best = fitting.first, best.confidence >= 0.05 else { return nil }
        if let next, (next.value - previous.value).magnitude <= reading.unit { return best.value }
        // What the reader did not list may fit too, so it counts against the choice.
        let support = fitting.filter { ($0.value - best.value).magnitude <= reading.unit }.reduce(0) {
            $0 + $1.confidence
        }
        let excluded = reading.options.filter { !fitting.contains($0) }.reduce(0) { $0 + $1.confidence }
        return excluded > 0 && support >= 0.95 * (1 - excluded) ? best.value : nil
    }
}

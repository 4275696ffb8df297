extension Chain {
    /// Trusts the readings that are links, and says of the others how they contradict the links on either side.
    func verdicts(for readings: [CounterReading]) -> [Verdict] {
        var linksBefore = 0
        var firstFirmSinceLink: CounterReading?
        return readings.enumerated().map { place, reading in
            guard linksBefore < count, links[linksBefore].place == place else {
                if reading.isFirm, firstFirmSinceLink == nil { firstFirmSinceLink = reading }
                let runStart = firstFirmSinceLink ?? reading
                let runStartsLow = linksBefore > 0 && runStart.value < links[linksBefore - 1].reading.value
                let flag = flag(for: reading, linksBefore: linksBefore, runStartsLow: runStartsLow)
                return Verdict(flags: flag.map { [$0] } ?? [])
            }
            defer { (linksBefore, firstFirmSinceLink) = (linksBefore + 1, nil) }
            let chosen = links[linksBefore].reading.value
            let wasChosen = reading.standing == .open || chosen != reading.value
            return Verdict(choice: wasChosen ? chosen : nil, isTrusted: true, movement: movement(to: linksBefore))
        }
    }

    private func movement(to index: Int) -> Verdict.Movement {
        guard index > 0 else { return .rise }
        let (earlier, later) = (links[index - 1].reading, links[index].reading)
        let change = later.value - earlier.value
        let step = rules.step(from: earlier, to: later)
        if case .rollover = step {
            // A person may vouch for both ends of a fall that is too long a way round.
            return links[index].isSudden && !rules.isReversible ? .fall : .rollover
        }
        let isFall = change < .zero && !rules.isReversible
        if isFall || step != .rise(change) { return .fall }
        return links[index].isSudden ? .suddenRise : .rise
    }

    /// Nil for a reading that is held back by its photo alone.
    private func flag(for reading: CounterReading, linksBefore: Int, runStartsLow: Bool) -> Flag? {
        let fromBefore = check(reading, after: linksBefore, followedBy: { [] })?.result
        if fromBefore == .fall { return .belowPrevious }
        if fromBefore?.isAllowed == false { return .jump }
        guard reading.isFirm else { return nil }
        if rules.isReversible { return .jump }
        if let next = links[linksBefore...].first(where: { reading.precedes($0.reading) })?.reading {
            let usual = { links[..<linksBefore].suffix(History.memory).map(\.reading) }
            let toNext = StepCheck(from: reading, to: next, rules: rules, before: usual, after: { [] }).result
            let isBackAcrossZero = !toNext.isAllowed && rules.distance(from: reading, to: next) < .zero
            if toNext == .fall || isBackAcrossZero { return .aboveNext }
        }
        // It may have fitted, and belong to a run that did not.
        return runStartsLow ? .belowPrevious : .jump
    }
}

/// What a record's photo leaves for the history to settle.
extension Record {
    /// Doubts about which digits, point or row a photo shows. A value that fits the meter's past can dispel them.
    private static let doubtsOfSight: Set<Flag> = [
        .lowConfidence, .blurred, .glare, .doubtfulPoint, .otherFormat, .severalCounters, .mirrored,
    ]
    /// How likely each other row of the photo is to be the counter, against the main one.
    private static let otherRowOdds = 0.3

    /// Says how far the history may rely on a counter's value, and what else it may take it for. A value is not
    /// choosable if a person gave it, or if it takes part in one of the template's checks.
    func weigh(_ reading: inout CounterReading, of state: FieldState, isChoosable: Bool, hasWheels: Bool) {
        if state.isSettled {
            reading.standing = .confirmed
        } else if state.flags.isEmpty {
            reading.standing = .sound
            reading.hasWheels = isChoosable && hasWheels
            reading.sightings = isChoosable ? sightings(ofClear: state, as: reading) : []
        } else if isChoosable, case let all = sightings(ofDoubtful: state), !all.isEmpty {
            reading.standing = .open
            reading.hasWheels = hasWheels
            let typed = deviceType?.counters.count == 1 ? facts.sender?.typedNumber : nil
            reading.sightings = typed.map { typed in all.map { $0.witnessed(by: typed) } } ?? all
        }
    }

    /// The ways to see a counter whose photo is in doubt. Empty if only a person can settle that doubt.
    private func sightings(ofDoubtful state: FieldState) -> [Sighting] {
        guard let counter = foundCounter else {
            return Self.doubtsOfSight.isSuperset(of: state.flags) ? [Sighting(options: state.options)] : []
        }
        // A row that only ends near the edge has all its digits if its value fits.
        guard !counter.hidesDigits, Self.doubtsOfSight.union([.cutOff]).isSuperset(of: state.flags) else { return [] }
        return withOtherRows(sightings(of: counter))
    }

    /// The digits of a clear photo stand, unless they hint at a slack wheel. But another row may be meant.
    private func sightings(ofClear state: FieldState, as reading: CounterReading) -> [Sighting] {
        let options = state.options.filter { option in
            let isSlack = reading.hasWheels && reading.wheelStep(to: option.value) != nil
            return option.value == reading.value || (isSlack && option.confidence >= CounterReading.slackWheelChance)
        }
        let all = withOtherRows([Sighting(options: options)])
        return all.count > 1 || options.count > 1 ? all : []
    }

    /// Nil for a record that was read by a template, or whose meter is not known.
    private var foundCounter: FoundCounter? {
        deviceType != nil && template == nil ? facts.reading?.result.found?.counter : nil
    }

    private func sightings(of row: FoundCounter) -> [Sighting] {
        guard let device else { return [] }
        if let unit = row.unit, !device.mayCount(in: unit, medium: meter?.medium) { return [] }
        return row.sightings(as: device.format)
    }

    private func withOtherRows(_ own: [Sighting]) -> [Sighting] {
        let rows = foundCounter == nil ? [] : facts.reading?.result.found?.otherRows ?? []
        var others = rows.map(sightings(of:)).flatMap { $0.scaled(toTotal: Self.otherRowOdds * $0.totalChance) }
        for index in others.indices { others[index].isOtherRow = true }
        let all = own + others
        return all.scaled(toTotal: min(1, all.totalChance))
    }
}

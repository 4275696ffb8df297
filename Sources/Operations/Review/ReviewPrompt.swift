import ReadoutCore

/// One question about one record, with its answers. The terminal and the page both ask from this.
public struct ReviewPrompt: Sendable {
    /// An answer that a front end may put on its main key.
    public enum Answer: Equatable, Sendable {
        case accept, reject
        /// The index of one of the `picks`.
        case pick(Int)
        case typeValue, nameMeter, newMeter, replaceDevice, correctSerial
    }

    /// Another value, meter or day, which one key chooses.
    public struct Pick: Sendable {
        public enum Subject: Sendable {
            case value(Candidate)
            case meter(MeterSuggestion)
            case time(CaptureTime)
        }

        public let subject: Subject
        public let correction: Correction
        /// That would follow from it.
        public let use: Use?
    }

    /// What a counter has counted since its last trusted reading.
    public struct Use: Sendable {
        /// With the multiplier applied.
        public let amount: ExactDecimal
        public let seconds: Int
    }

    /// Below this chance, the best meter is only one of several guesses.
    private static let likelyMeter = 0.3
    /// A serial that differs by no more was mistyped in the list.
    private static let slipsInSerial = 2

    public let record: Record
    /// Nil for a record that is only being looked at.
    public let question: ReviewQuestion?
    public let field: FieldState?
    /// For a reading that was found with no template, and belongs nowhere yet.
    public let offer: MeterOffer?
    /// The serial on the photo, if it is neither the meter's nor any other listed one.
    public let otherSerial: String?
    /// The trusted records round it.
    public let before: Record?
    public let after: Record?
    /// The record to hold beside it: the one whose picture it repeats, or the last of its meter or of the likeliest.
    public let comparison: Record?
    public private(set) var picks: [Pick] = []

    init(_ record: Record, chosenField: String?, review: ReviewOperations) throws {
        let records = RecordOperations(store: review.store)
        let chosen = record.fields.first { $0.name == chosenField }
        let question = chosen.map { ReviewQuestion.field(name: $0.name) } ?? record.questions.first
        let neighbours = try records.trustedNeighbours(of: record)
        self.record = record
        self.question = question
        field = record.fields.first { question == .field(name: $0.name) } ?? record.mainField
        offer = try review.offer(for: record)
        let register = try review.catalog().register
        let shown = record.identity.flag == .otherSerial ? record.device.flatMap(record.serial(contradicting:)) : nil
        otherSerial = shown.flatMap { register.hasSerial($0) ? nil : $0 }
        before = neighbours.before
        after = neighbours.after
        let needsMeter =
            question == .meter || (question == .template && record.foundValue != nil && record.meter == nil)
        var meters = needsMeter ? try review.meterSuggestions(for: record) : []
        // A serial that is not listed leaves only the meters that have none, unless it is misread.
        if otherSerial != nil { meters.removeAll { $0.serial != nil && $0.chance < Self.likelyMeter } }
        let original = question == .arrival ? try record.facts.repeatedID.map(records.record) : nil
        comparison = original ?? neighbours.before ?? meters.first?.last
        picks = meters.map(pick(of:)) + timePicks + valuePicks
    }

    /// The flags that the question is about.
    public var reasons: [Flag] {
        switch question {
        case nil, .field: field?.flags ?? []
        case .template: (record.ownFlags + (field?.flags ?? [])).distinct
        case .meter: record.ownFlags.filter { $0 == record.identity.flag }
        case .arrival: record.ownFlags.filter { $0 != record.identity.flag }
        }
    }

    /// What the key for accepting vouches for. Nil if there is nothing to accept yet.
    public var acceptance: ReviewAction? {
        switch question {
        case nil: .accept
        case .template: offer != nil && record.meter != nil ? .accept : nil
        case .meter: record.meter.map { .correct(record.correction(assigning: $0.code)) }
        case .arrival: .confirmArrival
        case .field(let name): field?.value == nil ? nil : .confirm(field: name)
        }
    }

    /// Keeps the record's meter, and gives its device the serial on the photo.
    public var serialCorrection: Correction? {
        guard let otherSerial, let meter = record.meter else { return nil }
        var correction = record.correction(assigning: meter.code)
        correction.serial = otherSerial
        return correction
    }

    /// That follows from the value as it stands.
    public var use: Use? { use(of: field?.value, since: before) }

    public var likeliest: Answer {
        switch question {
        case nil: .accept
        case .template: record.foundValue == nil ? .reject : record.meter == nil ? likeliestMeter : .accept
        case .meter: record.meter == nil ? likeliestMeter : likeliestCauseOfOtherSerial
        case .arrival: likeliestDay
        case .field: likeliestValue
        }
    }

    private var likeliestMeter: Answer {
        if case .meter(let best) = picks.first?.subject, best.hasSerialShown || best.chance >= Self.likelyMeter {
            return .pick(0)
        }
        return offer?.correction.registersMeter == true && (offer?.serial != nil || picks.isEmpty)
            ? .newMeter : .nameMeter
    }

    private var likeliestCauseOfOtherSerial: Answer {
        if case .meter(let best) = picks.first?.subject, best.hasSerialShown, otherSerial == nil { return .pick(0) }
        guard let otherSerial, let listed = record.device?.serial else { return .nameMeter }
        if let use, use.amount < .zero { return .replaceDevice }
        let slips = Register.key(ofSerial: otherSerial).editDistance(to: Register.key(ofSerial: listed))
        return slips <= Self.slipsInSerial ? .correctSerial : .reject
    }

    private var likeliestDay: Answer {
        if reasons.contains(.seenBefore) { return .reject }
        // A camera's own stamp is believed sooner than what a sender typed.
        if case .time(let claimed) = picks.first?.subject, claimed.source == .exif { return .pick(0) }
        return .accept
    }

    private var likeliestValue: Answer {
        guard field?.value != nil else { return .typeValue }
        guard reasons.contains(.belowPrevious) || reasons.contains(.aboveNext) else { return .accept }
        let next = value(of: after)
        let fitting = picks.firstIndex { pick in
            guard case .value(let candidate) = pick.subject, let value = ExactDecimal(candidate.value) else {
                return false
            }
            return pick.use?.amount ?? .zero >= .zero && value <= next ?? value
        }
        return fitting.map(Answer.pick) ?? .typeValue
    }

    private func pick(of suggestion: MeterSuggestion) -> Pick {
        Pick(
            subject: .meter(suggestion), correction: record.correction(assigning: suggestion.meter.code),
            use: use(of: field?.value, since: suggestion.last))
    }

    private var timePicks: [Pick] {
        guard question == .arrival, reasons.contains(.otherDay), let claimed = record.facts.sender?.claimedTime else {
            return []
        }
        var correction = Correction()
        correction.time = claimed.exact
        return [Pick(subject: .time(claimed), correction: correction, use: nil)]
    }

    private var valuePicks: [Pick] {
        guard question != .meter, question != .arrival, record.deviceType != nil, let field else { return [] }
        return field.runnersUp.map { candidate in
            var correction = Correction()
            correction.values = [(field.name, candidate.value)]
            return Pick(
                subject: .value(candidate), correction: correction, use: use(of: candidate.value, since: before))
        }
    }

    /// The field of another record that goes with the one in question.
    public func field(of other: Record?) -> FieldState? {
        record.deviceType == nil ? other?.mainField : other?.fields.first { $0.id == field?.id }
    }

    private func value(of other: Record?) -> ExactDecimal? { field(of: other)?.number }

    private func use(of text: String?, since last: Record?) -> Use? {
        guard let last, field(of: last)?.stored.field.cumulative == true, let start = value(of: last),
            let end = text.flatMap({ ExactDecimal($0) })
        else { return nil }
        let multiplier = last.device?.multiplier ?? .one
        return Use(amount: (end - start) * multiplier, seconds: record.time.instant - last.time.instant)
    }
}

extension ReviewOperations {
    /// `chosenField` takes the place of the record's first question.
    public func prompt(for record: Record, chosenField: String? = nil) throws -> ReviewPrompt {
        try ReviewPrompt(record, chosenField: chosenField, review: self)
    }
}

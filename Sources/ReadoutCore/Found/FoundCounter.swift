/// A counter or display that was found with no template. Its ends and its point are left open, so that what is known
/// of the meter, now or later, can settle them without reading the photo again.
public struct FoundCounter: Hashable, Codable, Sendable {
    /// One way to see the row.
    public struct Layout: Hashable, Codable, Sendable {
        public var digits: Int
        /// That the row has this many digits, and no more beyond the photo's edge.
        public var chance: Double
        /// The chance of each number of decimals, from none upwards.
        public var pointChances: [Double]
        /// The digits as a whole number, likeliest first. Their confidences hold if the layout is right.
        public var candidates: [Candidate]

        public init(digits: Int, chance: Double, pointChances: [Double], candidates: [Candidate]) {
            (self.digits, self.chance, self.pointChances, self.candidates) = (digits, chance, pointChances, candidates)
        }

        /// The likeliest number of decimals.
        public var decimals: Int { pointChances.indexOfLargest ?? 0 }

        func chance(ofDecimals count: Int) -> Double { pointChances.indices.contains(count) ? pointChances[count] : 0 }

        /// The likeliest digits with the point in this place.
        func value(decimals: Int) -> ExactDecimal? { candidates.first?.number(decimals: decimals) }
    }

    /// The name of the field that it becomes.
    public static let fieldName = "reading"
    /// A photo disagrees with a format if it gives its drums or its point less than this chance.
    static let leastAgreement = 0.02
    private static let mostCandidates = 5

    public var kind: Field.Kind
    /// As it is printed beside the row, if that could be read.
    public var unit: String?
    /// Likeliest first, and never empty.
    public var layouts: [Layout]
    /// Doubts that no knowledge of the meter can settle.
    public var flags: [Flag]
    /// The signs that are plainly there. They are named only as the reason for a doubt.
    public var faults: [Flag]
    /// It is in doubt, and ends so near the edge of the photo that a further digit may be outside it.
    public var isNearEdge = false
    /// Each way in which pointer dials beside the drums fit together. Nil if there is none.
    public var dials: [FoundDials]?
    public var outline: Quad
    public var evidence: Evidence
    /// The setting at the time of reading.
    public var minimumConfidence: Double

    public init(
        kind: Field.Kind, unit: String?, layouts: [Layout], flags: [Flag], faults: [Flag], outline: Quad,
        evidence: Evidence, minimumConfidence: Double
    ) {
        (self.kind, self.unit, self.layouts, self.flags, self.faults) = (kind, unit, layouts, flags, faults)
        (self.outline, self.evidence, self.minimumConfidence) = (outline, evidence, minimumConfidence)
    }

    /// The reading of a device with this format. A photo that disagrees with it is read as it looks, and flagged.
    public func reading(as format: CounterFormat = CounterFormat()) -> FieldReading {
        guard let layout = layout(agreeingWith: format) else {
            var reading = reading()
            reading.flags = Flag.allCases.filter((reading.flags + [.otherFormat]).contains)
            return reading
        }
        let knowsDigits = kind == .drums && format.digits != nil
        let placed =
            knowsDigits
            ? layout.values(decimals: format.decimals, chance: 1)
            : layouts.flatMap { $0.values(decimals: format.decimals, chance: $0.chance) }
        let candidates = Array(Self.merged(placed).prefix(Self.mostCandidates))
        let best = flags.contains(.noValue) ? nil : candidates.first
        var doubts = doubts(
            about: best, pointChance: format.decimals == nil ? layout.chance(ofDecimals: layout.decimals) : 1)
        if isNearEdge, !knowsDigits { doubts.insert(.cutOff) }
        return FieldReading(
            name: Self.fieldName, value: best?.value, confidence: best?.confidence ?? 0,
            flags: Flag.allCases.filter(doubts.contains), candidates: candidates, outline: outline, evidence: evidence)
    }

    /// Nil if the photo speaks against the format.
    func layout(agreeingWith format: CounterFormat) -> Layout? {
        guard format.kind ?? kind == kind, UnitSymbol.agree(format.unit, unit) else { return nil }
        let digits = kind == .drums ? format.digits : nil
        let fitting = digits.map { count in layouts.filter { $0.digits == count && $0.chance >= Self.leastAgreement } }
        guard let layout = (fitting ?? layouts).first else { return nil }
        guard let decimals = format.decimals else { return layout }
        // The point of drums cannot move, and some displays show none. There a person knows better than the photo.
        let isBeyondSight = digits != nil || (kind == .segments && layout.decimals == 0)
        if format.isConfirmed, isBeyondSight { return layout }
        return layout.chance(ofDecimals: decimals) >= Self.leastAgreement ? layout : nil
    }

    /// A row with and without a leading zero has one value. The likeliest comes first.
    private static func merged(_ candidates: [Candidate]) -> [Candidate] {
        var merged: [Candidate] = []
        for candidate in candidates {
            if let index = merged.firstIndex(where: { $0.value == candidate.value }) {
                merged[index].confidence += candidate.confidence
            } else {
                merged.append(candidate)
            }
        }
        return merged.sorted { $0.confidence > $1.confidence }
    }

    private func doubts(about best: Candidate?, pointChance: Double) -> Set<Flag> {
        var doubts = Set(flags)
        guard let best else { return doubts.union(faults + (flags.contains(.noValue) ? [] : [.unreadable])) }
        let isPointDoubtful = pointChance < minimumConfidence
        if isPointDoubtful { doubts.insert(.doubtfulPoint) }
        let confidence = isPointDoubtful ? best.confidence / pointChance : best.confidence
        if confidence < minimumConfidence { doubts.formUnion([.lowConfidence] + faults) }
        return doubts
    }
}

extension FoundCounter.Layout {
    /// A rarer place for the point is not worth a reviewer's glance.
    private static let leastPointChance = 0.005

    /// The candidates with the point in its known place, or else in each likely one.
    fileprivate func values(decimals known: Int?, chance: Double) -> [Candidate] {
        let likely = pointChances.enumerated().filter { $1 >= Self.leastPointChance }.map { ($0, $1) }
        return (known.map { [($0, 1)] } ?? likely).flatMap { decimals, pointChance in
            candidates.compactMap { $0.placed(decimals: decimals, chance: pointChance * chance) }
        }
    }
}

extension Candidate {
    /// Its digits, with the point before the last `decimals` of them.
    func number(decimals: Int) -> ExactDecimal? { Int128(value).map { ExactDecimal(units: $0, scale: decimals) } }

    fileprivate func placed(decimals: Int, chance: Double) -> Candidate? {
        guard let text = number(decimals: decimals)?.description else { return nil }
        var ofDigits = characterConfidences
        let characters = text.reversed().map { $0 == "." ? chance : ofDigits.popLast() ?? 1 }
        return Candidate(value: text, confidence: confidence * chance, characterConfidences: characters.reversed())
    }
}

import Glibc

/// What a meter's last trusted records say about a photo that may be its next.
public struct MeterPast: Sendable {
    /// How many records are looked at.
    public static let depth = 4

    /// That a value which was read clearly does not follow from the last one all the same.
    private static let surpriseChance = 0.05
    /// That the point was seen in one particular wrong place, on a meter whose format is not known.
    private static let movedPointChance = 0.03
    private static let pointMoves: [Double] = [0.001, 0.01, 0.1, 10, 100, 1000]
    /// The values of unknown meters spread over a factor of some 400, of which this is the logarithm.
    private static let spreadOfValues = 6.0
    /// With one reading to go by, a counter is taken to have run for five years.
    private static let usualAge = 5.0 * 365 * Double(Seconds.day)
    /// How far the logarithm of a use strays from that of the expected one: by the meter's own pace, and by its age.
    private static let spreadByPace = 0.6
    private static let spreadByAge = 1.2
    /// That a meter has stood still.
    private static let stillChance = 0.05
    /// No value says more than this for a meter, however well it fits.
    private static let greatestRatio = 1000.0

    /// Of one device, newest first.
    public let records: [Record]
    /// The most distinctive spots that the photo shares with one of theirs. Nil if it was compared with none.
    let sharedSpots: Int?

    public init(records: [Record] = [], sharedSpots: Int? = nil) {
        self.records = records
        self.sharedSpots = sharedSpots
    }

    /// The likelihood ratio of a photo that shows another kind, format or unit than the meter has.
    static var ratioOfMisfit: Double { surpriseChance }

    /// How many times likelier these values are on this meter than on one of which nothing is known. `fieldID` names
    /// the counter; without it, the meter's first is meant.
    func likelihoodRatio(of candidates: [Candidate], fieldID: FieldID?, at instant: Instant, knowsPoint: Bool) -> Double
    {
        let readings = readings(ofField: fieldID)
        guard let last = readings.first, !candidates.isEmpty else { return 1 }
        let seconds = Double(max(instant - last.instant, Seconds.minute))
        var expected = last.value.approximation * seconds / Self.usualAge
        var spread = Self.spreadByAge
        if let first = readings.last, first.value < last.value, first.instant < last.instant {
            expected = (last.value - first.value).approximation * seconds / Double(last.instant - first.instant)
            spread = Self.spreadByPace
        }
        func ratio(_ value: Double) -> Double {
            let density = Self.density(ofValue: value, after: last.value, expecting: expected, spread: spread)
            return min(Self.greatestRatio, density * value * Self.spreadOfValues)
        }
        var sum = 0.0
        var listed = 0.0
        for candidate in candidates {
            guard let value = ExactDecimal(candidate.value)?.approximation, value >= 0 else { continue }
            let moved: Double = knowsPoint ? 0 : Self.pointMoves.reduce(0) { $0 + ratio(value * $1) }
            sum += candidate.confidence * (ratio(value) + Self.movedPointChance * moved)
            listed += candidate.confidence
        }
        return sum + max(Self.surpriseChance, 1 - listed)
    }

    /// Whether one of its photos has shown this number too, which makes it a part of the device's face.
    func hasShown(_ number: SeenNumber) -> Bool {
        let key = Register.key(ofSerial: number.spelling)
        return records.contains { record in
            SerialEvidence(record.facts, version: record.version).numbers.contains { earlier in
                earlier.exactKeys[key] != nil || number.exactKeys[Register.key(ofSerial: earlier.spelling)] != nil
            }
        }
    }

    private func readings(ofField fieldID: FieldID?) -> [(value: ExactDecimal, instant: Instant)] {
        records.compactMap { record in
            let field = record.fields.first { $0.stored.field.cumulative && $0.id == fieldID ?? $0.id }
            return field?.trustedNumber.map { ($0, record.time.instant) }
        }
    }

    /// The logarithm of the use has Cauchy's distribution, whose heavy tails allow for leaks and empty months.
    private static func density(ofValue value: Double, after last: ExactDecimal, expecting use: Double, spread: Double)
        -> Double
    {
        let step = ExactDecimal.powerOfTen(-last.scale).approximation
        let rise = value - last.approximation
        guard rise > -step else { return 0 }
        let risen = max(rise, step)
        let deviation = log(risen / max(use, step)) / spread
        let density = 1 / (Double.pi * spread * risen * (1 + deviation * deviation))
        return density + (rise < step ? stillChance / step : 0)
    }
}

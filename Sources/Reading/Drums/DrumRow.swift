import Glibc

/// Finds a known number of drums along a strip. They need not fill the region as it was drawn.
struct DrumRow {
    /// From this chance of being centred, a step plainly holds a drum.
    private static let plainlyCentred = 0.3

    /// The rows that are tried: their length as a share of the region's, and how many cells they are shifted.
    private static let scales = Array(stride(from: 0.7, through: 1.25, by: 0.025))
    private static let shifts = Array(stride(from: -1.0, through: 1, by: 0.1))
    /// How far off people usually draw a region, in the same measures.
    private static let (usualScaleError, usualShift) = (0.2, 0.3)
    /// The weight of what the model saw against how the region was drawn.
    private static let weightOfSight = 2.0
    /// Added to each chance of being centred, so that one unseen drum does not rule a row out.
    private static let faintestCentre = 0.01
    /// In steps: how far a drum may be from where a row puts it, how near two drums can be, and how far a drum must
    /// move for the row to be another.
    private static let (play, leastSpacing, otherPlace) = (2, 4, 5)

    /// For each drum, the chances of its positions. They lack the chance that it is covered. Empty if no row fits.
    let drums: [[Double]]
    /// For each drum, the chance that it is a decimal.
    let decimalChances: [Double]
    /// For each drum, its middle as a share of the strip's length.
    let shares: [Double]
    /// The chance that these are the field's drums, and not a row shifted by one, or no drums at all.
    let certainty: Double

    /// The strip is centred on the region.
    init(along strip: DrumStrip, count: Int) {
        let rows = Self.rows(along: strip, count: count)
        guard let best = rows.max(by: { $0.merit < $1.merit }) else {
            (drums, decimalChances, shares, certainty) = ([], [], [], 0)
            return
        }
        let rivals = rows.filter { row in zip(row.steps, best.steps).contains { abs($0 - $1) >= Self.otherPlace } }
        let rivalMerit = rivals.map(\.merit).max() ?? -.infinity
        let faintest = best.steps.map { strip.centres[$0] }.min() ?? 0
        certainty = min(1, faintest / Self.plainlyCentred) / (1 + exp(rivalMerit - best.merit))
        drums = best.steps.map(strip.positionChances)
        decimalChances = best.steps.map { strip.chance(that: .isDecimal, at: $0) }
        shares = best.steps.map(strip.share)
    }

    /// All evenly spaced rows near the region, each with the logarithm of its likelihood.
    private static func rows(along strip: DrumStrip, count: Int) -> [(steps: [Int], merit: Double)] {
        let (centres, pitch) = (strip.centres, DrumStrip.stepsInCell)
        let nearestPeak = centres.indices.map { step in
            strip.steps(within: play, of: step).max { centres[$0] < centres[$1] } ?? step
        }
        var rows: [(steps: [Int], merit: Double)] = []
        for scale in scales {
            for shift in shifts {
                let steps = (0..<count).map { index in
                    let cells = (Double(index) - Double(count - 1) / 2) * scale + shift
                    return nearestPeak[min(centres.count - 1, max(0, Int(Double(centres.count) / 2 + cells * pitch)))]
                }
                guard zip(steps, steps.dropFirst()).allSatisfy({ $1 - $0 >= leastSpacing }) else { continue }
                let shiftCost = shift * shift / (2 * usualShift * usualShift)
                let scaleCost = (scale - 1) * (scale - 1) / (2 * usualScaleError * usualScaleError)
                let merit = steps.reduce(-shiftCost - scaleCost) {
                    $0 + weightOfSight * log(centres[$1] + faintestCentre)
                }
                rows.append((steps, merit))
            }
        }
        return rows
    }
}

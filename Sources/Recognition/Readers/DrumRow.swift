import Glibc

/// Finds the drums in the network's view of a counter, which need not fill the region as it was drawn.
struct DrumRow {
    /// The network's classes: 100 positions, then "covered", then whether a drum is centred at this step.
    private static let positions = 100
    private static let centred = 101

    /// For each drum, the chances of its positions. They lack the chance that it is covered.
    let drums: [[Double]]
    /// The chance that these are the field's drums, and not a row shifted by one, or no drums at all.
    let certainty: Double

    /// `pitch` is the width of a cell of the region, in steps of the output, which is centred on the region.
    init(_ output: Network.Output, count: Int, pitch: Double) {
        let heat = (0..<output.steps).map { Double(output[$0, Self.centred]) }
        let nearestPeak = heat.indices.map { step in
            (max(0, step - 2)...min(heat.count - 1, step + 2)).max { heat[$0] < heat[$1] } ?? step
        }
        var rows: [(steps: [Int], merit: Double)] = []
        for scale in stride(from: 0.7, through: 1.25, by: 0.025) {
            for shift in stride(from: -1, through: 1, by: 0.1) {
                let steps = (0..<count).map { index in
                    let cells = (Double(index) - Double(count - 1) / 2) * scale + shift
                    return nearestPeak[min(heat.count - 1, max(0, Int(Double(heat.count) / 2 + cells * pitch)))]
                }
                guard zip(steps, steps.dropFirst()).allSatisfy({ $1 - $0 > 3 }) else { continue }
                // People draw regions to within a third of a cell or so.
                let prior = -shift * shift / (2 * 0.3 * 0.3) - (scale - 1) * (scale - 1) / (2 * 0.2 * 0.2)
                rows.append((steps, steps.reduce(prior) { $0 + 2 * log(heat[$1] + 0.01) }))
            }
        }
        guard let best = rows.max(by: { $0.merit < $1.merit }) else {
            (drums, certainty) = ([], 0)
            return
        }
        let rival = rows.filter { row in zip(row.steps, best.steps).contains { abs($0 - $1) > 4 } }.map(\.merit).max()
        let faintest = best.steps.map { heat[$0] }.min() ?? 0
        certainty = min(1, faintest / 0.3) / (1 + exp((rival ?? -.infinity) - best.merit))
        drums = best.steps.map { step in
            let near = max(0, step - 1)...min(heat.count - 1, step + 1)
            let total = near.reduce(1e-9) { $0 + heat[$1] }
            return (0..<Self.positions).map { index in
                near.reduce(0) { $0 + heat[$1] * Double(output[$1, index]) } / total
            }
        }
    }

    /// Whatever looks like a drum, each read on its own, with its place as a share of the output's length.
    static func loneDrums(in output: Network.Output) -> [(digit: Int, share: Double, chance: Double)] {
        (0..<output.steps).compactMap { step in
            let (heat, near) = (output[step, centred], max(0, step - 3)...min(output.steps - 1, step + 3))
            guard heat > 0.3, near.max(by: { output[$0, centred] < output[$1, centred] }) == step else { return nil }
            let peak = (0..<positions).max { output[step, $0] < output[step, $1] } ?? 0
            let chance = (-4...4).reduce(0) { $0 + output[step, (peak + $1 + positions) % positions] }
            return ((peak + 3) / 10 % 10, (Double(step) + 0.5) / Double(output.steps), Double(chance))
        }
    }
}

import Reading

/// The evenly spaced drums along a strip, with any doubtful ones at their ends.
struct DrumChain {
    /// A place that may hold a drum.
    struct Link {
        let step: Int
        /// That it holds one.
        let presence: Double
    }

    /// What the chances of being centred add up to over one plain drum, and within how many steps.
    private static let (fullPresence, reach) = (2.2, 2)
    /// From this presence a place plainly holds a drum; below the other it is not worth a thought.
    private static let (plain, faint) = (0.4, 0.01)
    /// The next drum is this many pitches on. The gap at the point is often wider.
    private static let nextDrum = 0.68...1.42
    /// In steps: how near two drums can be.
    private static let leastPitch = 4
    /// No answer of the model is surer than this, either way.
    private static let leastChance = 0.0005

    let strip: DrumStrip
    /// From left to right. Empty if there is no plain drum.
    let links: [Link]

    init(along strip: DrumStrip) {
        self.strip = strip
        let centres = strip.centres
        let places = centres.indices.map { step in
            let total = strip.steps(within: Self.reach, of: step).reduce(0) { $0 + centres[$1] }
            return Link(step: step, presence: min(1, total / Self.fullPresence))
        }
        let peaks = places.filter { place in
            let near = strip.steps(within: Self.leastPitch - 1, of: place.step)
            return place.presence > Self.plain && near.max { centres[$0] < centres[$1] } == place.step
        }
        let gaps = zip(peaks, peaks.dropFirst()).map { $1.step - $0.step }.sorted()
        let pitch = gaps.isEmpty ? DrumStrip.stepsInCell : Double(gaps[(gaps.count - 1) / 2])

        func next(after link: Link, towards sign: Int) -> Link? {
            let distances = Int((pitch * Self.nextDrum.lowerBound).rounded(.up))...Int(pitch * Self.nextDrum.upperBound)
            return distances.map { link.step + sign * $0 }.filter(centres.indices.contains)
                .max { centres[$0] < centres[$1] }.map { places[$0] }
        }
        // One faint drum between plain ones is hidden, and does not end the row.
        func run(from start: Link, towards sign: Int) -> [Link] {
            var links = [start]
            while let link = links.last.flatMap({ next(after: $0, towards: sign) }) {
                let goesOn = next(after: link, towards: sign)?.presence ?? 0 > Self.plain
                guard link.presence > Self.faint || goesOn else { break }
                links.append(link)
            }
            return links
        }
        links =
            peaks.isEmpty
            ? []
            : run(from: peaks[peaks.count / 2], towards: -1).reversed()
                + run(from: peaks[peaks.count / 2], towards: 1).dropFirst()
    }

    /// The links from the first plain one to the last.
    var plainRow: ArraySlice<Link> {
        guard let first = links.firstIndex(where: { $0.presence > Self.plain }),
            let last = links.lastIndex(where: { $0.presence > Self.plain })
        else { return [] }
        return links[first...last]
    }

    var upsideDownChance: Double { mean(plainRow.map { strip.chance(that: .isUpsideDown, at: $0.step) }) }

    /// That the photo's edge cuts the row beside one of its drums.
    var cutChance: Double { plainRow.map { strip.chance(that: .isCut, at: $0.step) }.max() ?? 0 }

    /// How plainly drums show where the row is.
    var likeness: Double { mean(plainRow.map(\.presence)) }

    /// Each run of links that may be the whole row, with its chance. The likeliest comes first.
    func rows(of counts: ClosedRange<Int>) -> [(links: ArraySlice<Link>, chance: Double)] {
        let runs = links.indices.flatMap { first in links.indices[first...].map { first...$0 } }
        let weights = runs.filter { counts.contains($0.count) }.map { run in
            let weight = links.indices.reduce(1.0) { weight, index in
                weight * max(Self.leastChance, run.contains(index) ? links[index].presence : 1 - links[index].presence)
            }
            return (links: links[run], weight: weight)
        }
        let total = weights.reduce(0) { $0 + $1.weight }
        return weights.map { ($0.links, $0.weight / total) }.sorted { $0.1 > $1.1 }
    }

    private func mean(_ values: [Double]) -> Double { values.reduce(0, +) / Double(max(1, values.count)) }
}

import Imaging

/// Refines guesses of where reference photos lie in a photo, and scores them by their edges.
struct EdgeJudge {
    /// The rounds of refining: which size of edge pattern, how many pixels edges may move, and the guesses kept of
    /// each reference. Each size takes about three times as long as the one before.
    private static let rounds = [
        (size: 0, reach: 4, kept: 6), (size: 0, reach: 3, kept: 4), (size: 1, reach: 3, kept: 3),
        (size: 2, reach: 3, kept: 2),
    ]
    /// A guess is dropped if less of its outline agrees than this, or if it lags this far behind the best.
    private static let (leastOutline, mostLag) = (0.1, 0.4)
    /// A score seldom rises by more than this in the finer rounds.
    private static let mostGain = 0.15
    /// Two alignments are the same if their corners are this near, as a share of the fields' width and height together.
    private static let sameCorner = 0.02

    let photo: PhotoPyramid
    let references: [Landmarks]

    /// Works from coarse to fine, and drops the worse guesses at each size. So it does those that cannot reach
    /// `neededScore`, or that turn into an alignment which is `known`.
    func alignments(from guesses: [Guess], neededScore: Double = 0, known: [Alignment] = []) throws -> [Alignment] {
        let possible = guesses.filter { references[$0.reference].isPossible($0.mapping, in: photo.bounds) }
        var alive = possible.map {
            Alignment(reference: $0.reference, fit: Fit(mapping: $0.mapping, outline: 0, detail: 0))
        }
        for (size, reach, kept) in Self.rounds {
            if size > 0 { alive.removeAll { $0.fit.score < neededScore - Self.mostGain } }
            alive.removeAll { guess in known.contains { isSame($0, guess) } }
            alive = fairest(try alive.compactMap { try refined($0, size: size, reach: reach) }, ofEachReference: kept)
        }
        return alive
    }

    /// Each once, the best first.
    func distinct(_ alignments: [Alignment]) -> [Alignment] {
        alignments.sorted { $0.fit.score > $1.fit.score }.reduce(into: []) { kept, next in
            if !kept.contains(where: { isSame($0, next) }) { kept.append(next) }
        }
    }

    private func refined(_ guess: Alignment, size: Int, reach: Int) throws -> Alignment? {
        let landmarks = references[guess.reference]
        let fit = try landmarks.edgePatterns[size].refine(guess.fit.mapping, in: photo, reach: reach)
        guard fit.outline > Self.leastOutline, landmarks.isPossible(fit.mapping, in: photo.bounds) else { return nil }
        return Alignment(reference: guess.reference, fit: fit, coarserScore: guess.fit.score)
    }

    /// A plain outline fits in many places, and must not crowd out the other references.
    private func fairest(_ alignments: [Alignment], ofEachReference kept: Int) -> [Alignment] {
        var counts: [Int: Int] = [:]
        let lead = alignments.map(\.fit.score).max() ?? 0
        let fair = distinct(alignments).filter { alignment in
            counts[alignment.reference, default: 0] += 1
            return counts[alignment.reference, default: 0] <= kept && alignment.fit.score > lead - Self.mostLag
        }
        return Array(fair.prefix(2 * kept))
    }

    private func isSame(_ one: Alignment, _ other: Alignment) -> Bool {
        guard one.reference == other.reference else { return false }
        let fields = references[one.reference].surroundings.fields
        let seen = other.fit.mapping(fields)
        return one.fit.mapping(fields).farthestCorner(from: seen) < Self.sameCorner * (seen.width + seen.height)
    }
}

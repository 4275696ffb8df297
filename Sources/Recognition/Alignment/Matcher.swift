import Imaging
import ReadoutCore

/// Where one reference photo may lie in a photo.
struct Alignment {
    /// The reference's place in the list that was searched.
    let reference: Int
    let fit: Fit
}

/// Finds reference photos in one photo. Cheap ways of guessing come first; the edges refine and judge every guess.
struct Matcher {
    /// Edges agree this well only in the right place, so the search may stop.
    private static let convincingInPlace = 0.8
    private static let convincing = 0.6

    let photo: PhotoPyramid
    let references: [Landmarks]

    /// Distinct alignments, the best first.
    func alignments() throws -> [Alignment] {
        var found = try judge { landmarks in
            let scale = photo.bounds.width / landmarks.bounds.width
            return abs(landmarks.bounds.height * scale / photo.bounds.height - 1) < 0.02
                ? [Homography(scale: scale)] : []
        }
        func isSettled(at score: Double) -> Bool { found.contains { $0.fit.score >= score } }
        if !isSettled(at: Self.convincingInPlace) {
            found += try byFeatures(side: 560, limit: 1000)
            if !isSettled(at: Self.convincing) { found += try byWindows() }
            if !isSettled(at: Self.convincing / 1.5) { found += try byFeatures(side: 1200, limit: 3000) }
        }
        return distinct(found)
    }

    private func byFeatures(side: Int, limit: Int) throws -> [Alignment] {
        let overview = try photo.overview(side: side)
        var features = Features()
        try features.add(from: overview, limit: limit, mapping: photo.mapping(from: overview))
        let tolerance = 3 * photo.bounds.width / Double(overview.width)
        return try judge { landmarks in
            let matches = try landmarks.features.matches(in: features)
            // The background shifts against the device as the camera moves, so nearby matches are also tried alone.
            let near = matches.filter { landmarks.surroundings.area.contains($0.from) }
            return (near.count < matches.count ? [near, matches] : [near]).flatMap { matches in
                [
                    Homography.fit(matches, tolerance: tolerance, perspective: true),
                    Homography.fit(matches, tolerance: 2 * tolerance, perspective: false),
                ].compactMap { $0?.mapping }
            }
        }
    }

    private func byWindows() throws -> [Alignment] {
        guard references.contains(where: { !$0.windows.isEmpty }) else { return [] }
        let found = try Windows.find(in: photo).prefix(8)
        return try judge { landmarks in
            landmarks.windows.flatMap { window in
                found.flatMap { Windows.mappings(from: window, to: $0, bounds: photo.bounds) }
            }
        }
    }

    /// Refines guesses from coarse to fine, dropping the worse ones at each size.
    private func judge(_ guesses: (Landmarks) throws -> [Homography]) throws -> [Alignment] {
        var alive = try references.enumerated().flatMap { index, landmarks in
            try guesses(landmarks).filter { landmarks.isPossible($0, in: photo.bounds) }
                .map { Alignment(reference: index, fit: Fit(mapping: $0, outline: 0, detail: 0)) }
        }
        for (level, reach, kept) in [(0, 4, 6), (0, 3, 4), (1, 3, 3), (2, 3, 2)] {
            alive = try alive.compactMap { guess in
                let landmarks = references[guess.reference]
                let fit = try landmarks.edgeModels[level].refine(guess.fit.mapping, in: photo, reach: reach)
                guard landmarks.isPossible(fit.mapping, in: photo.bounds), fit.outline > 0.1 else { return nil }
                return Alignment(reference: guess.reference, fit: fit)
            }
            // A plain outline fits in many places, and must not crowd out the other references.
            var counts: [Int: Int] = [:]
            let fair = distinct(alive).filter { alignment in
                counts[alignment.reference, default: 0] += 1
                return counts[alignment.reference, default: 0] <= kept
            }
            alive = Array(fair.prefix(4 * kept))
        }
        return alive
    }

    private func distinct(_ alignments: [Alignment]) -> [Alignment] {
        var kept: [Alignment] = []
        for alignment in alignments.sorted(by: { $0.fit.score > $1.fit.score }) {
            let fields = references[alignment.reference].surroundings.fields
            let seen = alignment.fit.mapping(fields)
            let isKnown = kept.contains {
                $0.reference == alignment.reference
                    && $0.fit.mapping(fields).farthestCorner(from: seen) < 0.02 * (seen.width + seen.height)
            }
            if !isKnown { kept.append(alignment) }
        }
        return kept
    }
}

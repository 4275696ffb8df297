import Imaging
import Reading
import ReadoutCore

/// Finds reference photos in one photo. Cheap ways of guessing come first, and it stops as soon as the edges convince.
struct Matcher {
    /// So many spots near the fields agree only on the right device.
    private static let inliersBeyondChance = 8
    /// Edges agree this well only in the right place, so no further guess is needed.
    private static let conclusive = 0.8
    /// At this agreement a closer search for spots adds nothing.
    private static let convincing = 0.6
    /// This agreement is enough to spare the slowest searches.
    private static let plausible = 0.4
    /// Once the device is surely known, more spots seldom better this agreement.
    private static let enoughIfKnown = 0.3
    /// A row with this likeness shows where the device is.
    private static let plainRow = 0.8

    private let spots: SpotSearch
    private let guesser: Guesser
    private let judge: EdgeJudge
    /// The counters that the photo shows, which are found only if they are needed.
    private let findCounters: () throws -> [TracedRow]

    private var found: [Alignment] = []
    /// The views that spots have suggested, whatever the edges made of them.
    private(set) var recognitions: [Recognition] = []

    init(spots: SpotSearch, references: [Landmarks], counters: @escaping () throws -> [TracedRow] = { [] }) {
        (self.spots, findCounters) = (spots, counters)
        guesser = Guesser(photo: spots.photo, references: references)
        judge = EdgeJudge(photo: spots.photo, references: references)
    }

    /// Distinct alignments, the best first.
    mutating func alignments() throws -> [Alignment] {
        try consider(guesser.inPlace(), neededScore: Self.plausible)
        if !isSettled(at: Self.conclusive) {
            try consider(spots.sighting(at: .small))
            if !hasEnoughSpots, length > Double(SpotSearch.Size.small.side) {
                try consider(spots.sighting(at: .medium))
            }
        }
        if !isSettled(at: Self.plausible) { try trySlowWays() }
        return judge.distinct(found)
    }

    /// Those that may reach a score, given an alignment in the photo's own mirror image. If that is poor, it may be
    /// in quite another place.
    func alignments(mirroring alignment: Alignment, isPoor: Bool, neededScore: Double) throws -> [Alignment] {
        var guesses = try guesser.byMirroring(alignment)
        if isPoor {
            guesses += try guesser.inPlace() + guesser.bySpots(spots.sighting(at: .small)).map(\.guess)
        }
        return try judge.alignments(from: guesses, neededScore: neededScore)
    }

    /// None if no reference has digits, since the search would then be for nothing.
    func counters() throws -> [TracedRow] {
        guesser.references.contains { $0.digits != nil } ? try findCounters() : []
    }

    private mutating func trySlowWays() throws {
        try consider(guesser.byCounters(counters()))
        // A plain counter has shown where to look. Without one, the large search finds devices that are far away.
        let hasPlainCounter = try counters().contains { $0.likeness >= Self.plainRow }
        let needsSpots = !hasPlainCounter && !isSettled(at: Self.plausible) && !isSurelyKnown
        if needsSpots, length > Double(SpotSearch.Size.medium.side) { try consider(spots.sighting(at: .large)) }
    }

    private var length: Double { max(spots.photo.bounds.width, spots.photo.bounds.height) }
    private var isSurelyKnown: Bool { recognitions.contains(where: \.isSurelySameMake) }

    private func isSettled(at score: Double) -> Bool { found.contains { $0.fit.score >= score } }

    /// Whether a closer search for spots could add nothing.
    private var hasEnoughSpots: Bool {
        let recognized = recognitions.filter { $0.isNearFields && $0.inliers >= Self.inliersBeyondChance }
        let needed = isSurelyKnown ? Self.enoughIfKnown : Self.plausible
        let isBorneOut = recognized.contains { view in
            found.contains { $0.reference == view.reference && $0.fit.score >= needed }
        }
        return isBorneOut || isSettled(at: Self.convincing)
    }

    private mutating func consider(_ sighting: SpotSearch.Sighting) throws {
        let views = guesser.bySpots(sighting)
        recognitions += views
        try consider(views.map(\.guess))
    }

    private mutating func consider(_ guesses: [Guess], neededScore: Double = 0) throws {
        found += try judge.alignments(from: guesses, neededScore: neededScore, known: found)
    }
}

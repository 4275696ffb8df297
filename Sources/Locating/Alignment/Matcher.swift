import Imaging
import Inference
import Reading
import ReadoutCore

/// Finds reference photos in one photo. Cheap ways of guessing come first, each limited to its likeliest guesses, so
/// that more references cost little. The edges refine and judge every guess.
struct Matcher {
    private typealias Guess = (reference: Int, mapping: Homography)
    /// The length to which the photo is reduced, and the most features kept.
    private typealias FeatureSize = (side: Int, limit: Int)

    /// Each takes about three times as long as the one before.
    private static let small: FeatureSize = (320, 600)
    private static let medium: FeatureSize = (560, 1500)
    private static let large: FeatureSize = (1080, 3000)
    /// So many features near the fields agree only on the right device.
    private static let inliersBeyondChance = 8
    /// A counter that is this high, as a share of the photo's length, is on a device that is not far away.
    private static let nearCounterHeight = 0.02
    /// How far a feature may be from where a mapping puts it, in pixels of the reduced photo.
    private static let featureTolerance = 3.0
    /// Edges agree this well only in the right place, so no further guess is needed.
    private static let conclusive = 0.8
    /// At this agreement a closer search for features adds nothing.
    private static let convincing = 0.6
    /// This agreement is enough to spare the slowest searches.
    private static let plausible = 0.4
    /// The lettering of an unrelated device seldom agrees this well.
    private static let detailOfNearMiss = 0.2
    /// The most references that a way of guessing follows up, and the share of the best one's merit that they need.
    private static let (shortlist, leastShareOfBest): (Int, Float) = (3, 0.25)
    /// The most windows of the photo that are compared, and the most guesses from them that are refined.
    private static let (mostWindows, mostWindowGuesses) = (8, 40)
    /// Photos whose shapes differ by less than this share may come from one camera.
    private static let sameShape = 0.02
    /// The rounds of refining: which size of edge pattern, how many pixels edges may move, and the guesses kept of
    /// each reference.
    private static let rounds = [
        (size: 0, reach: 4, kept: 6), (size: 0, reach: 3, kept: 4), (size: 1, reach: 3, kept: 3),
        (size: 2, reach: 3, kept: 2),
    ]
    /// A guess is dropped if less of its outline agrees than this, or if it lags this far behind the best.
    private static let (leastOutline, mostLag) = (0.1, 0.4)
    /// Two alignments are the same if their corners are this near, as a share of the fields' width and height together.
    private static let sameCorner = 0.02

    let photo: PhotoPyramid
    let references: [Landmarks]
    let models: ModelSet

    /// The counters that the photo shows, which are found only if they are needed.
    let counters: () throws -> [LocatedCounter]
    /// The views that features have suggested, whatever the edges made of them.
    private(set) var recognitions: [Recognition] = []

    init(
        photo: PhotoPyramid, references: [Landmarks], models: ModelSet,
        counters: @escaping () throws -> [LocatedCounter] = { [] }
    ) {
        (self.photo, self.references, self.models, self.counters) = (photo, references, models, counters)
    }

    /// Distinct alignments, the best first.
    mutating func alignments() throws -> [Alignment] {
        var found = try judge(inPlace())
        func isSettled(at score: Double) -> Bool { found.contains { $0.fit.score >= score } }
        /// Returns whether a closer look could add nothing.
        func searchFeatures(_ size: FeatureSize) throws -> Bool {
            let (guesses, recognized) = try byFeatures(size)
            let judged = try judge(guesses)
            found += judged
            return isSettled(at: Self.convincing)
                || judged.contains { recognized.contains($0.reference) && $0.fit.score >= Self.plausible }
        }
        // Windows are found much faster than features, but tell only bare displays apart.
        let areBare = references.allSatisfy { $0.surroundings.window != nil }
        if areBare, !isSettled(at: Self.conclusive) { found += try judge(byWindows()) }
        if try isSettled(at: Self.conclusive) || searchFeatures(Self.small) { return distinct(found) }
        let length = max(photo.photo.width, photo.photo.height)
        if length > Self.small.side, try searchFeatures(Self.medium) { return distinct(found) }
        if !areBare { found += try judge(byWindows()) }
        if !isSettled(at: Self.plausible), length > Self.medium.side, try mayGainFromLargeSearch() {
            _ = try searchFeatures(Self.large)
        }
        if !isSettled(at: Self.plausible) { found += try judge(byFoundCounters()) }
        if !isSettled(at: Self.plausible), try mayGainFromDigits(after: found) { found += try judge(byDigits()) }
        return distinct(found)
    }

    /// It finds devices that are far away, and settles whether a few agreeing features are more than chance.
    private func mayGainFromLargeSearch() throws -> Bool {
        if mostInliers >= Self.inliersBeyondChance { return mostInliers < Recognition.inliersOfSameMake.surely }
        guard let counter = try firmCounter() else { return true }
        return counter.row.place.height < Self.nearCounterHeight * max(photo.bounds.width, photo.bounds.height)
    }

    /// A firm counter has shown where the digits are. Another look pays only if it may settle a near miss.
    private func mayGainFromDigits(after found: [Alignment]) throws -> Bool {
        guard try firmCounter() != nil else { return true }
        return mostInliers < Recognition.inliersOfSameMake.perhaps
            && found.contains { $0.fit.detail >= Self.detailOfNearMiss }
    }

    private var mostInliers: Int { recognitions.map(\.inliers).max() ?? 0 }

    /// Nil too if no reference has digits, since the search would then be for nothing.
    private func firmCounter() throws -> LocatedCounter? {
        references.contains { $0.digits != nil } ? try counters().first(where: \.isFirm) : nil
    }

    /// Only by the ways that take a moment.
    mutating func quickAlignments() throws -> [Alignment] { try judge(inPlace() + byFeatures(Self.small).guesses) }

    /// A device that is nearly symmetric also lines up with its mirror image. These are the alignments in this photo
    /// that such a one, found in the photo's own mirror image, points to.
    func alignments(mirroring alignment: Alignment) throws -> [Alignment] {
        let guesses = try references.enumerated().flatMap { index, landmarks in
            try [landmarks.surroundings.fields, landmarks.windows.first?.outline].compactMap { $0?.center.x }.map {
                axis -> Guess in
                let mapping = Homography(mirroringAt: axis).then(alignment.fit.mapping).then(
                    Homography(mirroringAt: photo.bounds.center.x))
                return (index, try landmarks.edgePatterns[0].slide(mapping, in: photo))
            }
        }
        return try judge(guesses)
    }

    /// A fixed camera sees the device where the reference has it, or nearly so once it has been nudged.
    private func inPlace() throws -> [Guess] {
        let sketch = try Sketch(photo.bounds, of: photo)
        let sameShape = references.indices.filter {
            let size = references[$0].bounds.bottomRight
            return abs(size.y / size.x * Double(photo.photo.width) / Double(photo.photo.height) - 1) < Self.sameShape
        }
        return try Self.best(by: sameShape.map { references[$0].sketch.likeness(to: sketch) }).map { rank in
            let landmarks = references[sameShape[rank]]
            let scaled = Homography(scale: photo.bounds.width / landmarks.bounds.width)
            return (sameShape[rank], try landmarks.edgePatterns[0].slide(scaled, in: photo))
        }
    }

    /// `recognized` are the references with so many matches near their fields that chance is ruled out.
    private mutating func byFeatures(_ size: FeatureSize) throws -> (guesses: [Guess], recognized: Set<Int>) {
        let overview = try photo.overview(side: size.side)
        let features = Features(
            try Features.spots(in: overview, limit: size.limit, mapping: photo.mapping(from: overview)))
        let tolerance = Self.featureTolerance * photo.bounds.width / Double(overview.width)
        func fits(to matches: [Features.Match]) -> [(mapping: Homography, inliers: Int)] {
            [
                Homography.fit(matches, tolerance: tolerance, perspective: true),
                Homography.fit(matches, tolerance: 2 * tolerance, perspective: false),
            ].compactMap { $0 }
        }
        var (guesses, recognized) = ([Guess](), Set<Int>())
        for index in Self.best(by: features.kinship(with: references.map(\.features))) {
            let matches = references[index].features.matches(in: features)
            // The background shifts against the device as the camera moves, so nearby matches are also tried alone.
            let near = matches.filter { references[index].surroundings.area.contains($0.from) }
            let nearFits = fits(to: near)
            if nearFits.contains(where: { $0.inliers >= Self.inliersBeyondChance }) { recognized.insert(index) }
            let wholeFits = near.count < matches.count ? fits(to: matches) : []
            guesses += (nearFits + wholeFits).map { (index, $0.mapping) }
            recognitions += (nearFits + wholeFits).filter { references[index].isPossible($0.mapping, in: photo.bounds) }
                .map { Recognition(reference: index, mapping: $0.mapping, inliers: $0.inliers) }
        }
        return (guesses, recognized)
    }

    private func byWindows() throws -> [Guess] {
        guard references.contains(where: { !$0.windows.isEmpty }) else { return [] }
        var ranked: [(likeness: Float, reference: Int, window: Quad, target: Quad)] = []
        for found in try Windows.find(in: photo).prefix(Self.mostWindows).flatMap({ (0..<4).map($0.turned) }) {
            var whole: Sketch?
            for (index, landmarks) in references.enumerated() {
                for (window, sketch) in landmarks.windows {
                    for target in Windows.places(for: window, in: found, bounds: photo.bounds) {
                        let seen = try whole ?? Sketch(window: found, of: photo)
                        whole = seen
                        ranked.append((sketch.likeness(to: seen), index, window, target))
                    }
                }
            }
        }
        return ranked.sorted { $0.likeness > $1.likeness }.prefix(Self.mostWindowGuesses)
            .map { ($0.reference, Homography(from: $0.window, to: $0.target)) }
    }

    /// The counters that are found with no template show where the device is, at any angle.
    private func byFoundCounters() throws -> [Guess] {
        guard references.contains(where: { $0.digits != nil }) else { return [] }
        return try counters().map(\.row).flatMap { row -> [Guess] in
            let mappings = references.enumerated().compactMap { index, landmarks in
                landmarks.mapping(onto: row, in: photo.bounds).map { (index, $0) }
            }
            guard let style = CharacterStyle.distinctive.first(where: { $0.kind == row.kind }), !mappings.isEmpty
            else { return [] }
            // A reference's digits are measured by their ink, which may be a little off from the finder's row.
            let box = row.place.box(length: row.place.length, height: row.place.height)
            let ink = try InkBox.find(near: box, in: PhotoView(photo: photo))
            return try mappings.map(slid) + guesses(forDigits: ink, of: style)
        }
    }

    /// With no texture and no whole window, the digits still show where the device is.
    private func byDigits() throws -> [Guess] {
        let scanner = Scanner(photo: photo, angle: try Scanner.angles(in: photo)[0], models: models)
        return try references.compactMap { $0.digits?.style }.distinct.flatMap { style in
            try scanner.plainestDigits(of: style).map { try guesses(forDigits: $0, of: style) } ?? []
        }
    }

    /// `seen` is the box of their ink. A display's digits keep to the right.
    private func guesses(forDigits seen: Quad, of style: CharacterStyle) throws -> [Guess] {
        try references.enumerated().compactMap { index, landmarks in
            guard let (own, band) = landmarks.digits, own == style else { return nil }
            let share = style == .drums ? 1 : band.width / band.height * seen.height / seen.width
            let mapping = Homography(from: band, to: seen.part(left: 1 - share, top: 0, right: 1, bottom: 1))
            return landmarks.isPossible(mapping, in: photo.bounds) ? try slid((index, mapping)) : nil
        }
    }

    private func slid(_ guess: Guess) throws -> Guess {
        (guess.reference, try references[guess.reference].edgePatterns[0].slide(guess.mapping, in: photo))
    }

    /// The best, and the next ones unless they lag far behind it.
    private static func best(by merits: [Float]) -> [Int] {
        let ranked = merits.indices.sorted { merits[$0] > merits[$1] }.prefix(shortlist)
        return ranked.filter { $0 == ranked[0] || merits[$0] > merits[ranked[0]] * leastShareOfBest }
    }

    /// Refines guesses from coarse to fine, dropping the worse ones at each size.
    private func judge(_ guesses: [Guess]) throws -> [Alignment] {
        var alive = guesses.filter { references[$0.reference].isPossible($0.mapping, in: photo.bounds) }
            .map { Alignment(reference: $0.reference, fit: Fit(mapping: $0.mapping, outline: 0, detail: 0)) }
        for (size, reach, kept) in Self.rounds {
            alive = try alive.compactMap { guess in
                let landmarks = references[guess.reference]
                let fit = try landmarks.edgePatterns[size].refine(guess.fit.mapping, in: photo, reach: reach)
                guard landmarks.isPossible(fit.mapping, in: photo.bounds), fit.outline > Self.leastOutline else {
                    return nil
                }
                return Alignment(reference: guess.reference, fit: fit, coarserScore: guess.fit.score)
            }
            // A plain outline fits in many places, and must not crowd out the other references.
            var counts: [Int: Int] = [:]
            let lead = alive.map(\.fit.score).max() ?? 0
            let fair = distinct(alive).filter { alignment in
                counts[alignment.reference, default: 0] += 1
                return counts[alignment.reference, default: 0] <= kept && alignment.fit.score > lead - Self.mostLag
            }
            alive = Array(fair.prefix(2 * kept))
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
                    && $0.fit.mapping(fields).farthestCorner(from: seen) < Self.sameCorner * (seen.width + seen.height)
            }
            if !isKnown { kept.append(alignment) }
        }
        return kept
    }
}

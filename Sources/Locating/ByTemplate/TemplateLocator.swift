import Imaging
import Inference
import Reading
import ReadoutCore

/// Finds fields by lining a photo up with the reference photos of templates.
public struct TemplateLocator: Locator {
    /// Below this agreement of edges an alignment is chance.
    private static let leastScore = 0.15
    /// Reading costs far more than lining up, so only the best alignments are read.
    private static let mostAlignmentsRead = 6
    /// The merit that a match needs to count at all, and to pass unflagged.
    private static let (leastMerit, firmMerit) = (0.4, 0.55)
    /// Matches whose merits are closer than this cannot be told apart.
    private static let tie = 0.03
    /// A symmetric casing also fits its mirror image. That is taken only if its edges agree this much better.
    private static let leadOfMirrorImage = 0.05
    /// From the first agreement, the mirror image is tried only in the same place. From the second, not at all.
    private static let convincing = (forPlace: 0.5, forWayRound: 0.9)
    /// The lettering of another make agrees less than this, even where its counter lines up.
    private static let leastDetailOfSameMake = 0.1

    private let references: [PreparedReference]
    private let models: ModelSet

    /// `references` may be those of any number of templates.
    public init(references: [PreparedReference], models: ModelSet) {
        self.references = references
        self.models = models
    }

    /// The best match, flagged if it is weak or another template fits as well.
    public func locate(in photo: PhotoPyramid) throws -> Location? {
        try locate(in: photo, counters: CounterSearch(photo: photo, models: models))
    }

    /// The same, for a caller that may need the photo's counters too.
    public func locate(in photo: PhotoPyramid, counters: CounterSearch) throws -> Location? {
        guard !references.isEmpty else { return nil }
        var matcher = Matcher(
            photo: photo, references: references.map(\.landmarks), models: models, counters: counters.found)
        var matches = try throughMirror(photo)
        if !matches.contains(where: { $0.alignment.fit.score >= Self.convincing.forPlace }) {
            matches += try read(Stopwatch.time(.aligning) { try matcher.alignments() }, of: references, in: photo)
        }
        matches += try otherWayRound(than: matches.max { $0.rank < $1.rank }, in: photo)
        let isFirm = matches.contains { $0.merit >= Self.firmMerit }
        guard !isFirm, let (match, isBorneOut) = try byCounter(matches, matcher, in: photo) else {
            return location(of: matches)
        }
        return location(of: match, flags: isBorneOut ? [] : [.weakAlignment])
    }

    private func location(of matches: [Match]) -> Location? {
        guard let best = matches.max(by: { $0.rank < $1.rank }),
            best.merit >= Self.leastMerit || best.alignment.coarserScore >= Self.firmMerit
        else { return nil }
        let rivals = matches.filter { $0.rank > best.rank - Self.tie }
        var flags: [Flag] = []
        if rivals.contains(where: { $0.reference.template.name != best.reference.template.name }) {
            flags.append(.ambiguousTemplate)
        }
        if best.merit < Self.firmMerit || rivals.contains(where: best.isContradicted) { flags.append(.weakAlignment) }
        let views = rivals.filter {
            $0.reference.landmarks === best.reference.landmarks && $0.legibility > Match.legible
        }
        return location(of: best, flags: flags, views: views)
    }

    /// `views` of one reference that fit equally well have an equal say.
    private func location(of match: Match, flags: [Flag], views: [Match] = []) -> Location {
        var entries = match.entries
        for index in entries.indices where views.count > 1 {
            entries[index].firstReading = .mean(
                of: views.compactMap { $0.reading(of: entries[index].located.field.name) })
        }
        return Location(
            fields: entries, sureness: match.alignment.fit.score, flags: flags,
            reference: (match.reference.template.name, match.reference.id))
    }

    /// A device with depth lines up poorly from another angle. Then its distinctive spots still show which it is, and a
    /// counter that is found where they put the field shows the place. That is borne out if both read the same there.
    private func byCounter(_ matches: [Match], _ matcher: Matcher, in photo: PhotoPyramid) throws -> (
        Match, isBorneOut: Bool
    )? {
        let recognized = matcher.recognitions.filter { $0.inliers >= Recognition.inliersOfSameMake.perhaps }
        guard Set(recognized.map { references[$0.reference].template.name }).count == 1 else { return nil }
        let isSurelySameMake = recognized.contains { $0.inliers >= Recognition.inliersOfSameMake.surely }
        var unconfirmed: Match?
        for counter in try matcher.counters() {
            for index in recognized.map(\.reference).distinct {
                let (reference, row) = (references[index], counter.row)
                guard let band = reference.landmarks.digits?.band,
                    recognized.contains(where: {
                        $0.reference == index
                            && $0.mapping(band).grown(by: $0.mapping(band).height).contains(row.place.center)
                    })
                else { continue }
                var tried = matches.filter { $0.reference.id == reference.id && !$0.isMirrored }
                let linedUp = tried.filter { $0.agrees(with: row) }
                let hasSameLettering = linedUp.contains { $0.alignment.fit.detail >= Self.leastDetailOfSameMake }
                guard isSurelySameMake || hasSameLettering || linedUp.isEmpty else { continue }
                if linedUp.isEmpty, let mapping = reference.landmarks.mapping(onto: row, in: photo.bounds) {
                    let alignment = Alignment(reference: index, fit: Fit(mapping: mapping, outline: 0, detail: 0))
                    tried = [try Match(alignment, of: reference, in: photo, models: models)]
                    unconfirmed = unconfirmed ?? (counter.isFirm ? tried[0].adopting(row) : nil)
                }
                if let match = tried.filter({ $0.agrees(with: row) }).max(by: { $0.rank < $1.rank }) {
                    return (match, isSurelySameMake || hasSameLettering)
                }
            }
        }
        return unconfirmed.map { ($0, false) }
    }

    /// For the templates whose camera looks through a mirror.
    private func throughMirror(_ photo: PhotoPyramid) throws -> [Match] {
        let mirrored = references.filter(\.template.isMirrored)
        guard !mirrored.isEmpty else { return [] }
        var matcher = Matcher(
            photo: PhotoPyramid(mirroring: photo), references: mirrored.map(\.landmarks), models: models)
        return try read(
            Stopwatch.time(.aligning) { try matcher.alignments() }, of: mirrored, in: photo, isMirrored: true)
    }

    /// A mirror image can pass for the device, with other digits. These are the matches that clearly fit better than
    /// the best when left and right are swapped.
    private func otherWayRound(than best: Match?, in photo: PhotoPyramid) throws -> [Match] {
        guard let best, case let score = best.alignment.fit.score, score < Self.convincing.forWayRound else {
            return []
        }
        var matcher = Matcher(
            photo: best.isMirrored ? photo : PhotoPyramid(mirroring: photo), references: [best.reference.landmarks],
            models: models)
        let alignments = try Stopwatch.time(.aligning) {
            try matcher.alignments(mirroring: best.alignment)
                + (score < Self.convincing.forPlace ? matcher.quickAlignments() : [])
        }
        let better = alignments.filter { $0.fit.score > score + Self.leadOfMirrorImage }.sorted {
            $0.fit.score > $1.fit.score
        }
        return try read(better, of: [best.reference], in: photo, isMirrored: !best.isMirrored)
    }

    /// `alignments` come with the best first.
    private func read(
        _ alignments: [Alignment], of references: [PreparedReference], in photo: PhotoPyramid, isMirrored: Bool = false
    ) throws -> [Match] {
        var matches: [Match] = []
        // A poorer view of one reference must not win by overlooking that its labels differ.
        func isOutdone(_ merit: Double, of reference: PreparedReference) -> Bool {
            matches.contains { $0.reference.landmarks === reference.landmarks && $0.merit > merit + Self.tie }
        }
        for alignment in alignments.prefix(Self.mostAlignmentsRead) where alignment.fit.score >= Self.leastScore {
            let meritAtBest = alignment.fit.score + Match.worthOfLegibility
            if matches.contains(where: { $0.rank > meritAtBest + Self.tie }) { break }
            let reference = references[alignment.reference]
            if isOutdone(meritAtBest, of: reference) { continue }
            matches.append(try Match(alignment, of: reference, in: photo, isMirrored: isMirrored, models: models))
        }
        return matches.filter { !isOutdone($0.merit, of: $0.reference) }
    }
}

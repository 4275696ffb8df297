import Glibc
import Imaging
import Inference
import Reading
import ReadoutCore

/// Finds fields by lining a photo up with the reference photos of templates.
public struct TemplateLocator: Locator {
    /// A reference photo found in the photo, with a quick reading of its fields.
    private struct Match {
        let reference: PreparedReference
        let alignment: Alignment
        /// It was found in the photo's mirror image.
        let isMirrored: Bool
        let entries: [Location.Entry]
        /// The photo shows the reference's register or page, with its labels.
        let isSamePage: Bool

        /// Edges alone cannot tell one bare window from another, or from itself upside down; what can be read helps.
        var merit: Double { alignment.fit.score + worthOfLegibility * legibility }
        /// Of two references that fit, the one that shows the same page knows its labels and units.
        var rank: Double { merit - (isSamePage ? 0 : costOfOtherPage) }
        var legibility: Double { entries.reduce(0) { $0 + $1.firstReading.certainty } / Double(entries.count) }

        func reading(of name: String) -> ValueChances? { entries.first { $0.located.field.name == name }?.firstReading }

        func isContradicted(by rival: Match) -> Bool {
            guard rival.reference.template.name == reference.template.name else { return false }
            return entries.contains { own in
                guard let other = rival.reading(of: own.located.field.name) else { return false }
                return other.certainty > legible && own.firstReading.likeliest != other.likeliest
            }
        }
    }

    /// Below this agreement of edges an alignment is chance.
    private static let leastScore = 0.15
    /// Reading costs far more than lining up, so only the best alignments are read.
    private static let mostAlignmentsRead = 6
    /// The merit that a match needs to count at all, and to pass unflagged.
    private static let (leastMerit, firmMerit) = (0.4, 0.55)
    /// How much perfectly legible fields add to the agreement of edges.
    private static let worthOfLegibility = 0.3
    /// Above this certainty, a rival's reading has a say.
    private static let legible = 0.5
    /// Matches whose merits are closer than this cannot be told apart.
    private static let tie = 0.03
    /// What a match loses in rank if it shows another page than its reference.
    private static let costOfOtherPage = 0.25
    /// A symmetric casing also fits its mirror image. That is taken only if its edges agree this much better.
    private static let leadOfMirrorImage = 0.05
    /// At this agreement, a camera's usual way round is beyond doubt.
    private static let convincing = (throughMirror: 0.6, asSeen: 0.9)

    private let references: [PreparedReference]
    private let models: ModelSet

    /// `references` may be those of any number of templates.
    public init(references: [PreparedReference], models: ModelSet) {
        self.references = references
        self.models = models
    }

    /// The best match, flagged if it is weak or another template fits as well.
    public func locate(in photo: PhotoPyramid) throws -> Location? {
        guard !references.isEmpty else { return nil }
        let matches = try matches(in: photo)
        if let p = getenv("DBG"), p[0] != 0 { for m in matches { fputs("M \(m.isMirrored) o\(Float(m.alignment.fit.outline)) d\(Float(m.alignment.fit.detail)) c\(Float(m.alignment.coarserScore)) in\(m.alignment.inliers) merit \(Float(m.merit)) \(m.entries.map { "\($0.firstReading.likeliest ?? "-") \(Float($0.firstReading.certainty)) \($0.change.map { "\($0)" } ?? "")" })\n", fdopen(2, "w")); fflush(nil) } }
        guard let best = matches.max(by: { $0.rank < $1.rank }),
            best.merit >= Self.leastMerit || best.alignment.coarserScore >= Self.firmMerit
        else { return nil }
        let rivals = matches.filter { $0.rank > best.rank - Self.tie }
        var flags: [Flag] = []
        if rivals.contains(where: { $0.reference.template.name != best.reference.template.name }) {
            flags.append(.ambiguousTemplate)
        }
        if best.merit < Self.firmMerit || rivals.contains(where: best.isContradicted) { flags.append(.weakAlignment) }
        // Views of one reference that fit equally well have an equal say.
        let views = rivals.filter { $0.reference.landmarks === best.reference.landmarks && $0.legibility > Self.legible }
        var entries = best.entries
        for index in entries.indices where views.count > 1 {
            entries[index].firstReading = .mean(of: views.compactMap { $0.reading(of: entries[index].located.field.name) })
        }
        return Location(
            fields: entries, sureness: best.alignment.fit.score, flags: flags,
            reference: (best.reference.template.name, best.reference.id))
    }

    /// The photo is searched as it is, and for templates that say so in its mirror image.
    private func matches(in photo: PhotoPyramid) throws -> [Match] {
        let mirrorImage = PhotoPyramid(mirroring: photo)
        func search(_ references: [PreparedReference], isMirrored: Bool) throws -> [Match] {
            guard !references.isEmpty else { return [] }
            let matcher = Matcher(photo: isMirrored ? mirrorImage : photo, references: references.map(\.landmarks), models: models)
            return try read(Stopwatch.time(.aligning, matcher.alignments), of: references, in: photo, isMirrored: isMirrored)
        }
        var found = try search(references.filter(\.template.isMirrored), isMirrored: true)
        if !found.contains(where: { $0.alignment.fit.score >= Self.convincing.throughMirror }) {
            found += try search(references, isMirrored: false)
        }
        guard let best = found.max(by: { $0.rank < $1.rank }), best.alignment.fit.score < Self.convincing.asSeen else { return found }
        let matcher = Matcher(photo: best.isMirrored ? photo : mirrorImage, references: [best.reference.landmarks], models: models)
        let better = try Stopwatch.time(.aligning) { try matcher.alignments(mirroring: best.alignment) }
            .filter { $0.fit.score > best.alignment.fit.score + Self.leadOfMirrorImage }
        return try found + read(better, of: [best.reference], in: photo, isMirrored: !best.isMirrored)
    }

    private func read(_ alignments: [Alignment], of references: [PreparedReference], in photo: PhotoPyramid, isMirrored: Bool) throws -> [Match] {
        let toPhoto = isMirrored ? Homography(mirroringAt: photo.bounds.center.x) : Homography(scale: 1)
        var matches: [Match] = []
        for alignment in alignments.prefix(Self.mostAlignmentsRead) where alignment.fit.score >= Self.leastScore {
            let meritAtBest = alignment.fit.score + Self.worthOfLegibility
            if matches.contains(where: { $0.rank > meritAtBest + Self.tie }) { break }
            let reference = references[alignment.reference]
            let view = PhotoView(photo: photo, mapping: alignment.fit.mapping.then(toPhoto))
            let (entries, isSamePage) = try Stopwatch.time(.reading) { try reference.entries(in: view, models: models) }
            matches.append(
                Match(
                    reference: reference, alignment: alignment, isMirrored: isMirrored, entries: entries,
                    isSamePage: isSamePage && !entries.contains { $0.change == .label }))
        }
        return matches
    }
}

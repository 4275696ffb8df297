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
        let fields: [LocatedField]
        let readings: [ValueChances]

        /// Edges alone cannot tell one bare window from another, or from itself upside down; what can be read helps.
        var merit: Double { alignment.fit.score + worthOfLegibility * legibility }
        var legibility: Double { readings.reduce(0) { $0 + $1.certainty } / Double(readings.count) }

        func isContradicted(by rival: Match) -> Bool {
            guard rival.reference.template == reference.template else { return false }
            return zip(readings, rival.readings).contains { $1.certainty > legible && $0.likeliest != $1.likeliest }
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
        guard let best = matches.max(by: { $0.merit < $1.merit }),
            best.merit >= Self.leastMerit || best.alignment.coarserScore >= Self.firmMerit
        else { return nil }
        let rivals = matches.filter { $0.merit > best.merit - Self.tie }
        var flags: [Flag] = []
        if rivals.contains(where: { $0.reference.template != best.reference.template }) {
            flags.append(.ambiguousTemplate)
        }
        if best.merit < Self.firmMerit || rivals.contains(where: best.isContradicted) { flags.append(.weakAlignment) }
        // Views of one reference that fit equally well have an equal say.
        let views = rivals.filter {
            $0.reference.landmarks === best.reference.landmarks && $0.legibility > Self.legible
        }
        let fields = best.fields.enumerated().map { index, located -> Location.Entry in
            (located, views.count > 1 ? .mean(of: views.map { $0.readings[index] }) : best.readings[index])
        }
        return Location(
            fields: fields, sureness: best.alignment.fit.score, flags: flags,
            reference: (best.reference.template, best.reference.id))
    }

    private func matches(in photo: PhotoPyramid) throws -> [Match] {
        let matcher = Matcher(photo: photo, references: references.map(\.landmarks), models: models)
        var matches: [Match] = []
        for alignment in try Stopwatch.time(.aligning, matcher.alignments).prefix(Self.mostAlignmentsRead)
        where alignment.fit.score >= Self.leastScore {
            let meritAtBest = alignment.fit.score + Self.worthOfLegibility
            if matches.contains(where: { $0.merit > meritAtBest + Self.tie }) { break }
            let reference = references[alignment.reference]
            let fields = reference.fields(in: PhotoView(photo: photo, mapping: alignment.fit.mapping))
            let readings = try Stopwatch.time(.reading) {
                try fields.map { try models.reader(for: $0.field.kind).read($0) }
            }
            matches.append(Match(reference: reference, alignment: alignment, fields: fields, readings: readings))
        }
        return matches
    }
}

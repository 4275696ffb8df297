import Imaging
import ReadoutCore

/// A reference photo found in a photo, with a first reading of its fields.
struct TemplateMatch {
    /// How far the match itself can be trusted.
    struct Standing {
        let score: Double
        var flags: [Flag] = []
    }

    /// Below this agreement of edges an alignment is chance.
    private static let leastScore = 0.15
    /// The merit that a match needs to count at all, and to pass unflagged.
    private static let leastMerit = 0.4
    private static let firmMerit = 0.55
    /// How much perfectly legible fields add to the agreement of edges.
    private static let worthOfLegibility = 0.3
    /// Matches whose merits are closer than this cannot be told apart.
    private static let tie = 0.03

    let reference: PreparedTemplate.PreparedReference
    let view: AlignedPhoto
    private(set) var opinions: [Opinion]
    private(set) var standing: Standing
    private let coarserScore: Double

    /// Edges alone cannot tell one bare window from another, or from itself upside down; what can be read there helps.
    private var merit: Double {
        standing.score + Self.worthOfLegibility * certainty
    }

    private var certainty: Double { opinions.reduce(0) { $0 + $1.certainty } / Double(opinions.count) }

    static func best(for photo: PhotoPyramid, among references: [PreparedTemplate.PreparedReference]) throws
        -> TemplateMatch?
    {
        let alignments = try Stopwatch.time(
            .aligning, Matcher(photo: photo, references: references.map(\.landmarks)).alignments)
        var matches: [TemplateMatch] = []
        for alignment in alignments.prefix(6) where alignment.fit.score >= leastScore {
            if matches.contains(where: { $0.merit > alignment.fit.score + worthOfLegibility + tie }) { break }
            let (reference, view) = (
                references[alignment.reference], AlignedPhoto(photo: photo, mapping: alignment.fit.mapping)
            )
            matches.append(
                TemplateMatch(
                    reference: reference, view: view,
                    opinions: try Stopwatch.time(.reading) { try reference.fields.map { try $0.reader.read(view) } },
                    standing: Standing(score: alignment.fit.score), coarserScore: alignment.coarserScore))
        }
        guard var best = matches.max(by: { $0.merit < $1.merit }),
            best.merit >= leastMerit || best.coarserScore >= firmMerit
        else { return nil }
        let rivals = matches.filter { $0.merit > best.merit - tie }
        if rivals.contains(where: { $0.reference.template != best.reference.template }) {
            best.standing.flags.append(.ambiguousTemplate)
        }
        if best.merit < firmMerit || rivals.contains(where: best.isContradicted) {
            best.standing.flags.append(.weakAlignment)
        }
        // Views of one reference that fit equally well have an equal say.
        let views = rivals.filter { $0.reference.landmarks === best.reference.landmarks && $0.certainty > 0.5 }
        if views.count > 1 {
            best.opinions = best.opinions.indices.map { field in .mean(of: views.map { $0.opinions[field] }) }
        }
        return best
    }

    private func isContradicted(by rival: TemplateMatch) -> Bool {
        rival.reference.template == reference.template
            && zip(opinions, rival.opinions).contains {
                $1.certainty > 0.5 && $0.ranked.first?.value != $1.ranked.first?.value
            }
    }
}

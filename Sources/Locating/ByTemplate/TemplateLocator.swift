import Imaging
import ReadoutCore

/// Lines one photo up with the reference photos of templates. Each way gives its locations with the best first, and
/// takes longer than the one before, so a caller stops as soon as it is content.
public final class TemplateLocator {
    /// A reference photo to look for.
    public struct Sought {
        let landmarks: Landmarks
        let template: Template

        public init(_ landmarks: Landmarks, of template: Template) {
            (self.landmarks, self.template) = (landmarks, template)
        }
    }

    /// From this agreement of edges, a location is the right place, though perhaps the wrong way round.
    public static let convincingForPlace = 0.5
    /// From this, it is the right way round too.
    private static let convincingForWayRound = 0.9
    /// A symmetric casing also fits its mirror image. That is taken only if its edges agree this much better.
    private static let leadOfMirrorImage = 0.05

    private let references: [Sought]
    private let photo: PhotoPyramid
    private let spots: SpotSearch
    private var matcher: Matcher

    /// `counters` finds the photo's counters and displays, and is called only if they are needed.
    public init(seeking references: [Sought], in photo: PhotoPyramid, counters: @escaping () throws -> [TracedRow]) {
        (self.references, self.photo, spots) = (references, photo, SpotSearch(photo: photo))
        matcher = Matcher(spots: spots, references: references.map(\.landmarks), counters: counters)
    }

    /// For the templates whose camera looks through a mirror.
    public func throughMirror() throws -> [Location] {
        let mirrored = references.indices.filter { references[$0].template.isMirrored }
        guard !mirrored.isEmpty else { return [] }
        var matcher = Matcher(
            spots: SpotSearch(mirroring: spots), references: mirrored.map { references[$0].landmarks })
        let alignments = try Stopwatch.time(.aligning) { try matcher.alignments() }
        return alignments.map { Location($0, reference: mirrored[$0.reference], in: photo, isMirrored: true) }
    }

    /// For a camera that looks at the device itself.
    public func direct() throws -> [Location] {
        let alignments = try Stopwatch.time(.aligning) { try matcher.alignments() }
        return alignments.map { Location($0, reference: $0.reference, in: photo) }
    }

    /// A mirror image can pass for the device, with other digits. These are the locations that clearly fit better than
    /// the best when left and right are swapped.
    public func otherWayRound(than best: Location) throws -> [Location] {
        guard best.score < Self.convincingForWayRound else { return [] }
        let matcher = Matcher(
            spots: best.isMirrored ? spots : SpotSearch(mirroring: spots),
            references: [references[best.reference].landmarks])
        let needed = best.score + Self.leadOfMirrorImage
        let alignments = try Stopwatch.time(.aligning) {
            try matcher.alignments(
                mirroring: best.alignment, isPoor: best.score < Self.convincingForPlace, neededScore: needed)
        }
        return alignments.filter { $0.fit.score > needed }.map {
            Location($0, reference: best.reference, in: photo, isMirrored: !best.isMirrored)
        }
    }

    /// For a device with depth, which lines up poorly from another angle. `known` are the locations so far.
    public func onCounters(besides known: [Location]) throws -> [Location] {
        let upright = known.filter { !$0.isMirrored }
        let likely = matcher.recognitions.filter(\.isPerhapsSameMake)
        guard Set(likely.map { references[$0.reference].template.name }).count == 1 else { return [] }
        let anchor = CounterAnchor(references: references.map(\.landmarks), recognitions: likely, photo: photo)
        return try matcher.counters().lazy.map { anchor.locations(on: $0, among: upright) }.first { !$0.isEmpty } ?? []
    }
}

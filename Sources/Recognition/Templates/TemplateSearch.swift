import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Chooses among the places where templates may lie in a photo, by how well their edges agree and their fields read.
struct TemplateSearch {
    /// The best match, with the doubts about its place, which bear on every field.
    typealias Outcome = (match: Match, flags: [Flag])

    /// Below this agreement of edges a location is chance.
    private static let leastScore = 0.15
    /// Reading costs far more than lining up, so only the best locations are read.
    private static let mostRead = 6
    /// The merit that a match needs to count at all, and to pass unflagged.
    private static let (leastMerit, firmMerit) = (0.4, 0.55)
    /// Matches whose merits are closer than this cannot be told apart.
    private static let tie = 0.03

    private let references: [PreparedReference]
    private let locator: TemplateLocator
    private let models: ModelSet

    /// `references` may be those of any number of templates.
    init(for references: [PreparedReference], in photo: PhotoPyramid, rows: RowSearch, models: ModelSet) {
        (self.references, self.models) = (references, models)
        let sought = references.map { TemplateLocator.Sought($0.landmarks, of: $0.template) }
        locator = TemplateLocator(seeking: sought, in: photo) { try rows.all().map(\.traced) }
    }

    /// Nil if no template fits.
    func outcome() throws -> Outcome? {
        guard !references.isEmpty else { return nil }
        var matches = try read(locator.throughMirror(), after: [])
        if !matches.contains(where: { $0.location.score >= TemplateLocator.convincingForPlace }) {
            matches = try read(locator.direct(), after: matches)
        }
        if let best = matches.max(by: { $0.rank < $1.rank }) {
            matches += try read(locator.otherWayRound(than: best.location), after: [])
        }
        if !Self.holdsFirmOne(matches), let anchored = try onCounter(besides: matches) { return anchored }
        return Self.best(of: matches)
    }

    private static func holdsFirmOne(_ matches: [Match]) -> Bool { matches.contains { $0.merit >= firmMerit } }

    private func onCounter(besides matches: [Match]) throws -> Outcome? {
        let known = matches.sorted { $0.rank > $1.rank }.map(\.location)
        let anchored = try locator.onCounters(besides: known).map(match).sorted { $0.rank > $1.rank }
        guard let best = anchored.first(where: \.isPlain) ?? anchored.first else { return nil }
        let isDoubtful = !best.location.isOnCounter || anchored.contains(where: best.isContradicted)
        return (best, isDoubtful ? [.weakAlignment] : [])
    }

    private static func best(of matches: [Match]) -> Outcome? {
        guard let best = matches.max(by: { $0.rank < $1.rank }),
            best.merit >= leastMerit || best.location.coarseScore >= firmMerit
        else { return nil }
        let rivals = matches.filter { $0.rank > best.rank - tie }
        var flags: [Flag] = []
        if rivals.contains(where: { $0.reference.template.name != best.reference.template.name }) {
            flags.append(.ambiguousTemplate)
        }
        if best.merit < firmMerit || rivals.contains(where: best.isContradicted) { flags.append(.weakAlignment) }
        return (best, flags)
    }

    /// The result includes the `earlier` matches that are not outdone.
    private func read(_ locations: [Location], after earlier: [Match]) throws -> [Match] {
        var matches = earlier
        // A poorer view of one reference must not win by overlooking that its labels differ.
        func isOutdone(_ merit: Double, at location: Location) -> Bool {
            matches.contains { $0.location.reference == location.reference && $0.merit > merit + Self.tie }
        }
        for location in locations.prefix(Self.mostRead) where location.score >= Self.leastScore {
            let meritAtBest = location.score + Match.worthOfLegibility
            if matches.contains(where: { $0.rank > meritAtBest + Self.tie }) { break }
            if isOutdone(meritAtBest, at: location) { continue }
            matches.append(try match(at: location))
        }
        return matches.filter { !isOutdone($0.merit, at: $0.location) }
    }

    private func match(at location: Location) throws -> Match {
        try Match(of: references[location.reference], at: location, models: models)
    }
}

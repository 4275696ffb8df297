import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// A reference photo found in a photo, with a quick reading of its fields.
struct Match {
    /// How much perfectly legible fields add to the agreement of edges.
    static let worthOfLegibility = 0.3
    /// Above this certainty, a rival's reading has a say.
    private static let legible = 0.5
    /// What a match loses in rank if it shows another page than its reference.
    private static let costOfOtherPage = 0.25

    let reference: PreparedReference
    let location: Location
    let entries: [ReferenceFields.Entry]
    /// The photo shows the reference's register or page, with its labels.
    private let isSamePage: Bool

    init(of reference: PreparedReference, at location: Location, models: ModelSet) throws {
        let (entries, isOnReference) = try Stopwatch.time(.reading) {
            try reference.entries(in: location.view, models: models)
        }
        (self.reference, self.location, self.entries) = (reference, location, entries)
        isSamePage = isOnReference && !entries.contains { $0.change == .label }
    }

    /// Edges alone cannot tell one bare window from another, or from itself upside down; what can be read helps.
    var merit: Double { location.score + Self.worthOfLegibility * legibility }
    /// Of two references that fit, the one that shows the same page knows its labels and units.
    var rank: Double { merit - (isSamePage ? 0 : Self.costOfOtherPage) }
    var legibility: Double { entries.reduce(0) { $0 + $1.values.legibility } / Double(entries.count) }
    /// No reader saw anything amiss, as one may if a field is a little out of place.
    var isPlain: Bool { entries.allSatisfy(\.values.isPlain) }

    func reading(of name: String) -> ValueChances? { entries.first { $0.located.field.name == name }?.values }

    func isContradicted(by rival: Match) -> Bool {
        guard rival.reference.template.name == reference.template.name else { return false }
        return entries.contains { own in
            guard let other = rival.reading(of: own.located.field.name) else { return false }
            return other.certainty > Self.legible && own.values.likeliest != other.likeliest
        }
    }
}

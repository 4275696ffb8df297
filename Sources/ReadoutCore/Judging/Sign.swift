/// Something that a reader noticed besides the digits. None decides anything: the judge weighs them all.
///
/// The names are those of the JSON output and of the judge's weights.
public enum Sign: String, CaseIterable, Sendable {
    // The picture.
    case blur, glare

    // The place.
    /// No template says where the value is and how it is written.
    case firstSight = "first-sight"
    /// It may be no row of this kind, or upside down.
    case unlikeRow = "unlike-row"
    /// A part of the value is outside the photo.
    case cutOff = "cut-off"
    /// With no template: the row may go on beyond the photo's edge.
    case nearEdge = "near-edge"
    /// A gauge has numbers beside those of the scale that was read, or names two units.
    case secondScale = "second-scale"

    // Damage.
    /// The network takes a digit for covered, or sees a dark one between two others.
    case covered
    /// A digit of a display looks caught between two values.
    case changing
    /// An outer cell that is lit on the template's photo is empty.
    case emptyCell = "empty-cell"
    /// Something lies beside the characters, or on a gauge's face, that does not on the template's photo.
    case patch

    // The meaning.
    /// The chance that the characters are read right and still mean another value, as `1,234` may.
    case ambiguous

    // Further looks.
    /// Crops with other margins read another value.
    case unsteady
    /// Tesseract or the text model reads the same value.
    case confirmed
    /// It reads another value.
    case contradicted

    /// From this strength a sign is plainly there.
    public static let plain = 0.5

    /// What a person is told, if the sign is plain and the value is in doubt.
    public var flag: Flag? {
        switch self {
        case .blur: .blurred
        case .glare: .glare
        case .cutOff, .nearEdge: .cutOff
        case .secondScale: .doubtfulScale
        case .covered, .changing, .emptyCell, .patch: .obscured
        case .firstSight, .unlikeRow, .ambiguous, .unsteady, .confirmed, .contradicted: nil
        }
    }
}

/// How strongly each sign shows, from 0 to 1.
public struct Signs: Hashable, Sendable {
    /// By name, so that a stored reading outlasts any change to the list of signs.
    private var strengths: [String: Double] = [:]

    public init(_ strengths: [Sign: Double] = [:]) {
        for (sign, strength) in strengths { self[sign] = strength }
    }

    /// Kept to three decimals, which is all that is worth storing.
    public subscript(sign: Sign) -> Double {
        get { strengths[sign.rawValue] ?? 0 }
        set {
            let strength = (min(1, max(0, newValue)) * 1000).rounded() / 1000
            strengths[sign.rawValue] = strength > 0 ? strength : nil
        }
    }

    /// Each sign as strongly as either shows it.
    public func merging(_ other: Signs) -> Signs {
        var merged = self
        merged.strengths.merge(other.strengths, uniquingKeysWith: max)
        return merged
    }

    /// The flags of those that are plainly there.
    public var reasons: Set<Flag> { Set(Sign.allCases.filter { self[$0] >= Sign.plain }.compactMap(\.flag)) }
}

extension Signs: Codable, JSONConvertible {
    public init(from decoder: any Decoder) throws { strengths = try [String: Double](from: decoder) }

    public func encode(to encoder: any Encoder) throws { try strengths.encode(to: encoder) }

    public var json: JSON { .object(strengths.sorted { $0.key < $1.key }.map { ($0.key, $0.value.json) }) }
}

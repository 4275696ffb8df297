/// Why a value or a record is doubted. The codes are stable: programs and stored records depend on them.
public enum Flag: String, CaseIterable, Codable, Sendable {
    case noTemplate = "no-template"
    case ambiguousTemplate = "ambiguous-template"
    case weakAlignment = "weak-alignment"
    case cutOff = "cut-off"
    case unreadable = "unreadable"
    case lowConfidence = "low-confidence"
    case blurred = "blurred"
    case glare = "glare"
    case obscured = "obscured"
    case noValue = "no-value"
    case outOfRange = "out-of-range"

    public var explanation: String {
        switch self {
        case .noTemplate: "the photo matches no template"
        case .ambiguousTemplate: "the photo matches more than one template about equally well"
        case .weakAlignment: "the photo could not be lined up firmly with the template's reference photo"
        case .cutOff: "part of the field is outside the photo"
        case .unreadable: "no value of the field's format could be read"
        case .lowConfidence: "the value was read, but another one is too likely"
        case .blurred: "the field is too blurred or too small to trust"
        case .glare: "glare washes out part of the field"
        case .obscured: "a digit is covered or smeared"
        case .noValue: "the display is blank, is testing its segments, or shows a message"
        case .outOfRange: "the value is outside the field's range"
        }
    }
}

import ReadoutCore

/// What characters are made of. Each style has its own model, with which a whole photo can be searched for it.
/// The cases are numbered as the classes of the `kind` model.
public enum CharacterStyle: Int, Sendable {
    case drums, segments, print

    /// The styles that are rare enough in a photo to show where a device is.
    static let distinctive: [CharacterStyle] = [.drums, .segments]

    /// The kind of field that reads a number in this style.
    public var kind: Field.Kind {
        switch self {
        case .drums: .drums
        case .segments: .segments
        case .print: .number
        }
    }

    /// A row of fewer digits is too often something else.
    public var fewestDigits: Int {
        switch self {
        case .drums: 4
        case .segments: 2
        case .print: 1
        }
    }

    /// In heights. Characters further apart belong to different rows; drums have frames between them.
    var widestGap: Double { self == .drums ? 2.6 : 1.9 }
}

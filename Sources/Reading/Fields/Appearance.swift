import Imaging

/// How a field looks when all is well, as `FieldReader.appearance(of:)` learns it from one good photo.
public struct Appearance: Sendable {
    /// The text on that photo, if it is clear. It shows how the value is written.
    var example: String?
    /// Whether other characters stand beside the field, which are then no part of the value.
    var hasNeighbours = (left: false, right: false)
    /// No `FlatPatch` lies next to the characters, so one on another photo is no part of the device.
    var lacksFlatPatch = false
    /// For a time in separate boxes, that of each.
    var ofBoxes: [Appearance] = []

    /// Where the digits of a display stand.
    var spacing = DigitSpacing([])
    /// Whether a text is shown in segments, as the code of a register often is.
    var isInSegments = false
    /// The chance that the last drum turns all the time with the dials beside it, and not only when they pass zero.
    var creepChance: Double?
    /// A picture of a gauge's face with its first mark at the top, and the needle's direction there in turns.
    var face: (picture: Raster, needle: Double)?

    /// Nothing is known.
    public init() {}

    /// What still holds if the photo showed another register or page in this place.
    public var ofPlaceAlone: Appearance {
        var appearance = self
        (appearance.example, appearance.spacing) = (nil, DigitSpacing([]))
        return appearance
    }
}

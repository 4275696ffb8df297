import Imaging
import Reading
import ReadoutCore

/// A counter or a display's row that was found with no template, with its ends and its way up. It is not read yet.
public struct TracedRow {
    /// One way to see where the row begins and ends.
    public struct Extent {
        /// From its first digit to its last, the right way up.
        public let place: RowPlace
        public let digits: Int
        public let chance: Double
    }

    /// In heights of a digit: a region as people draw it round a display's digits.
    private static let displayRegionHeight = 1.28

    /// Drums or segments.
    public let kind: Field.Kind
    /// Likeliest first, and never empty.
    public let extents: [Extent]
    /// The chance that it is a row of this kind at all, and this way up.
    public var likeness: Double
    /// That the photo's edge has taken a part of it.
    public let cutChance: Double
    /// The photo, or its mirror image.
    public let view: PhotoView

    public var place: RowPlace { extents[0].place }

    /// As a template would give it, but with the point left open.
    public func field(at extent: Extent) -> LocatedField {
        let height = extent.place.height * (kind == .drums ? DrumStrip.regionHeight : Self.displayRegionHeight)
        let field = Field(name: FoundCounter.fieldName, kind: kind, digits: kind == .drums ? extent.digits : nil)
        let region = extent.place.box(length: extent.place.length, height: height)
        return LocatedField(field: field, placement: .region(region, dials: []), view: view)
    }
}

import Imaging
import Reading
import ReadoutCore

/// The band that the digits of a counter or a segment display fill on a reference photo.
struct DigitBand: Sendable {
    /// The part of a region's height in which the search for its digits starts.
    private static let roughInk = (top: 0.1, bottom: 0.9)
    /// A band lies on a row if their right ends are this many of the row's heights apart at most.
    private static let sameEnd = 0.6

    /// Drums or segments.
    let kind: Field.Kind
    let outline: Quad
    /// Nil for a display.
    private let drumCount: Int?

    /// Nil if no field is a counter or such a display.
    init?(largestOf fields: [Field], at outlines: [Quad], in reference: PhotoPyramid) throws {
        let marked = zip(fields, outlines).map { (field: $0, outline: $1) }.filter {
            $0.field.kind == .drums || $0.field.kind == .segments
        }
        guard let largest = marked.max(by: { $0.outline.area < $1.outline.area }) else { return nil }
        let rough = largest.outline.part(left: 0, top: Self.roughInk.top, right: 1, bottom: Self.roughInk.bottom)
        kind = largest.field.kind
        drumCount = kind == .drums ? largest.field.digits : nil
        outline = try InkBox.find(near: rough, in: PhotoView(photo: reference))
    }

    /// Whether a row has as many drums. A display's digits come and go.
    func isAsLong(as row: TracedRow) -> Bool { drumCount.map { $0 == row.extents[0].digits } ?? true }

    /// Whether a mapping lays it on the row.
    func lies(on row: TracedRow, by mapping: Homography) -> Bool {
        let (band, place) = (mapping(outline), row.place)
        let (bandEnd, rowEnd) = (
            (band.topRight + band.bottomRight) * 0.5, place.center + place.direction * (place.length / 2)
        )
        return kind == row.kind && bandEnd.distance(to: rowEnd) < Self.sameEnd * place.height
    }

    /// The ways to lay it on a row that was found in a photo, the likeliest first.
    func mappings(onto row: TracedRow) -> [Homography] {
        guard kind == row.kind else { return [] }
        let place = row.place
        let length = drumCount.map { Double($0) * place.pitch } ?? place.height * outline.aspect
        let (endingAlike, startingAlike) = (place.length / 2 - length, -place.length / 2)
        // A display's digits come and go at its left. A drum may have been missed or imagined at either end.
        return (isAsLong(as: row) ? [endingAlike] : [endingAlike, startingAlike]).map { start in
            let seen = place.part(from: start, to: start + length, pitch: place.pitch)
            return Homography(from: outline, to: seen.box(length: length, height: length / outline.aspect))
        }
    }
}

import Imaging
import ReadoutCore

/// A part of a good photo beside a field, with the words in it.
struct WordZone: Sendable {
    /// From the first likeness a word looks the same, and below the second nothing like it.
    static let (sameLook, otherLook) = (0.85, 0.45)
    /// A word is read if it has the first chance. Below the second, it is not there.
    static let (legible, ruledOut) = (0.6, 0.02)
    /// A word has gone if its place keeps less than this share of its contrast, against that of the value.
    static let blank = 0.15
    /// The field's height in a patch, and that of the tallest word, in pixels. A display's words are far lower than
    /// its digits.
    static let sizes = (print: (field: 32.0, word: 34.0), display: (field: 72.0, word: 44.0))

    let area: Quad
    let patch: Patch
    let words: [Quad]
    /// The edges of the good photo, which may cut the zone.
    private let frame: Quad

    init(_ area: Quad, of view: PhotoView, step: Double, words: (Patch) throws -> [Quad]) throws {
        (self.area, frame) = (area, view.mapping.inverse(view.photo.bounds))
        patch = Patch(image: try view.crop(area, width: Int(area.width / step), height: Int(area.height / step)))
        self.words = try words(patch)
    }

    static func size(for field: Field) -> (field: Double, word: Double) {
        field.kind.rules.isBehindGlass || field.kind.rules.hasWheels ? sizes.display : sizes.print
    }

    func patch(in view: PhotoView) throws -> Patch {
        Patch(image: try view.crop(area, width: patch.image.width, height: patch.image.height))
    }

    /// Whether a box of the patch is whole in both photos.
    func canCompare(_ box: Quad, in view: PhotoView) -> Bool {
        view.shows(place(of: box)) && place(of: box).corners.allSatisfy(frame.contains)
    }

    /// A box of the patch, in the coordinates of the photo's view.
    func place(of box: Quad) -> Quad { Homography(from: patch.image.bounds, to: area)(box) }
}

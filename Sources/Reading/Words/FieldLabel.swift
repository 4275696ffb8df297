import Imaging
import Inference
import ReadoutCore

/// The label beside a field on a good photo.
struct FieldLabel: Sendable {
    /// In heights of the field: how far left of it and how far above it a label may stand. Only screens change their
    /// labels at a distance, so on a display it must be close.
    private static let reach = (left: 12.0, leftOnDisplay: 1.5, above: 1.5)
    /// A shorter word is too often a symbol, and one letter is too often misread.
    private static let (fewestLetters, fewestChangedLetters) = (3, 2)

    private let zone: WordZone
    private let isScreen: Bool

    /// The nearest phrase to the left in the field's row, or else just above it. `others` are the places of all fields.
    init?(of located: LocatedField, beside others: [Quad]) throws {
        isScreen = !located.field.kind.rules.isBehindGlass
        let (region, size) = (located.placement.outline, WordZone.size(for: located.field))
        let (step, reach) = (region.height / size.field, isScreen ? Self.reach.left : Self.reach.leftOnDisplay)
        let searched = [
            region.levelBox(left: -reach, top: -0.1, right: 0, bottom: 1.1),
            region.levelBox(left: -1, top: -Self.reach.above, right: region.aspect + 1, bottom: 0),
        ]
        for (index, area) in searched.prefix(isScreen ? 2 : 1).enumerated() {
            let around = try WordZone(area, of: located.view, step: step) { patch in
                let toPatch = Homography(from: area, to: patch.image.bounds)
                return try patch.words(noHigherThan: size.word, outside: others.map { toPatch($0) })
            }
            // A word holds no character of a field, but may still reach round one.
            let places = around.words.filter { $0.aspect > 1.5 }.sorted {
                index == 0 ? $0.topRight.x > $1.topRight.x : $0.center.y > $1.center.y
            }
            .map(around.place).filter { place in located.view.shows(place) && !others.contains(where: place.overlaps) }
            guard let place = places.first else { continue }
            zone = try WordZone(place.grown(by: place.height), of: located.view, step: step) {
                [$0.image.bounds.grown(by: -$0.image.bounds.height / 3)]
            }
            return
        }
        return nil
    }

    /// `light` is the contrast of the value in this photo, against that in the good one.
    func isChanged(in view: PhotoView, light: Double, by model: LineModel) throws -> Bool {
        let box = zone.words[0]
        guard view.shows(zone.place(of: box)) else { return false }
        let seen = try zone.patch(in: view)
        let likeness = try zone.patch.likeness(of: box, in: seen)
        guard likeness < WordZone.sameLook, case let before = try zone.patch.texts(in: box, by: model),
            let usual = before.likeliest,
            usual.key.count(where: \.isLetter) >= max(Self.fewestLetters, usual.key.count / 2)
        else { return false }
        if try seen.contrast(in: box) < WordZone.blank * light * zone.patch.contrast(in: box) { return isScreen }
        let now = try seen.texts(in: box, by: model)
        guard let shown = now.likeliest, max(now[usual.key] ?? 0, before[shown.key] ?? 0) < WordZone.ruledOut else {
            return false
        }
        let distance = shown.key.lowercased().editDistance(to: usual.key.lowercased())
        // The model reads other scripts as nonsense, but as the same nonsense each time.
        if isScreen, likeness < WordZone.otherLook, distance * 2 > usual.key.count { return true }
        let isPlain =
            min(shown.chance, usual.chance) > WordZone.legible
            && shown.key.count(where: \.isLetter) >= Self.fewestLetters
        return isPlain && distance >= Self.fewestChangedLetters
    }
}

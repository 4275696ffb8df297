import Imaging
import Inference
import ReadoutCore

/// The label and the unit beside a field on a good photo. A display that shows others does not show this field.
///
/// Glare and dirt make words unreadable far more often than a display changes them. So a word counts as changed only
/// if it looks different, and either reads as something else or has plainly gone.
public struct FieldWords: Sendable {
    /// What differs on another photo.
    public enum Change: Equatable, Sendable {
        case label, unit
        /// Only the unit's prefix. The value times the factor is in the field's own unit.
        case prefix(factor: ExactDecimal)
    }

    /// A part of the good photo, with the words in it.
    private struct Zone: Sendable {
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

    /// In heights of the field: how far left of it and how far above it a label may stand.
    private static let labelReach = (left: 12.0, above: 1.5)
    /// In the same heights: where a unit may stand, from the field's right end and from its top.
    private static let unitReach = (
        print: (left: 0.0, right: 3.5, top: -0.2, bottom: 1.2),
        display: (left: -1.6, right: 1.8, top: -0.55, bottom: 1.6)
    )
    /// The field's height in a patch, and that of the tallest word, in pixels. A display's words are far lower than
    /// its digits.
    private static let sizes = (print: (field: 32.0, word: 34.0), display: (field: 72.0, word: 44.0))
    /// From the first likeness a word looks the same, and below the second nothing like it.
    private static let (sameLook, otherLook) = (0.85, 0.45)
    /// A word is read if it has this chance, and is converted by if it has the second. Below the third, it is not there.
    private static let (legible, beyondDoubt, ruledOut) = (0.6, 0.8, 0.02)
    /// A word has gone if its place keeps less than this share of its contrast, against that of the value.
    private static let blank = 0.15
    /// A shorter word is too often a symbol, and one letter is too often misread.
    private static let (fewestLabelLetters, fewestChangedLetters) = (3, 2)

    private let field: Field
    private let region: Quad
    private let contrast: Double
    private let label: Zone?
    private let unit: Zone?
    private let displayedUnit: DisplayedUnit?

    /// `others` are the places of all fields, whose looks change. Nil for a field that has no words of its own.
    public init?(of located: LocatedField, beside others: [Quad], models: ModelSet) throws {
        guard case .region(let region, _) = located.placement, !located.field.ignoresLabels, !located.field.identifies
        else { return nil }
        (field, self.region) = (located.field, region)
        contrast = try Self.contrast(of: region, in: located.view)
        label = field.kind.rules.hasWheels ? nil : try Self.label(of: located, beside: others)
        unit = field.isNumeric ? try Self.unitZone(of: located, beside: others.filter { $0 != region }) : nil
        displayedUnit = field.kind == .segments ? try DisplayedUnit(of: located, by: models.print) : nil
    }

    /// Nil if the words look as they should, or cannot be seen.
    public func change(in view: PhotoView, models: ModelSet) throws -> Change? {
        let light = try Self.contrast(of: region, in: view) / max(1, contrast)
        if let label, view.shows(label.place(of: label.words[0])),
            try isChanged(label, in: view, light: light, by: models.print)
        {
            return .label
        }
        if let unit, let change = try change(ofUnit: unit, in: view, light: light, by: models.print) { return change }
        return try displayedUnit?.isChanged(in: view, by: models.print) == true ? .unit : nil
    }

    private static func contrast(of region: Quad, in view: PhotoView) throws -> Double {
        let patch = Patch(image: try view.crop(region, width: 96, height: 24))
        return try patch.contrast(in: patch.image.bounds)
    }

    private static func size(for field: Field) -> (field: Double, word: Double) {
        field.kind.rules.isBehindGlass || field.kind.rules.hasWheels ? sizes.display : sizes.print
    }

    /// The nearest phrase to the left in the field's row, or else just above it. Only screens change their labels at
    /// a distance, so on a display it must be close.
    private static func label(of located: LocatedField, beside others: [Quad]) throws -> Zone? {
        let (region, size) = (located.placement.outline, size(for: located.field))
        let (step, reach) = (region.height / size.field, located.field.kind.rules.isBehindGlass ? 1.5 : labelReach.left)
        let searched = [
            region.levelBox(left: -reach, top: -0.1, right: 0, bottom: 1.1),
            region.levelBox(left: -1, top: -labelReach.above, right: region.aspect + 1, bottom: 0),
        ]
        for (index, area) in searched.prefix(located.field.kind.rules.isBehindGlass ? 1 : 2).enumerated() {
            let zone = try Zone(area, of: located.view, step: step) { patch in
                let toPatch = Homography(from: area, to: patch.image.bounds)
                return try patch.words(noHigherThan: size.word, outside: others.map { toPatch($0) })
            }
            // A word holds no character of a field, but may still reach round one.
            let places = zone.words.filter { $0.aspect > 1.5 }.sorted {
                index == 0 ? $0.topRight.x > $1.topRight.x : $0.center.y > $1.center.y
            }
            .map(zone.place).filter { place in located.view.shows(place) && !others.contains(where: place.overlaps) }
            guard let place = places.first else { continue }
            return try Zone(place.grown(by: place.height), of: located.view, step: step) {
                [$0.image.bounds.grown(by: -$0.image.bounds.height / 3)]
            }
        }
        return nil
    }

    private static func unitZone(of located: LocatedField, beside others: [Quad]) throws -> Zone {
        let (region, size) = (located.placement.outline, size(for: located.field))
        let reach = size == sizes.print ? unitReach.print : unitReach.display
        // What stands in or beyond the next field is that one's.
        let steps = Array(stride(from: region.aspect + 0.5, through: region.aspect + reach.right, by: 0.25))
        let right = steps.first { end in
            let spot = region.levelBox(left: end, top: 0.5, right: end, bottom: 0.5).center
            return others.contains { $0.contains(spot) }
        }
        let area = region.levelBox(
            left: region.aspect + reach.left, top: reach.top, right: right ?? region.aspect + reach.right,
            bottom: reach.bottom)
        return try Zone(area, of: located.view, step: region.height / size.field) {
            try $0.words(noHigherThan: size.word)
        }
    }

    private func isChanged(_ label: Zone, in view: PhotoView, light: Double, by model: LineModel) throws -> Bool {
        let (box, seen) = (label.words[0], try label.patch(in: view))
        let likeness = try label.patch.likeness(of: box, in: seen)
        guard likeness < Self.sameLook, case let before = try label.patch.texts(in: box, by: model),
            let usual = before.likeliest,
            usual.key.count(where: \.isLetter) >= max(Self.fewestLabelLetters, usual.key.count / 2)
        else { return false }
        let isScreen = !field.kind.rules.isBehindGlass
        if try seen.contrast(in: box) < Self.blank * light * label.patch.contrast(in: box) { return isScreen }
        let now = try seen.texts(in: box, by: model)
        guard let shown = now.likeliest, max(now[usual.key] ?? 0, before[shown.key] ?? 0) < Self.ruledOut else {
            return false
        }
        let distance = shown.key.lowercased().editDistance(to: usual.key.lowercased())
        // The model reads other scripts as nonsense, but as the same nonsense each time.
        if isScreen, likeness < Self.otherLook, distance * 2 > usual.key.count { return true }
        let isPlain =
            min(shown.chance, usual.chance) > Self.legible
            && shown.key.count(where: \.isLetter) >= Self.fewestLabelLetters
        return isPlain && distance >= Self.fewestChangedLetters
    }

    private func change(ofUnit zone: Zone, in view: PhotoView, light: Double, by model: LineModel) throws -> Change? {
        let seen = try zone.patch(in: view)
        let ownUnit = field.unit.flatMap(PrintedUnit.init)
        let new = try seen.words(noHigherThan: Self.size(for: field).word).filter {
            try zone.canCompare($0, in: view) && seen.likeness(of: $0, in: zone.patch) < Self.sameLook
        }
        for box in new {
            guard let (shown, chance) = try seen.units(in: box, by: model).likeliest, chance > Self.legible,
                shown != ownUnit
            else { continue }
            let before = try (zone.words.filter(box.overlaps) + [box]).map { try zone.patch.units(in: $0, by: model) }
            guard before.allSatisfy({ $0[shown] ?? 0 < Self.ruledOut }) else { continue }
            let usual = before.compactMap(\.likeliest).first { $0.chance > Self.legible }?.key
            // A unit that is spaced widely, or partly behind dirt, falls apart into others: kWh into kW and h.
            let whole = try zone.words.filter(box.overlaps).map {
                try seen.units(in: Quad(around: $0.corners + box.corners), by: model)
            }
            if let expected = usual ?? ownUnit, whole.contains(where: { $0[expected] ?? 0 >= Self.ruledOut }) {
                continue
            }
            guard usual != nil || isUnitWhereNoneWas(shown) else { continue }
            let isConvertible =
                chance > Self.beyondDoubt && !field.cumulative && field.decimals == nil && usual == ownUnit
            return (isConvertible ? ownUnit.flatMap(shown.factor) : nil).map { .prefix(factor: $0) } ?? .unit
        }
        guard !field.kind.rules.hasWheels else { return nil }
        let gone = try zone.words.filter {
            try zone.canCompare($0, in: view)
                && seen.contrast(in: $0.grown(by: $0.height / 2)) < Self.blank * light * zone.patch.contrast(in: $0)
        }
        return try gone.contains { try zone.patch.units(in: $0, by: model).likeliest?.chance ?? 0 > Self.legible }
            ? .unit : nil
    }

    /// A lone letter is more often a symbol. A `k` or `M` may also be the start of the field's own unit, which was too
    /// blurred to read on the good photo. Beside wheels it always is, since nothing printed there changes.
    private func isUnitWhereNoneWas(_ shown: PrintedUnit) -> Bool {
        guard shown.isMultiplier else { return shown.symbol.count > 1 }
        let startsOwnUnit = field.unit?.lowercased().hasPrefix(shown.symbol.lowercased()) == true
        return !startsOwnUnit && !field.kind.rules.hasWheels
    }
}

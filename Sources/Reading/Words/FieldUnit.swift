import Imaging
import Inference
import ReadoutCore

/// The place of a field's unit on a good photo, with whatever words stand there.
struct FieldUnit: Sendable {
    /// In heights of the field: where a unit may stand, from the field's right end and from its top.
    private static let reach = (
        print: (left: 0.0, right: 3.5, top: -0.2, bottom: 1.2),
        display: (left: -1.6, right: 1.8, top: -0.55, bottom: 1.6)
    )
    /// A value is converted by a unit that has this chance.
    private static let beyondDoubt = 0.8

    private let field: Field
    private let zone: WordZone
    /// The part of a display's region that its digits take up, to the middle of the last.
    private let digits: Quad?

    /// `others` are the places of the other fields.
    init(of located: LocatedField, beside others: [Quad]) throws {
        field = located.field
        let (region, size) = (located.placement.outline, WordZone.size(for: field))
        let reach = size == WordZone.sizes.print ? Self.reach.print : Self.reach.display
        // What stands in or beyond the next field is that one's.
        let steps = Array(stride(from: region.aspect + 0.5, through: region.aspect + reach.right, by: 0.25))
        let right = steps.first { end in
            let spot = region.levelBox(left: end, top: 0.5, right: end, bottom: 0.5).center
            return others.contains { $0.contains(spot) }
        }
        let area = region.levelBox(
            left: region.aspect + reach.left, top: reach.top, right: right ?? region.aspect + reach.right,
            bottom: reach.bottom)
        zone = try WordZone(area, of: located.view, step: region.height / size.field) {
            try $0.words(noHigherThan: size.word)
        }
        let lastCell = field.kind == .segments ? located.appearance.spacing.last : nil
        digits = lastCell.map { region.levelBox(left: 0, top: 0, right: $0, bottom: 1) }
    }

    /// `light` is the contrast of the value in this photo, against that in the good one.
    func change(in view: PhotoView, light: Double, by model: LineModel) throws -> FieldWords.Change? {
        let seen = try zone.patch(in: view)
        for box in try seen.words(noHigherThan: WordZone.size(for: field).word) where zone.canCompare(box, in: view) {
            if let change = try change(to: box, of: seen, by: model) { return change }
        }
        guard !field.kind.rules.hasWheels else { return nil }
        let gone = try zone.words.filter {
            let usualContrast = try light * zone.patch.contrast(in: $0)
            return try zone.canCompare($0, in: view)
                && seen.contrast(in: $0.grown(by: $0.height / 2)) < WordZone.blank * usualContrast
        }
        let chances = try gone.map { try zone.patch.units(in: $0, by: model).likeliest?.chance ?? 0 }
        return chances.contains { $0 > WordZone.legible } ? .unit : nil
    }

    /// Nil unless this word of another photo is a unit that the good photo does not show.
    private func change(to box: Quad, of seen: Patch, by model: LineModel) throws -> FieldWords.Change? {
        let (ownUnit, likeness) = (field.unit.flatMap(PrintedUnit.init), try seen.likeness(of: box, in: zone.patch))
        guard likeness < WordZone.sameLook, let (shown, chance) = try seen.units(in: box, by: model).likeliest,
            chance > WordZone.legible, shown != ownUnit
        else { return nil }
        // Some segments of a digit may pass for a letter.
        if shown.symbol.count == 1, digits?.contains(zone.place(of: box).center) == true { return nil }
        let earlierWords = zone.words.filter(box.overlaps)
        let before = try (earlierWords + [box]).map { try zone.patch.units(in: $0, by: model) }
        guard before.allSatisfy({ $0[shown] ?? 0 < WordZone.ruledOut }) else { return nil }
        let usual = before.compactMap(\.likeliest).first { $0.chance > WordZone.legible }?.key
        // A unit that is spaced widely, or partly behind dirt, falls apart into others: kWh into kW and h.
        let whole = try earlierWords.map { try seen.units(in: Quad(around: $0.corners + box.corners), by: model) }
        if let expected = usual ?? ownUnit, whole.contains(where: { $0[expected] ?? 0 >= WordZone.ruledOut }) {
            return nil
        }
        guard usual != nil || isNew(shown, likeness: likeness) else { return nil }
        let isConvertible = chance > Self.beyondDoubt && !field.cumulative && field.decimals == nil && usual == ownUnit
        return (isConvertible ? ownUnit.flatMap(shown.factor) : nil).map { .prefix(factor: $0) } ?? .unit
    }

    /// Whether a unit has come where none could be read. It may only have been too blurred on the good photo.
    private func isNew(_ shown: PrintedUnit, likeness: Double) -> Bool {
        if shown.isMultiplier {
            // A k or M may be the start of the field's own unit. Beside wheels it always is: nothing there changes.
            let startsOwnUnit = field.unit?.lowercased().hasPrefix(shown.symbol.lowercased()) == true
            return !startsOwnUnit && !field.kind.rules.hasWheels
        }
        let mayBeOwnUnit = field.unit == nil && field.cumulative && !shown.isMomentary
        if mayBeOwnUnit, likeness > WordZone.otherLook { return false }
        // A lone letter is more often a symbol.
        return shown.symbol.count > 1
    }
}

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

    private let region: Quad
    private let contrast: Double
    private var label: FieldLabel?
    private let unit: FieldUnit?
    private let displayedUnit: DisplayedUnit?

    /// `others` are the places of all fields, whose looks change. Nil for a field that has no words of its own.
    public init?(of located: LocatedField, beside others: [Quad], models: ModelSet) throws {
        let field = located.field
        guard case .region(let region, _) = located.placement, !field.ignoresLabels, !field.identifies else {
            return nil
        }
        self.region = region
        contrast = try Self.contrast(of: region, in: located.view)
        label = field.kind.rules.hasWheels ? nil : try FieldLabel(of: located, beside: others)
        unit = field.isNumeric ? try FieldUnit(of: located, beside: others.filter { $0 != region }) : nil
        displayedUnit = field.kind == .segments ? try DisplayedUnit(of: located, by: models.print) : nil
    }

    /// What holds for another register with the same unit.
    public var withoutLabel: FieldWords {
        var words = self
        words.label = nil
        return words
    }

    /// Nil if the words look as they should, or cannot be seen.
    public func change(in view: PhotoView, models: ModelSet) throws -> Change? {
        let light = try Self.contrast(of: region, in: view) / max(1, contrast)
        if try label?.isChanged(in: view, light: light, by: models.print) == true { return .label }
        if let change = try unit?.change(in: view, light: light, by: models.print) { return change }
        return try displayedUnit?.isChanged(in: view, by: models.print) == true ? .unit : nil
    }

    private static func contrast(of region: Quad, in view: PhotoView) throws -> Double {
        let patch = Patch(image: try view.crop(region, width: 96, height: 24))
        return try patch.contrast(in: patch.image.bounds)
    }
}

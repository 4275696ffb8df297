import Glibc
import Imaging
import Inference
import ReadoutCore

/// Reads a gauge.
struct NeedleReader: FieldReader {
    /// No face is kept if there is no needle.
    private typealias Look = (values: ValueChances, face: GaugeFace?)

    /// Directions this many steps of 3° apart are the same reading.
    private static let resolution = 2
    private static let mostValues = 3
    /// A needle may rest this far beyond the marks, in turns.
    private static let allowedOvershoot = 0.015
    /// The part of the needle that must be in the photo, in radii of the scale.
    private static let neededPart = (from: 0.3, to: 0.8)
    /// Unless the field says otherwise, a value has enough decimals to tell this many steps of the scale apart.
    private static let scaleSteps = 100.0
    /// A needle stands above its scale. Seen from more than 45° beside the reference's view, which squeezes the face
    /// this much, its tip lies over another mark than the one that it points to.
    private static let mostSqueeze = 2.0.squareRoot()

    let model: Model

    func appearance(of located: LocatedField) throws -> Appearance {
        var appearance = Appearance()
        appearance.face = try look(at: located).face.map { ($0.picture, $0.needle) }
        return appearance
    }

    func read(_ located: LocatedField) throws -> ValueChances { try look(at: located).values }

    private func look(at located: LocatedField) throws -> Look {
        guard case .gauge(let center, let marks) = located.placement else {
            throw Refusal(cause: "needle-without-scale", ["field": located.field.name])
        }
        let toView = SideView.mapping(center: center, marks: marks) ?? Homography(scale: 1)
        let fromFront = marks.map { ScaleMark(at: toView.inverse($0.at), value: $0.value) }
        let view = PhotoView(photo: located.view.photo, mapping: toView.then(located.view.mapping))
        var seen = try look(at: located, center: toView.inverse(center), marks: fromFront, in: view)
        let squeeze = located.view.mapping.squeeze(at: center, over: center.distance(to: marks[0].at))
        if squeeze > Self.mostSqueeze { seen.values.flags.insert(.weakAlignment) }
        return seen
    }

    /// `view` shows the gauge from the front.
    private func look(at located: LocatedField, center: Point, marks: [ScaleMark], in view: PhotoView) throws -> Look {
        let scale = GaugeScale(center: center, marks: marks)
        let needed = ceil(log10(Self.scaleSteps / scale.span))
        let decimals = located.field.decimals ?? Int(min(Double(Field.maximumDecimals), max(0, needed)))
        let radius = marks.reduce(0) { $0 + $1.at.distance(to: center) } / Double(marks.count)
        let toFirstMark = marks[0].at - center
        let start = toFirstMark * (radius / toFirstMark.length)

        let chances = try Pointer.directions(from: center, zero: center + start, in: view, by: model)
        var values = ValueChances(modelIDs: [model.card.id])
        values.signs[.covered] = 1 - chances.reduce(0, +)
        let peaks = Self.peaks(of: chances)
        for (direction, chance) in peaks {
            let units = Int128((scale.value(at: direction).value * pow(10, Double(decimals))).rounded())
            values.chances[ExactDecimal(units: units, scale: decimals).description, default: 0] += chance
        }
        guard let direction = peaks.first?.direction else { return (values, nil) }
        if scale.value(at: direction).overshoot > Self.allowedOvershoot { values.flags.insert(.outOfRange) }
        let needle = start.turned(by: direction)
        let part = Quad(around: [center + needle * Self.neededPart.from, center + needle * Self.neededPart.to])
        if !view.shows(part) { values.signs[.cutOff] = 1 }
        let face = try GaugeFace(center: center, zero: center + start, needle: direction, in: view)
        let mayBeTail = scale.value(at: direction + 0.5).overshoot <= Self.allowedOvershoot
        if mayBeTail, let usual = located.appearance.face.map(GaugeFace.init),
            try face.isCoveredOppositeNeedle(comparedWith: usual)
        {
            values.signs[.patch] = 1
        }
        return (values, face)
    }

    /// The likeliest directions in turns, each with the chance of all that lie within `resolution` of it.
    private static func peaks(of chances: [Double]) -> [(direction: Double, chance: Double)] {
        var (rest, peaks) = (chances, [(direction: Double, chance: Double)]())
        while peaks.count < mostValues, let peak = rest.indexOfLargest, rest[peak] > 0 {
            var (chance, moment) = (0.0, 0.0)
            for offset in -resolution...resolution {
                let index = (peak + offset + rest.count) % rest.count
                chance += rest[index]
                moment += rest[index] * Double(offset)
                rest[index] = 0
            }
            peaks.append(((Double(peak) + moment / chance) / Double(rest.count), chance))
        }
        return peaks
    }
}

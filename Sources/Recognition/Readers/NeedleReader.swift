import Glibc
import ReadoutCore

/// Reads a gauge.
struct NeedleReader: FieldReader {
    /// Directions this many steps of 3° apart are the same reading.
    private static let resolution = 2
    /// A needle may rest this far beyond the marks, in turns.
    private static let allowedOvershoot = 0.015

    private let center: Point
    /// Towards the first mark, as long as the scale's radius.
    private let start: Point
    private let scale: GaugeScale
    private let decimals: Int

    init(field: Field, center: Point, marks: [ScaleMark]) {
        let radius = marks.reduce(0) { $0 + $1.at.distance(to: center) } / Double(marks.count)
        let first = marks[0].at - center
        (self.center, start) = (center, first * (radius / first.length))
        scale = GaugeScale(center: center, marks: marks)
        decimals = field.decimals ?? min(9, max(0, Int(ceil(log10(100 / scale.span)))))
    }

    func read(_ view: AlignedPhoto) throws -> Opinion {
        var chances = try Pointer.directions(from: center, zero: center + start, in: view)
        var opinion = Opinion(flags: chances.reduce(0, +) < 0.3 ? [.obscured] : [])
        for rank in 0..<3 {
            guard let peak = chances.indices.max(by: { chances[$0] < chances[$1] }), chances[peak] > 0 else { break }
            var (chance, moment) = (0.0, 0.0)
            for offset in -Self.resolution...Self.resolution {
                let index = (peak + offset + chances.count) % chances.count
                chance += chances[index]
                moment += chances[index] * Double(offset)
                chances[index] = 0
            }
            let direction = (Double(peak) + moment / chance) / Double(chances.count)
            let (value, overshoot) = scale.value(at: direction)
            let rounded = ExactDecimal(units: Int128((value * pow(10, Double(decimals))).rounded()), scale: decimals)
            opinion.chances[rounded.description, default: 0] += chance
            guard rank == 0 else { continue }
            if overshoot > Self.allowedOvershoot { opinion.flags.insert(.outOfRange) }
            let needle = start * cos(2 * .pi * direction) + start.turned * sin(2 * .pi * direction)
            if !view.shows(Quad(around: [center + needle * 0.3, center + needle * 0.8])) {
                opinion.flags.insert(.cutOff)
            }
        }
        return opinion
    }
}

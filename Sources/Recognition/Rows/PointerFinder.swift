import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Reads a gauge, or a counter of pointer dials, with no template.
struct PointerFinder {
    /// A hub that is marked less strongly, and has no scale that can be read, is no gauge.
    private static let leastStrengthWithoutScale = 0.6
    /// The printed digits bear a way of counting out if this share of them agrees, and this many times more than with
    /// any other way.
    private static let digitsBearOut = (share: 0.15, lead: 3.0)
    /// The last dial of most meters counts units, and of the others tenths. Nothing in the photo settles it.
    private static let pointChances = [0.8, 0.2]

    let photo: PhotoPyramid
    let models: ModelSet
    let minimumConfidence: Double

    /// Nil if the photo shows none. `isSettled` says whether its scale and its needle were made out.
    func gauge() throws -> (counter: FoundCounter, isSettled: Bool)? {
        let locator = GaugeLocator(photo: photo, models: models)
        let gauges = try locator.gauges().filter { !$0.isCounterDial }
        let readable = gauges.filter { $0.scales.first?.chance ?? 0 > 0.5 }
        guard let gauge = readable.first ?? gauges.first else { return nil }
        guard let scale = gauge.scales.first else {
            guard gauge.hub.strength >= Self.leastStrengthWithoutScale else { return nil }
            let outline = gauge.hub.toPhoto(Quad(left: -1, top: -1, right: 1, bottom: 1))
            let face = LocatedField(Field(name: "", kind: .needle), at: outline, in: photo)
            return (try counter(ValueChances.mean(of: []), of: face, flags: [.doubtfulScale], sureness: 0), false)
        }
        let captions = try locator.captions(of: gauge)
        let located = LocatedField(
            field: Field(name: "", kind: .needle, unit: captions.unit),
            placement: scale.times(captions.factor ?? 1).extended, view: PhotoView(photo: photo))
        var values = try Stopwatch.time(.reading) { try models.reader(for: .needle).read(located) }
        values.signs[.secondScale] = captions.signOfSecondScale
        // A needle beyond the numbers shows that a part of the scale was missed. Of two scales, either may be meant.
        // A factor may belong to a second unit, as in "bar, ×100 kPa".
        let isAmbiguous = gauge.scales.count > 1 || captions.factor != nil
        let isDoubtful = scale.chance < minimumConfidence || isAmbiguous || values.flags.contains(.outOfRange)
        let flags: Set<Flag> = Set(isDoubtful ? [.doubtfulScale] : []).union(
            readable.count > 1 ? [.severalCounters] : [])
        let isSettled = scale.chance > 0.5 && !values.isDamaged
        return (try counter(values, of: located, flags: flags, sureness: gauge.hub.strength), isSettled)
    }

    /// Nil if the photo shows no row of dials.
    func dials() throws -> FoundCounter? {
        let view = PhotoView(photo: photo)
        let hubs = try HubFinder(photo: photo, models: models).dials(fewest: DialRows.fewestAlone)
        let ways = try DialRows(hubs).alone.map { ($0, try DialDigits.agreement(of: $0, in: view, models: models)) }
        guard let usual = ways.first, let best = ways.max(by: { $0.1 < $1.1 }) else { return nil }
        // Any two ways have half of their dials in common.
        let contrary = try DialDigits.agreement(
            of: best.0.map { Dial(center: $0.center, zero: $0.zero, clockwise: !$0.clockwise) }, in: view,
            models: models)
        let isBorneOut = best.1 >= max(Self.digitsBearOut.share, Self.digitsBearOut.lead * contrary)
        let dials = isBorneOut ? best.0 : usual.0
        let located = LocatedField(field: Field(name: "", kind: .drums), placement: .dials(dials), view: view)
        let values = try Stopwatch.time(.reading) { try models.reader(for: .drums).read(located) }
        var found = try counter(
            values, of: located, flags: isBorneOut ? [] : [.doubtfulScale], sureness: hubs[0].strength)
        (found.layouts[0].digits, found.layouts[0].pointChances) = (dials.count, Self.pointChances)
        return found
    }

    private func counter(_ values: ValueChances, of located: LocatedField, flags: Set<Flag>, sureness: Double) throws
        -> FoundCounter
    {
        try FoundCounter(
            of: [OpenReading(located: located, values: values)], unit: located.field.unit, strength: sureness,
            flags: flags.union(values.flags.subtracting([.outOfRange])), by: models.judge,
            minimumConfidence: minimumConfidence)
    }
}

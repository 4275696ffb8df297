import Imaging
import Inference
import ReadoutCore

/// Reads the unit that is printed beside a counter.
public struct UnitReader {
    /// What counters count, as the print model may spell it in lower case. The raised 3 is often too small to be seen.
    private static let spellings = [
        "m³": "m³", "m3": "m³", "m'": "m³", "m°": "m³", "m": "m³", "kwh": "kWh", "kw.h": "kWh", "kw-h": "kWh",
        "mwh": "MWh", "gj": "GJ", "ft³": "ft³", "ft3": "ft³", "gal": "gal", "gallons": "gal",
    ]
    /// A wrong unit does more harm than none, and the rare ones are more often misread than there.
    private static let leastChance = (common: 0.5, rare: 0.9)
    private static let commonUnits: Set = ["m³", "kWh"]
    /// In heights of the print: the margin at each end, and the height of the crop.
    private static let (margin, cropHeight) = (0.5, 2.1)

    /// In heights of the row's digits: a unit's usual distance from the row, its size, and its levels below the middle.
    private static let usualPlace = (gap: 0.2, length: 1.5, height: 0.36)
    private static let usualLevels = [0.33, -0.3, 0]
    /// In the same heights: a region as it is usually drawn round the digits.
    private static let regionHeight = 1.15
    /// In heights of a displayed unit: how far beyond it a further letter would begin.
    private static let roomForLetter = 1.7

    private let model: LineModel

    public init(models: ModelSet) { model = models.print }

    /// Right after the row's end: at its foot, its head and its middle.
    public static func usualPlaces(after row: RowPlace) -> [RowPlace] {
        usualLevels.map { level in
            let along = row.length / 2 + (usualPlace.gap + usualPlace.length / 2) * row.height
            return RowPlace(
                center: row.center + row.direction * along + row.direction.turned * (level * row.height),
                direction: row.direction, length: usualPlace.length * row.height,
                height: usualPlace.height * row.height, pitch: row.pitch)
        }
    }

    /// Any unit that a display itself shows beside a row. It may be none that counts up, since many meters cycle.
    public func unit(displayedBeside row: RowPlace, in view: PhotoView) throws -> String? {
        let region = row.box(length: row.length, height: Self.regionHeight * row.height)
        let strokes = try StrokeMap(
            beside: region, in: view, isLightOnDark: try view.digitLevels(in: region).areLightOnDark)
        guard let found = try strokes.unit(expecting: nil, by: model), !found.unit.takesPrefix,
            Self.isBelieved(found.unit.symbol, at: try strokes.units(in: found.marks, by: model)[found.unit] ?? 0)
        else { return nil }
        if found.unit.symbol.hasSuffix("h") { return found.unit.symbol }
        // A mark that follows, or one beyond the frame, may be the h of kWh.
        let (box, end) = (found.box, found.box.topRight.x)
        let isFollowed = try strokes.possibleWords(.faint).contains { word in
            Quad(around: word.flatMap(\.corners)).contains(box.center) && word.contains { $0.center.x > end }
        }
        let room = box.levelBox(left: 0, top: 0, right: box.aspect + Self.roomForLetter, bottom: 1)
        return isFollowed || !view.shows(strokes.toView(room)) ? nil : found.unit.symbol
    }

    /// Nil unless the print there is clearly a unit. `kind` is that of the reading that it stands beside.
    public func unit(at place: RowPlace, in view: PhotoView, beside kind: Field.Kind) throws -> String? {
        let crop = place.box(
            length: place.length + 2 * Self.margin * place.height, height: Self.cropHeight * place.height)
        var chances: [String: Double] = [:]
        for (text, chance) in try model.read(crop, in: view).texts() {
            let spelling = text.lowercased().filter { $0 != " " }
            // The edge of a window often shows as one more character. On a display, m may well be metres.
            let withoutEdge = spelling.count > 3 ? Self.spellings[String(spelling.dropLast())] : nil
            guard let unit = Self.spellings[spelling] ?? withoutEdge, spelling != "m" || kind == .drums else {
                continue
            }
            chances[unit, default: 0] += chance
        }
        return chances.first { Self.isBelieved($0, at: $1) }?.key
    }

    private static func isBelieved(_ unit: String, at chance: Double) -> Bool {
        chance > (commonUnits.contains(unit) ? leastChance.common : leastChance.rare)
    }
}

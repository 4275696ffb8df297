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
        return chances.first { $1 > (Self.commonUnits.contains($0) ? Self.leastChance.common : Self.leastChance.rare) }?
            .key
    }
}

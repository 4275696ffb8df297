import Imaging
import ReadoutCore

/// The words printed round the values of a photo: their labels and units.
struct Lettering {
    private static let units = [
        "m3": "m³", "m³": "m³", "kwh": "kWh", "mwh": "MWh", "wh": "Wh", "gj": "GJ", "mj": "MJ", "gcal": "Gcal",
        "ft3": "ft³",
        "litres": "L", "liters": "L", "gallons": "gal", "kw": "kW", "bar": "bar", "psi": "psi", "kpa": "kPa",
        "mmhg": "mmHg",
        "°c": "°C", "°f": "°F", "%": "%", "hz": "Hz", "kg": "kg", "rpm": "rpm", "m3/h": "m³/h", "l/min": "L/min",
    ]

    static func unit(written text: some Sequence<Character>) -> String? {
        units[String(text).lowercased().filter { $0 != " " }]
    }

    private let view: AlignedPhoto
    private let lines: [Sighting]

    init(_ sightings: [Sighting], in view: AlignedPhoto) {
        self.view = view
        lines = sightings.filter { $0.kind == .number }
    }

    /// Adds the label, the unit and whether the value counts up.
    func describe(_ finding: Finding) -> Finding {
        var (finding, ink) = (finding, Quad(around: view.mapping.inverse(finding.ink).corners))
        let words = lines.filter {
            $0.text.count(where: \.isLetter) > 2 && $0.chance > 0.5 && !$0.box.overlaps(ink)
                && Self.unit(written: $0.text) == nil
        }
        finding.label = words.filter { Self.remoteness(of: $0.box, from: ink) < 12 }
            .min { Self.remoteness(of: $0.box, from: ink) < Self.remoteness(of: $1.box, from: ink) }
            .map { String($0.text.trimmed.reversed().drop { ":= ".contains($0) }.reversed()) }
        guard finding.field.isNumeric else { return finding }
        let near = finding.region.grown(by: 1.5 * finding.region.height)
        let unit = lines.filter { $0.chance > 0.3 }.sorted { $0.chance > $1.chance }.lazy.compactMap {
            line -> String? in
            let after = line.marks.filter { $0.x > ink.topRight.x || line.middle > ink.bottomLeft.y }
            guard let start = after.first(where: { $0.character != " " }),
                near.contains(view.mapping(Point(x: start.x, y: line.middle)))
            else { return nil }
            let unit = Self.unit(written: after.map(\.character))
            // The raised 3 is often too small to be seen.
            return unit
                ?? (finding.field.kind == .drums && after.count == 1 && "mM".contains(start.character) ? "m³" : nil)
        }.first
        if let unit { finding.field.adopt(unit: unit) }
        return finding
    }

    /// How far the nearest place that says `label` is from a finding; nil if there is none.
    func remoteness(of label: String, from finding: Finding) -> Double? {
        let ink = Quad(around: view.mapping.inverse(finding.ink).corners)
        return lines.flatMap { $0.parts(like: label) }.map { Self.remoteness(of: $0.part.box, from: ink) }.min()
    }

    /// In heights of the value. Labels stand to the left in the same row, or else just above.
    private static func remoteness(of label: Quad, from value: Quad) -> Double {
        let gap = max(0, value.topLeft.x - label.topRight.x) + 3 * max(0, label.topLeft.x - value.topRight.x)
        let rise = value.center.y - label.center.y
        return (0.4 * gap + (rise > 0 ? 4 * rise : -6 * rise)) / value.height
    }
}

extension Field {
    /// Energy and volume add up, so their displays are counters.
    mutating func adopt(unit: String) {
        // Displays set the h of kWh well apart.
        self.unit = cumulative && unit == "kW" ? "kWh" : unit
        cumulative = cumulative || ["m³", "kWh", "MWh", "Wh", "GJ", "MJ", "Gcal", "ft³"].contains(unit)
    }
}

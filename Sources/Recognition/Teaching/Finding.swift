import ReadoutCore

/// A value found in a photo, with a field that reads it back.
public struct Finding: Sendable {
    /// Its name is left for the person to give.
    public var field: Field
    public let region: Quad
    /// As the device shows it, with any leading zeros.
    public let shown: String
    /// As the field reads it.
    public let value: String
    public let confidence: Double
    /// The words to its left or above it.
    public var label: String?
    /// The box of the characters alone.
    let ink: Quad

    public func isAtPlace(of other: Finding) -> Bool { ink.overlaps(other.ink) }

    /// Whether a reading is this value. A counter's point is the person's to place.
    public func agrees(with reading: String?) -> Bool {
        guard let reading else { return false }
        guard field.kind == .drums else { return reading == value }
        guard let read = ExactDecimal(reading), let typed = ExactDecimal(value) else { return false }
        // A last drum that is on its way may be taken for either digit.
        return Self.meanings(ofDrums: typed.units).contains { abs(read.units - $0) <= 1 }
    }

    /// In a carry, a drum shows its new digit before the nines to its right have gone, or its old one after.
    private static func meanings(ofDrums seen: Int128) -> [Int128] {
        let places = sequence(first: Int128(10)) { $0 * 10 }.prefix(Field.maximumDigits)
        return [seen] + places.filter { seen % $0 == $0 - 1 }.map { seen - $0 }
            + places.filter { seen % $0 == 0 }.map { seen + $0 }
    }
}

extension [Finding] {
    /// Top to bottom, and left to right within a row.
    var inReadingOrder: [Finding] {
        guard let axis = first.map({ ($0.ink.topRight - $0.ink.topLeft) * (1 / $0.ink.width) }) else { return [] }
        var rows: [[Finding]] = []
        for finding in sorted(by: { axis.cross($0.ink.center) < axis.cross($1.ink.center) }) {
            if let last = rows.last?.last, axis.cross(finding.ink.center - last.ink.center) < 0.5 * last.ink.height {
                rows[rows.count - 1].append(finding)
            } else {
                rows.append([finding])
            }
        }
        return rows.flatMap { $0.sorted { axis.dot($0.ink.center) < axis.dot($1.ink.center) } }
    }
}

extension Quad {
    func overlaps(_ other: Quad) -> Bool { contains(other.center) || other.contains(center) }
}

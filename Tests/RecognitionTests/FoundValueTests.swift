import ReadoutCore
import Testing

@testable import Recognition

struct FoundValueTests {
    @Test(arguments: [
        ("514.083", "514.084", true), ("514.089", "514.079", true), ("514.089", "514.080", true),
        ("514.070", "514.079", true), ("515.999", "514.999", true), ("514.000", "515.000", true),
        ("514.083", "514.073", false), ("514.089", "514.099", false), ("514.089", "513.089", false),
        ("514.070", "514.060", false),
    ])
    func typedDrumsMayBeOffOnlyWhereTheyAreTurning(typed: String, read: String, agrees: Bool) {
        let box = Quad(left: 0, top: 0, right: 80, bottom: 10)
        let found = FoundValue(
            field: Field(name: "", kind: .drums), placement: .region(box, dials: []), shown: typed, value: typed,
            confidence: 1, ink: box)
        #expect(found.agrees(with: read) == agrees)
    }

    @Test(arguments: [("0.00", Field.Kind.segments, 1), ("0.00", .number, 2), ("230", .segments, 2)])
    func aDoubtfulRunOfOneDigitGivesWayToPlainPrint(shown: String, doubtfulKind: Field.Kind, kept: Int) {
        let box = Quad(left: 0, top: 0, right: 80, bottom: 10)
        let places = [(doubtfulKind, 0.8), (.number, 0.99)].map { kind, confidence in
            FoundValue(
                field: Field(name: "", kind: kind), placement: .region(box, dials: []), shown: shown, value: shown,
                confidence: confidence, ink: box)
        }
        #expect(places.withoutPatterns.map(\.confidence) == places.suffix(kept).map(\.confidence))
    }
}

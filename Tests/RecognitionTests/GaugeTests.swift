import Foundation
import Imaging
import ReadoutCore
import Seeded
import Testing

@testable import Reading

@Suite struct GaugeTests {
    /// Evenly spaced over three quarters of a turn.
    private func scale(_ texts: [String]) -> [String] {
        let numbers = texts.enumerated().map { index, text in
            let turn = 0.625 + 0.75 * Double(index) / Double(texts.count - 1)
            return ScaleNumber(texts: [(text, 0.95)], turn: turn.truncatingRemainder(dividingBy: 1))
        }
        return NumberedScale.all(among: numbers).first?.completed(among: numbers).marks.map { "\($0.value.trimmed())" }
            ?? []
    }

    @Test(arguments: [
        ("0 0,5 1 15 2 25", "0 0.5 1 1.5 2 2.5"), ("O 01 02 0.3 O4", "0 0.1 0.2 0.3 0.4"),
        ("-20 10 0 10 20 30", "-20 -10 0 10 20 30"), ("0 -20 40 60 80- 100", "0 20 40 60 80 100"),
        ("x 20 40 60 80 ?", "0 20 40 60 80 100"), ("0 1 7 3 4 5", "0 1 3 4 5"), ("8 6 4 2 0", "0 2 4 6 8"),
        ("837 1.6 2024 41", ""), ("0 10 20 30 777", "0 10 20 30"), ("0 Q05 Q1 Q15 Q2", "0 0.05 0.1 0.15 0.2"),
    ])
    func numbersAreMendedByTheirNeighbours(texts: String, values: String) {
        #expect(scale(texts.split(separator: " ").map(String.init)).joined(separator: " ") == values)
    }

    /// Each strip ends at a bar.
    @Test(
        arguments: [
            ("0.8MPa|MC", "MPa", nil), ("°C 60|WSS", "°C", nil), ("bar|psi", nil, nil), ("?bar|M?a|Pa|C E|V", nil, nil),
            ("RPMx1000|RPMxl0O0|x100", nil, 1000), ("x 10 rpm|x10", "rpm", 10), ("EX100 bar|EX100", "bar", nil),
            ("80 X100|80 100", nil, nil), ("x1024|x1024", nil, nil), ("Ma|ka", nil, nil), ("mA", "mA", nil),
        ] as [(String, String?, Double?)])
    func theWordsOnAFaceGiveItsUnitAndFactor(strips: String, unit: String?, factor: Double?) {
        let captions = GaugeCaptions(lines: strips.split(separator: "|").map { $0.map { ($0, 0.999) } })
        #expect(captions.unit == unit && captions.factor == factor)
    }

    @Test(arguments: 1...50)
    func aViewFromTheSideIsUndone(seed: Int) throws {
        var dice = Dice(seed: seed)
        let center = Point(x: 300, y: 200)
        let squeeze = Point(x: dice.roll(0.1...0.6), y: 0).turned(by: dice.roll(0.0...1))
        let view = SideView.mapping(center: center, radius: dice.roll(50.0...400), squeeze: squeeze)
        func place(_ value: Double) -> Point { view(Point(x: 0, y: 1).turned(by: 0.125 + 0.075 * value)) }
        let marks = [0, 2.5, 5, 7.5, 10].map { ScaleMark(at: place($0), value: $0) }
        let toFront = try #require(SideView.mapping(center: center, marks: marks)).inverse
        let scale = GaugeScale(
            center: Point(x: 0, y: 0), marks: marks.map { ScaleMark(at: toFront($0.at), value: $0.value) })
        let value = dice.roll(0.1...9.9)
        #expect(abs(scale.value(at: toFront(marks[0].at).turns(to: toFront(place(value)))).value - value) < 0.001)
    }
}

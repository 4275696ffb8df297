import ReadoutCore
import Seeded
import Testing

@testable import Recognition

struct FormatTests {
    private func opinion(_ text: String, kind: Field.Kind = .number, decimals: Int? = nil, example: String? = nil)
        -> Opinion
    {
        let field = Field(name: "value", kind: kind, unit: "bar", decimals: decimals)
        return Lattice(certain: text).opinion(in: NumberFormat(field: field, example: example.flatMap(Numeral.init)))
    }

    @Test func everyWayToWriteANumberGivesItsValue() {
        var dice = Dice(seed: 5)
        let styles = [(".", ""), (",", ""), (".", ","), (",", "."), (",", " "), (".", "'")]
        for _ in 0..<500 {
            let (point, separator) = styles[dice.roll(0...5)]
            let (whole, part, sign) = (
                String(dice.roll(1...99_999_999) >> dice.roll(0...24)), dice.roll(10...99),
                ["", "-"][dice.roll(0...1)]
            )
            let grouped = whole.enumerated().map {
                ($0 > 0 && (whole.count - $0) % 3 == 0 ? separator : "") + String($1)
            }.joined()
            let text = "\(sign)\(grouped)\(point)\(part)" + ["", " bar", "bar"][dice.roll(0...2)]
            #expect(opinion(text).chances == ["\(sign)\(whole).\(part)": 1], "\(text)")
        }
    }

    @Test(arguments: [Field.Kind.number, .segments])
    func aDroppedPointNeverPassesAsTenfold(kind: Field.Kind) {
        #expect(opinion("4750", kind: kind, example: "39.19").chances["4750", default: 0] < 0.5)
        #expect(opinion("4750", kind: kind, decimals: 2, example: "39.19").ranked.map(\.value) == ["47.50"])
        #expect(opinion("475", kind: kind, decimals: 2, example: "39.19").certainty < 0.9)
        #expect(opinion("47.5", kind: kind, decimals: 2).chances.isEmpty)
    }

    @Test func aCommaBeforeThreeDigitsIsDoubtfulUnlessTheFieldSettlesIt() {
        #expect(opinion("1,234").certainty < 0.9)
        #expect(opinion("1,234", decimals: 0).chances == ["1234": 1])
        #expect(opinion("1,234", decimals: 3).chances == ["1.234": 1])
    }

    @Test(arguments: ["", "-", "1.2.3", "12 34", "4/15", "12:30", "bar"])
    func whatIsNoNumberGivesNoValue(text: String) { #expect(opinion(text).chances.isEmpty) }

    @Test func aPatternChoosesAmongLookAlikes() throws {
        let format = try TextFormat(pattern: "[A-Z]{2}-[0-9]{3}")
        #expect(Lattice(certain: "01-Ol5").opinion(in: format).chances == ["OI-015": 1])
        #expect(Lattice(certain: "AB-12").opinion(in: format).chances.isEmpty)
    }

    @Test func theChancesOfAllTextsAddUpToOne() {
        var dice = Dice(seed: 6)
        for _ in 0..<100 {
            let slices = (0..<4).map { _ in
                let (first, second) = (dice.roll(0.3...0.45), dice.roll(0.2...0.3))
                return Lattice.Slice(blank: 1 - first - second, characters: [("1", first), ("7", second)])
            }
            #expect(abs(Lattice(slices: slices).texts().reduce(0) { $0 + $1.chance } - 1) < 1e-9)
        }
    }

    @Test func aSecondReaderRaisesOrLowersAChance() {
        let own = Opinion(chances: ["15": 0.8, "16": 0.15])
        #expect(own.weighing(Opinion(chances: ["15": 0.95])).certainty > 0.9)
        #expect(own.weighing(Opinion(chances: ["75": 0.95])).certainty < 0.8)
        #expect(abs(own.weighing(Opinion()).certainty - 0.8) < 1e-9)
    }
}

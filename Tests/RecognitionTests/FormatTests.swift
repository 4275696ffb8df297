import ReadoutCore
import Seeded
import Testing

@testable import Inference
@testable import Reading

struct FormatTests {
    private func values(
        _ text: String, kind: Field.Kind = .number, decimals: Int? = nil, example: String? = nil, counts: Bool = false
    ) -> ValueChances {
        var field = Field(name: "value", kind: kind, unit: "bar", decimals: decimals)
        field.cumulative = counts
        let format = NumberFormat(
            field: field, make: kind == .segments ? .segments : .print, example: example.flatMap(Numeral.init))
        return Lattice(certain: text).values(in: format)
    }

    @Test func aStrayLetterAfterANumberThatUsuallyStandsAloneIsADoubt() {
        #expect(values("5 D", example: "47").certainty < 0.75)
        #expect(values("5 D").certainty > 0.95)
        #expect(values("5 bar", example: "47").certainty == 1)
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
            #expect(values(text).chances == ["\(sign)\(whole).\(part)": 1], "\(text)")
        }
    }

    @Test(arguments: [Field.Kind.number, .segments])
    func aDroppedPointNeverPassesAsTenfold(kind: Field.Kind) {
        #expect(values("4750", kind: kind, example: "39.19").chances["4750", default: 0] < 0.5)
        #expect(values("4750", kind: kind, decimals: 2, example: "39.19").ranked.map(\.value) == ["47.50"])
        #expect(values("475", kind: kind, decimals: 2, example: "39.19").certainty < 0.9)
        #expect(values("47.5", kind: kind, decimals: 2).chances.isEmpty)
    }

    @Test(arguments: [Field.Kind.number, .segments])
    func aSpeckNeverPassesAsACountersPoint(kind: Field.Kind) {
        for (text, example, value) in [("01433.4", "000339", "14334"), ("0766.68", "07000.1", "7666.8")] {
            let read = values(text, kind: kind, example: example, counts: true)
            #expect(read.likeliest == value && read.certainty < 0.6)
        }
        #expect(values("10000.1", kind: kind, example: "9999.99", counts: true).chances == ["10000.1": 1])
        #expect(values("9.5", kind: kind, example: "10").chances == ["9.5": 1])
    }

    @Test func aCommaBeforeThreeDigitsIsDoubtfulUnlessTheFieldSettlesIt() {
        #expect(values("1,234").certainty < 0.9)
        #expect(values("1,234", decimals: 0).chances == ["1234": 1])
        #expect(values("1,234", decimals: 3).chances == ["1.234": 1])
    }

    @Test(arguments: ["", "-", "1.2.3", "12 34", "4/15", "12:30", "bar"])
    func whatIsNoNumberGivesNoValue(text: String) { #expect(values(text).chances.isEmpty) }

    @Test func aPatternChoosesAmongLookAlikes() throws {
        let format = try TextFormat(pattern: "[A-Z]{2}-[0-9]{3}")
        #expect(Lattice(certain: "01-Ol5").values(in: format).chances == ["OI-015": 1])
        #expect(Lattice(certain: "AB-12").values(in: format).chances.isEmpty)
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

    @Test func amongMoreTextsThanAreKeptTheLikeliestHaveTheirWholeChance() throws {
        var dice = Dice(seed: 7)
        let gap = Lattice.Slice(blank: 1, characters: [])
        for _ in 0..<50 {
            // Ten doubtful places give 1,024 texts. Each has one way only, so its chance is a product.
            let doubts = (0..<10).map { _ in dice.roll(0.01...0.45) }
            let slices = doubts.flatMap { [Lattice.Slice(blank: 0, characters: [("1", 1 - $0), ("7", $0)]), gap] }
            var exact = [(text: "", chance: 1.0)]
            for doubt in doubts {
                let ones = exact.map { (text: $0.text + "1", chance: $0.chance * (1 - doubt)) }
                exact = ones + exact.map { (text: $0.text + "7", chance: $0.chance * doubt) }
            }
            let found = Lattice(slices: slices).texts()
            try #require(found.count >= 10)
            for (own, wanted) in zip(found, exact.sorted { $0.chance > $1.chance }.prefix(10)) {
                #expect(own.text == wanted.text && abs(own.chance - wanted.chance) < 1e-12)
            }
        }
    }

    @Test func aSecondReaderLeavesASignAndChangesNoChance() {
        let own = ValueChances(chances: ["15": 0.8, "16": 0.15])
        let agreed = own.witnessed(by: ValueChances(chances: ["15": 0.95]))
        let disputed = own.witnessed(by: ValueChances(chances: ["75": 0.95]))
        #expect(agreed.signs == Signs([.confirmed: 0.95]) && disputed.signs == Signs([.contradicted: 0.95]))
        #expect(own.witnessed(by: ValueChances()).signs == Signs())
        #expect(agreed.certainty == 0.8 && disputed.certainty == 0.8)
    }
}

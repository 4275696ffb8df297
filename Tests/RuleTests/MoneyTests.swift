import Seeded
import Testing

@testable import ReadoutCore

@Suite struct MoneyTests {
    @Test(arguments: 1...50)
    func partsAddUpAndAreEachWithinALastDigit(seed: Int) {
        var dice = Dice(seed: seed)
        let whole = ExactDecimal(units: Int128(dice.roll(-1_000_000_000_000...1_000_000_000_000)), scale: 3)
        let weights =
            [ExactDecimal.one]
            + (0..<dice.roll(0...40)).map { _ in
                ExactDecimal(units: Int128(dice.pick([0, dice.roll(0...999_999_999_999)])), scale: dice.roll(0...8))
            }
        let (parts, sum) = (whole.apportioned(by: weights), weights.reduce(.zero, +).approximation)
        #expect(parts.reduce(.zero, +) == whole)
        for (part, weight) in zip(parts, weights) {
            #expect(abs(part.approximation - whole.approximation * weight.approximation / sum) < 0.00101)
            #expect(weight != .zero || part == .zero)
        }
    }

    @Test(arguments: 1...50)
    func theMonthsAndYearsOfAdjacentPeriodsAddUp(seed: Int) {
        var dice = Dice(seed: seed)
        let first = CivilDate(number: dice.roll(19000...21000))
        let middle = first.adding(days: dice.roll(1...800))
        let end = middle.adding(days: dice.roll(1...800))
        for basis in [TariffItem.Basis.day, .month, .year] {
            let counts = [first..<middle, middle..<end, first..<end].map {
                TimeCount($0, in: basis).times(.one, scale: 12)
            }
            #expect((counts[0] + counts[1] - counts[2]).magnitude <= .powerOfTen(-12))
        }
    }

    @Test func aPartOfAMonthCountsByThatMonthsDays() throws {
        let period = try CivilDate(parsing: "2023-12-15")..<CivilDate(parsing: "2024-03-11")
        #expect(TimeCount(period, in: .month).description == "17/31 + 2 + 10/31")
        #expect(TimeCount(period, in: .year).description == "17/365 + 70/366")
        #expect(TimeCount(period, in: .month).times(ExactDecimal(31), scale: 2).description == "89.00")
    }
}

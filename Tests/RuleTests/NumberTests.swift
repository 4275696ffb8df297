import ReadoutCore
import Seeded
import Testing

@Suite struct NumberTests {
    @Test func decimalsAgreeWithIntegerArithmetic() {
        var dice = Dice(seed: 1)
        for _ in 0..<2000 {
            let (a, b) = (Int128(dice.roll(-999_999_999...999_999_999)), Int128(dice.roll(-99999...99999)))
            let (left, right) = (ExactDecimal(units: a, scale: 3), ExactDecimal(units: b, scale: 1))
            #expect((left + right).units == a + b * 100 && (left - right).units == a - b * 100)
            #expect(left * right == ExactDecimal(units: a * b, scale: 4) && (left < right) == (a < b * 100))
            #expect(ExactDecimal(left.description)?.description == left.description)
        }
    }

    @Test func anApproximationHoldsOnBothSidesOfSixtyFourBits() {
        for exponent in [0, 18, 19, 30] {
            let number = ExactDecimal.powerOfTen(exponent) * ExactDecimal(units: -25, scale: 1)
            #expect(abs(number.approximation / (Double("-2.5e\(exponent)") ?? .nan) - 1) < 1e-15)
        }
    }

    @Test func decimalsTakeASignDigitsAndOnePointWithinTheLimit() {
        let longest = String(repeating: "9", count: ExactDecimal.maximumDigits)
        for (text, value) in [
            ("+007.50", "7.50"), ("-.5", "-0.5"), ("5.", "5"), ("000" + longest, longest),
            ("." + longest, "0." + longest),
        ] { #expect(ExactDecimal(text)?.description == value) }
        for text in ["", "-", ".", "1.2.3", "--1", "1-", "1 ", "1e3", "٣", longest + "0", ".0" + longest] {
            #expect(ExactDecimal(text) == nil, "\(text)")
        }
    }

    @Test(arguments: [
        ("0483.507", "483.507"), ("483,5", "483.5"), ("1 234,56", "1234.56"), ("1\u{a0}234,56", "1234.56"),
        ("1.234,56", "1234.56"),
        ("1,234.56", "1234.56"), ("1'234.5", "1234.5"), ("\u{2212}5", "-5"), ("+7", "7"), ("0,125", "0.125"),
        ("1,234,567", "1234567"),
    ])
    func numbersAreReadAsPeopleWriteThem(text: String, value: String) throws {
        #expect(try WrittenNumber.parse(text).description == value)
    }

    @Test(arguments: ["", "-", "1e3", "12,34,5", "1.2.3", "12 m3", "0x10", "１２", "1234567890123456789"])
    func whatIsNoNumberIsRefused(text: String) {
        #expect(refusal { try WrittenNumber.parse(text) }.contains("is not a number"))
    }

    @Test func anAmbiguousNumberIsRefusedUnlessItsColumnSettlesIt() throws {
        #expect(refusal { try WrittenNumber.parse("1,234") }.contains("may be 1234 or 1.234"))
        #expect(WrittenNumber.mark(provenBy: ["1,234", "2,5"]) == .comma)
        #expect(WrittenNumber.mark(provenBy: ["2.5", "2,5"]) == nil)
    }

    @Test func jsonTextSurvivesARoundTripAndCannotSteerATerminal() throws {
        var dice = Dice(seed: 2)
        for _ in 0..<500 {
            let text = dice.text(
                of: ["a", "\"", "\\", "\n", "\u{1b}", "é", "\u{202e}", "😀", "\u{9b}", " "], count: 0...12)
            let line = (["text": text] as JSON).text
            #expect(line == line.printable)
            guard case .string(let parsed) = try JSON(parsing: line)["text"] else { throw Mishap(line) }
            #expect(parsed == text)
        }
    }
}

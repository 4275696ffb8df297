import ReadoutCore
import Seeded
import Testing

@Suite struct NotationTests {
    @Test(arguments: [
        (Notation.hours, "1234:56", "1234.9333" as String?), (.hours, "0:00:01", "0.0003"), (.hours, "12:60", nil),
        (.hours, "12.5", nil), (.exponent, "2.5E-3", "0.0025"), (.exponent, "-1,20e+2", "-120.00"),
        (.exponent, "7E0", "7"), (.exponent, "1.0E-99", nil), (.exponent, "9.9E99", nil), (.exponent, "E-3", nil),
    ])
    func aNotationGivesAnExactNumber(notation: Notation, text: String, value: String?) {
        #expect(notation.number(in: text)?.description == value)
    }

    @Test(arguments: 1...20)
    func anyTextIsANumberOrNone(seed: Int) {
        var dice = Dice(seed: seed)
        for _ in 0..<300 {
            let text = dice.text(of: ["0", "7", "59", "99", "999999", ":", ".", ",", "E", "-", "+"], count: 1...7)
            if let number = Notation.exponent.number(in: text), let wanted = Double(text.replacing(",", with: ".")) {
                #expect(abs(number.approximation - wanted) <= abs(wanted) * 1e-12, "\(text)")
            }
            if let hours = Notation.hours.number(in: text) {
                #expect(Int(hours.approximation) == Int(text.prefix { $0 != ":" }), "\(text)")
            }
        }
    }

    @Test(arguments: [
        ("mV", "V", "0.001" as String?), ("KG", "t", "0.001"), ("MW", "kW", "1000"), ("mW", "kW", "0.000001"),
        ("uA", "mA", "0.001"),
        ("lb", "kg", nil), ("kW", "kWh", nil),
    ])
    func onlyAPrefixIsConverted(shown: String, own: String, factor: String?) throws {
        let (from, to) = (try #require(PrintedUnit(shown)), try #require(PrintedUnit(own)))
        #expect(from.factor(to: to)?.description == factor)
    }
}

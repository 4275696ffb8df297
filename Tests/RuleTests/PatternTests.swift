import ReadoutCore
import Seeded
import Testing

@Suite struct PatternTests {
    @Test func theWholeTextMustMatch() throws {
        let serial = try Pattern(#"\d{2}-\w+|none"#)
        #expect(["10-Ž5", "none"].allSatisfy(serial.matches))
        #expect(!["10-", "x10-5", "10-5\n", "none at all", ""].contains(where: serial.matches))
        #expect(serial.matchesStart("10-") && serial.matchesStart("no") && !serial.matchesStart("1-"))
    }

    @Test(arguments: ["(", "a)(b", "[z-a]", #"a\"#, "(*LIMIT_MATCH=999999999)a"])
    func aMistakeIsRefusedWithItsCause(source: String) {
        #expect(refusal { try Pattern(source) }.hasPrefix("is not a regular expression: "))
    }

    /// The second alternative does match, but only after a million steps through the first.
    @Test func matchingGivesUpAtItsLimit() throws {
        let pattern = try Pattern("(a+)+b|a+c")
        #expect(pattern.matches("aaac"))
        #expect(!pattern.matches(String(repeating: "a", count: 20) + "c"))
    }

    @Test func everyStartOfAMatchCanStillBecomeOne() throws {
        var dice = Dice(seed: 7)
        var matchCount = 0
        for _ in 0..<2000 {
            let source = dice.text(of: ["a", "é", #"\d"#, ".", "+", "*", "?", "|", "(", ")", "{2}"], count: 1...6)
            let text = dice.text(of: ["a", "é", "7"], count: 1...4)
            guard let pattern = try? Pattern(source), pattern.matches(text) else { continue }
            matchCount += 1
            #expect((1...text.count).allSatisfy { pattern.matchesStart(String(text.prefix($0))) }, "\(source) \(text)")
        }
        #expect(matchCount > 10)
    }
}

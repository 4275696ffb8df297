import FoundationEssentials
import Seeded
import Testing

@testable import ReadoutCore

@Suite struct JudgeTests {
    private let judge: Judge

    init() throws {
        let weights = """
            {"curves": {"drums": {"bias": 0.5, "slope": 0.7}},
             "shifts": {"blur": -2, "confirmed": 1.5}, "risks": {"near-edge": 0.25, "patch": 0.5}}
            """
        judge = try JSONDecoder().decode(Judge.self, from: Data(weights.utf8))
    }

    @Test func certaintyMakesUpForBlurButNotForARisk() {
        #expect(judge.confidence(in: .drums, chance: 0.9, signs: Signs([.blur: 1])) < 0.6)
        #expect(judge.confidence(in: .drums, chance: 1, signs: Signs([.blur: 1])) > 0.99)
        let risky = judge.confidence(in: .drums, chance: 1, signs: Signs([.nearEdge: 1, .patch: 0.5]))
        #expect(abs(risky - 0.75 * 0.875) < 0.001)
    }

    @Test(arguments: [0.45, 0.5, 0.3]) func noSightSettlesWhatATextMeans(ambiguity: Double) {
        let signs = Signs([.ambiguous: ambiguity, .confirmed: 1])
        let confidence = judge.confidence(in: .drums, chance: 1 - ambiguity, signs: signs)
        #expect(abs(confidence - (1 - ambiguity)) < 0.001)
    }

    @Test func onlyPlainSignsAreNamed() {
        #expect(Signs([.blur: 0.4, .patch: 1, .nearEdge: 0.5, .unsteady: 1]).reasons == [.obscured, .cutOff])
    }

    @Test(arguments: 1...5) func candidatesKeepTheirOrderAndAddUpToAtMostOne(seed: Int) {
        var dice = Dice(seed: seed)
        for _ in 0..<200 {
            var (left, ranked) = (1.0, [(value: String, chance: Double)]())
            for index in 0..<dice.roll(1...8) {
                ranked.append(("\(index)", left * dice.roll(0.0...1)))
                left -= ranked[index].chance
            }
            ranked.sort { $0.chance > $1.chance }
            var signs = Signs()
            for sign in Sign.allCases { signs[sign] = dice.roll(-2.0...1) }
            let confidences = judge.candidates(among: ranked, of: .drums, signs: signs).map(\.confidence)
            #expect(confidences == confidences.sorted(by: >))
            #expect(confidences.reduce(0, +) <= 1 + 1e-9)
        }
    }

    @Test func storedEvidenceOpensWithOtherSignsOrNone() throws {
        func signs(_ member: String) throws -> Signs? {
            let stored = #"{"chance": 0.9, "alignment": 1, "sharpness": 0.4, "glare": 0"# + member + "}"
            return try JSONDecoder().decode(Evidence.self, from: Data(stored.utf8)).signs
        }
        #expect(try signs("") == nil)
        #expect(try signs(#", "signs": {"patch": 1, "unheard-of": 1}"#)?.reasons == [.obscured])
    }
}

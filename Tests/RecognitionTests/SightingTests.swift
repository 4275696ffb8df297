import Testing

@testable import Recognition

struct SightingTests {
    @Test(arguments: [("8547", "47", false), ("0047", "47", true), ("16082500", "16082", true)])
    func aFewDrumsOfALongerNumberAreALastResort(seen: String, typed: String, standsAlone: Bool) {
        let marks = seen.enumerated().map { Sighting.Mark(character: $1, x: Double($0) * 20, chance: 1) }
        let parts = Sighting(kind: .drums, marks: marks, middle: 0, height: 30).parts(like: typed)
        #expect(parts.map(\.standsAlone) == [standsAlone])
    }
}

import ReadoutCore
import Testing

struct PhraseTests {
    @Test func oneRefusalIsToldInEachLanguageWithItsPlaces() {
        let refusal = Refusal(cause: "flat-listed-twice", ["flat": "2a", "row": 3]).at(row: 7)
        #expect(refusal.description == #"row 7: the flat "2a" is also in row 3, with other details"#)
        #expect(refusal.phrase.text(in: .czech) == "Řádek 7: byt „2a“ je i na řádku 3, ale s jinými údaji")
        let reason = refusal.reasons[0].json
        #expect(reason["places"]?.text == #"["row 7"]"#)
        #expect(reason["cause"]?.text == #"{"code":"flat-listed-twice","flat":"2a","row":3}"#)
    }

    @Test func aFactIsNeverTakenForASlotAndCannotSteerATerminal() {
        let phrase = Phrase(cause: "flat-listed-twice", ["flat": "{row}\u{1b}", "row": 3])
        #expect(phrase.description == #"the flat "{row}\u{1b}" is also in row 3, with other details"#)
    }

    @Test func bracesThatAreNoSlotStay() {
        #expect(Phrase(cause: "not-a-condition").description.hasSuffix(#"like {"code": "1.8.1"}"#))
    }

    @Test func aCountChoosesTheForm() {
        let months = ["1", "3", "5", "1.5"].map { Phrase("duration.month", ["count": $0]) }
        let english: [Substring] = months.map { $0.description.drop { !$0.isLetter } }
        let czech: [Substring] = months.map { $0.text(in: .czech).drop { !$0.isLetter } }
        #expect(english == ["month", "months", "months", "months"])
        #expect(czech == ["měsíc", "měsíce", "měsíců", "měsíce"])
    }

    @Test func theWordingsOfOneCauseShareItsCode() {
        let phrase = Phrase(cause: "unknown-meter.unregistered", ["meter": "attic"])
        #expect(phrase.coded?.text == #"{"code":"unknown-meter","meter":"attic"}"#)
        #expect(phrase.advice == "; --register adds it")
        #expect(Phrase(verbatim: "No space left on device").coded?.text == nil)
    }
}

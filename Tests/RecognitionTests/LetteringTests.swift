import Imaging
import ReadoutCore
import Testing

@testable import Recognition

struct LetteringTests {
    @Test(arguments: [false, true])
    func aUnitBelowAValueIsLeftToANumberInItsOwnRow(hasNumber: Bool) throws {
        let ink = Quad(left: 200, top: 100, right: 360, bottom: 200)
        let found = FoundValue(
            field: Field(name: "", kind: .segments), placement: .region(ink, dials: []), shown: "80", value: "80",
            confidence: 1, ink: ink)
        var rows = [row("bar", style: .print, from: 100)]
        if hasNumber { rows.append(row("65", style: .segments, from: 240)) }
        let view = PhotoView(photo: try PhotoPyramid(Photo.sample("IMG_20260105_140000")))
        #expect(Lettering(rows, in: view).describe(found).field.unit == (hasNumber ? nil : "bar"))
    }

    private func row(_ text: String, style: CharacterRow.Style, from start: Double) -> CharacterRow {
        let marks = text.enumerated().map { index, character -> CharacterRow.Mark in
            let offset = Double(index) * 20
            return CharacterRow.Mark(character: character, x: start + offset, chance: 1)
        }
        return CharacterRow(style: style, marks: marks, middle: 260, height: 30)
    }
}

import Imaging
import Locating
import Reading
import ReadoutCore

/// Proposes fields for the counters and displays that are found with no template.
struct LocatedValues {
    /// Print on a screen can pass for a display. The print model is seldom this sure of a number in segments.
    private static let plainPrint = 0.97

    private let photo: PhotoPyramid
    private let recognizer: Recognizer
    private let counters: [ReadRow]

    init(in photo: PhotoPyramid, recognizer: Recognizer) throws {
        (self.photo, self.recognizer) = (photo, recognizer)
        counters = try RowSearch(photo: photo, models: recognizer.models).all().filter { !$0.isClock }
    }

    /// The digits of each as they are shown, with the point in its likeliest place.
    var texts: [String] {
        counters.map { row in
            let (digits, decimals) = (row.text.filter(\.isDigitOrHidden), row.readings[0].likeliestDecimals)
            let sign = row.readings[0].values.likeliest?.first == "-" ? "-" : ""
            return sign + (decimals == 0 ? digits : digits.dropLast(decimals) + "." + digits.suffix(decimals))
        }
    }

    /// The places that show a number, top to bottom. A panel has more rows than are located, so it gives none.
    func find(_ number: String) throws -> [FoundValue] {
        let isPanel = RowChoice(among: counters)?.isAmbiguous == true && counters.allSatisfy { $0.kind == .segments }
        return isPanel ? [] : try counters.compactMap { try value(number, on: $0) }.inReadingOrder
    }

    /// The same, on counters with drums only.
    func findOnDrums(_ number: String) throws -> [FoundValue] {
        try counters.filter { $0.kind == .drums }.compactMap { try value(number, on: $0) }.inReadingOrder
    }

    /// The same, but only where no further digit follows. A dial may go on from there, and never stands in for a drum.
    func findAtEnd(_ number: String) throws -> [FoundValue] {
        try counters.compactMap { try value(number, on: $0, mustEndRow: true) }.inReadingOrder
    }

    /// Each with the value that it is likeliest to show.
    func everything() throws -> [FoundValue] { try zip(texts, counters).compactMap { try value($0, on: $1) } }

    /// Nil unless the counter shows this value, and a field there reads it back.
    private func value(_ text: String, on counter: ReadRow, mustEndRow: Bool = false) throws -> FoundValue? {
        let (view, row) = CharacterRow.level(counter, in: photo)
        let parts = row.parts(like: text.filter(\.isNumber)).map(\.part).sorted { $0.length > $1.length }
        // With few digits typed, a last drum between two of them leaves no part that is like the text.
        let tried = parts.isEmpty && row.style == .drums ? [row] : parts
        func proposed(for part: CharacterRow) throws -> FoundValue? {
            try FieldProposal(part, shown: text, isText: false, in: view, models: recognizer.models)
                .foundValue(engines: recognizer.engines)
        }
        for part in tried where !mustEndRow || part.marks.last?.x == row.marks.last?.x {
            guard var found = try proposed(for: part) else { continue }
            if part.style == .segments {
                var printed = part
                printed.style = .print
                if try proposed(for: printed)?.confidence ?? 0 > max(Self.plainPrint, found.confidence) { continue }
            }
            found.adopt(counter, isWholeRow: part.length == row.length)
            return found
        }
        return nil
    }
}

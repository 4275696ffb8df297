import ReadoutCore

/// Reads a seven-segment display.
struct SegmentReader: FieldReader {
    /// The certainties at which a second reader can change the verdict.
    private static let worthAsking = 0.3..<0.95

    private let region: Quad
    private let site: LineSite
    private let format: NumberFormat

    init(field: Field, region: Quad, reference: AlignedPhoto) throws {
        self.region = region
        site = try LineSite(region: region, model: BuiltInModels.segments.get(), reference: reference)
        format = NumberFormat(field: field, example: site.example.flatMap(Numeral.init))
    }

    func read(_ view: AlignedPhoto) throws -> Opinion {
        var (opinion, text) = try site.read(region, in: view, as: format)
        let digits = text.filter(\.isDigitOrHidden)
        // The network answers E for any letter.
        let isMessage = (digits.isEmpty || text.contains("E")) && opinion.certainty < 0.5
        let isLampTest = digits.count >= max(3, format.field.digits ?? 4) && digits.allSatisfy { $0 == "8" }
        if isMessage || isLampTest { opinion.flags.insert(.noValue) }
        return opinion
    }

    /// The text model knows these digits less well, and drops points. So it may back a value's digits, but not name one.
    func reconsider(_ own: Opinion, _ view: AlignedPhoto, engines: TextEngines) throws -> Opinion {
        let covered = own.ranked.filter { $0.value.contains(.hidden) }.reduce(0) { $0 + $1.chance }
        guard own.flags.isEmpty, covered < 0.1, Self.worthAsking.contains(own.certainty),
            let lattice = try engines.textModel()?.read(region, in: view)
        else { return own }
        func digits(_ text: String) -> Substring { text.filter(\.isNumber).drop { $0 == "0" } }
        let seen = Dictionary(lattice.texts(extend: format.extend).map { (digits($0), $1) }, uniquingKeysWith: +)
        return own.backed { seen[digits($0)] ?? 0 }
    }
}

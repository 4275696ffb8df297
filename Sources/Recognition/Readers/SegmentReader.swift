import ReadoutCore

/// Reads a seven-segment display.
struct SegmentReader: FieldReader {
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
}
